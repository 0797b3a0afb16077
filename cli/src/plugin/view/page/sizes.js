// The sizes of the subtrees on the screen.
//
// The program measures each sibling apart. A node on the path then takes the sum of its children,
// so that the figures agree from row to row.

import { ask, messageOf } from "./api.js";
import { accuracyOf } from "./format.js";
import { state, update } from "./store.js";

/**
 * @import { Field, Path, Row, Size } from "./api.js"
 * @import { State } from "./store.js"
 * @typedef {Size | null | undefined} Known `null` if the puzzle panics there or below.
 * @typedef {{sizes: Known[], fault: string}} Measured
 * @typedef {{key: string, path: Path, first: number?}} Subject The children of a node from the
 *   index `first`, or without one the node itself.
 */

const MOST_REMEMBERED = 300;

/** @type {{key: string, controller: AbortController}?} */
let measuring = null;

/**
 * @param {Path} path
 * @param {number?} first
 * @returns {Subject}
 */
const subject = (path, first) => ({ key: `${first}:${path}`, path, first });

/**
 * @param {Path} path
 * @param {Row} row
 */
const subjectOf = (path, { depth, first }) =>
  depth === 0 ? subject([], null) : subject(path.slice(0, depth - 1), first);

/**
 * Whether a row adds up to its parent. With keys, siblings may lead to the same states.
 * @param {State} state
 * @param {Row | undefined} row
 */
const addsUp = ({ puzzle }, row) => !puzzle?.keyed && row?.nodes.length === row?.total;

/**
 * What is to be measured, the most pressing first.
 * @param {State} state
 */
function wanted(state) {
  const { path, position, isRunning } = state;
  const rows = position?.rows ?? [];
  const subjects = rows
    .filter(({ depth }) => depth > 0 || !addsUp(state, rows[1]))
    .map((row) => subjectOf(path, row));
  const children = rows.find(({ depth }) => depth > path.length);
  if (children && !addsUp(state, children)) subjects.splice(-1, 0, subject(path, null));
  // A running search soon leaves the lowest rows, and stays in the highest.
  return isRunning ? subjects : subjects.reverse();
}

/** Asks for one missing measurement at a time. Its answer changes the state, which calls this again. */
export async function measure() {
  const missing = wanted(state).filter(({ key }) => !state.measured.has(key));
  if (missing.some(({ key }) => key === measuring?.key)) return;
  measuring?.controller.abort();
  measuring = null;
  if (missing.length === 0) return;

  const [{ key, path, first }, controller] = [missing[0], new AbortController()];
  const { signal } = controller;
  measuring = { key, controller };
  /** @type {Measured} */
  const result = { sizes: [], fault: "" };
  try {
    result.sizes =
      first === null
        ? [await ask("size", { path }, signal)]
        : await ask("sizes", { path, first }, signal);
  } catch (error) {
    result.fault = messageOf(error);
  }
  if (signal.aborted) return;
  measuring = null;
  update({ measured: new Map([...state.measured].slice(-MOST_REMEMBERED)).set(key, result) });
}

/**
 * The sizes of each row's nodes, and that of the current node or why there is none.
 * @param {State} state
 */
export function sizesOf(state) {
  const { path, position, measured } = state;
  const rows = position?.rows ?? [];
  const found = rows.map((row) => measured.get(subjectOf(path, row).key));
  const sizes = rows.map(({ nodes }, at) => nodes.map((_, index) => found[at]?.sizes[index]));
  const own = measured.get(subject(path, null).key);
  /** @type {Known} */
  let here;
  let floor = { nodes: 0, solutions: 0 };

  for (let at = rows.length - 1; at >= 0; at -= 1) {
    const { depth, first, nodes } = rows[at];
    if (depth <= path.length) {
      const chosen = (path[depth - 1] ?? 0) - first;
      const children = sizes[at + 1] ?? [];
      const isSummed = addsUp(state, rows[at + 1]) && !children.includes(undefined);
      const apart = (depth === path.length && own?.sizes[0]) || sizes[at][chosen];
      sizes[at][chosen] =
        isSummed || !rows[at + 1]
          ? sum(children, nodes[chosen].kind === "solution")
          : apart && atLeast(apart, floor);
      if (depth === path.length) here = sizes[at][chosen];
    }
    const most = (/** @type {Field} */ field) =>
      Math.max(floor[field], ...sizes[at].map((size) => size?.[field] ?? 0));
    floor = { nodes: most("nodes"), solutions: most("solutions") };
  }
  return { sizes, here, fault: own?.fault || found.at(-1)?.fault || "" };
}

/**
 * @param {Known[]} children
 * @param {boolean} isSolution
 * @returns {Size}
 */
function sum(children, isSolution) {
  const sizes = children.flatMap((size) => size ?? []);
  const has = (/** @type {string} */ accuracy) => sizes.some((it) => it.accuracy === accuracy);
  const depths = [1];
  for (const size of sizes) {
    size.depths.forEach((nodes, depth) => (depths[depth + 1] = (depths[depth + 1] ?? 0) + nodes));
  }
  /** @param {Field} field The siblings' probes are independent, so their variances add up. */
  const errorOf = (field) => {
    const errors = sizes.flatMap((size) => size[`${field}_error`] ?? []);
    return errors.length > 0 ? Math.hypot(...errors) : undefined;
  };
  const isPartial = has("least") || children.includes(null);
  return {
    nodes: sizes.reduce((total, { nodes }) => total + nodes, children.length),
    solutions: sizes.reduce((total, { solutions }) => total + solutions, Number(isSolution)),
    accuracy: isPartial ? "least" : has("estimated") ? "estimated" : "exact",
    nodes_error: errorOf("nodes"),
    solutions_error: errorOf("solutions"),
    mayMissSolutions: sizes.some((size) => accuracyOf(size, "solutions") === "least"),
    depths,
  };
}

/**
 * A size that was measured apart, raised to that of any node below it.
 * @param {Size} size
 * @param {{nodes: number, solutions: number}} floor
 * @returns {Size}
 */
function atLeast(size, floor) {
  if (size.nodes >= floor.nodes && size.solutions >= floor.solutions) return size;
  const nodes = Math.max(size.nodes, floor.nodes);
  const solutions = Math.max(size.solutions, floor.solutions);
  return {
    ...size,
    nodes,
    solutions,
    accuracy: size.accuracy === "exact" ? "least" : size.accuracy,
  };
}
