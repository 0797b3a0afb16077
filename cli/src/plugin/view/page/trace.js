// A depth-first search as it is played back: the engine's visits, with each backing-up as a step.

import { ask } from "./api.js";

/**
 * @import { Kind, Path } from "./api.js"
 * @typedef {object} Visited
 * @property {Visited?} parent
 * @property {Visited[]} children
 * @property {number} depth From the search's root.
 * @property {number} index Among its siblings.
 * @property {number} step The number of the step that enters it.
 * @property {Kind} kind
 * @typedef {object} Step Where the search is, and its totals so far.
 * @property {Visited} node
 * @property {boolean} isBackingUp
 * @property {number} nodes
 * @property {number} solutions
 * @property {Visited?} best
 * @typedef {Readonly<{trace: Trace, at: number, furthest: number}>} Watch The step that is shown,
 *   and the last that has been.
 */

/** The steps of one search. They are fetched as they are needed, and never change. */
export class Trace {
  /** @type {Step[]} */
  steps = [];
  /** @type {string?} Why no more steps will come. */
  end = null;
  failed = false;

  /**
   * @param {Path} root
   * @param {Path?} best The solution to beat.
   */
  constructor(root, best) {
    this.root = root;
    this.best = best;
  }

  /**
   * Returns `at`, or the last step if the search ends sooner.
   * @param {number} at
   */
  async reach(at) {
    // One step more tells whether `at` is the last.
    while (this.steps.length <= at + 1 && this.end === null) await this.#fetchMore();
    return Math.min(at, this.steps.length - 1);
  }

  async #fetchMore() {
    const skip = (this.steps.at(-1)?.nodes ?? -1) + 1;
    const more = await ask("steps", { path: this.root, skip, best: this.best });
    for (const { depth, index, kind, improves, repeats } of more.steps) {
      const last = this.#backUpTo(depth - 1);
      const parent = last?.node ?? null;
      const node = { parent, children: [], depth, index, kind, step: this.steps.length };
      parent?.children.push(node);
      this.steps.push({
        node,
        isBackingUp: false,
        nodes: last ? last.nodes + 1 : 0,
        solutions: (last?.solutions ?? 0) + Number(kind === "solution" && !repeats),
        best: improves ? node : (last?.best ?? null),
      });
    }
    [this.end, this.failed] = [more.end, more.failed];
    if (this.end !== null && !this.failed) this.#backUpTo(0);
  }

  /** @param {number} depth */
  #backUpTo(depth) {
    let last = this.steps.at(-1);
    while (last?.node.parent && last.node.depth > depth) {
      last = { ...last, node: last.node.parent, isBackingUp: true };
      this.steps.push(last);
    }
    return last;
  }
}

/** @param {Watch} watch */
export const isOver = ({ trace, at }) => trace.end !== null && at === trace.steps.length - 1;

/**
 * @param {Trace} trace
 * @param {Visited} node
 */
export function pathOf(trace, node) {
  const indices = [];
  for (; node.parent; node = node.parent) indices.push(node.index);
  return trace.root.concat(indices.reverse());
}

/**
 * What the search has made of each sibling at a `depth` of the current path, in order. The list ends
 * before the first that the search has yet to reach, and is `null` above the search's root.
 * @param {Watch} watch
 * @param {number} depth
 */
export function kindsAt({ trace, at }, depth) {
  const below = depth - trace.root.length;
  if (below <= 0) return null;
  let { node } = trace.steps[at];
  while (node.parent && node.depth >= below) node = node.parent;
  return node.children.filter(({ step }) => step <= at).map(({ kind }) => kind);
}
