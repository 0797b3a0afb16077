// Draws the tree as an icicle chart. Each row of siblings fills the width, which they share by their
// sizes, and a funnel joins it to its parent. Under the open moves hang their subtrees.

import { goTo } from "./actions.js";
import { byId, element, onClick, percent, refill, svgElement } from "./dom.js";
import { KINDS, accuracyOf, amount, brief, counted, describe } from "./format.js";
import { kindsAt } from "./trace.js";

/**
 * @import { Field, Kind, Row, TreeNode } from "./api.js"
 * @import { Known } from "./sizes.js"
 * @import { Action, State } from "./store.js"
 * @typedef {TreeNode & {index: number, size: Known, isWaiting: boolean, go: Action}} Sibling
 *   `isWaiting` is whether the watched search has yet to reach it.
 */

/** The least share of a row that a node gets, unless the row has too many for that. */
const NARROWEST = 0.04;
const STUB = 0.1;

const tree = byId("tree");
new ResizeObserver(() => (tree.scrollTop = tree.scrollHeight)).observe(tree);

/**
 * @param {State} state
 * @param {Row} row
 * @param {Known[]} sizes
 * @returns {Sibling[]}
 */
export function siblingsOf(state, { depth, first, nodes }, sizes) {
  // A search knows of repeats and bounds that one path does not show.
  const visited = state.watch && kindsAt(state.watch, depth);
  return nodes.map((node, at) => ({
    ...node,
    kind: visited?.[first + at] ?? node.kind,
    index: first + at,
    size: sizes[at],
    isWaiting: visited !== null && first + at >= visited.length,
    go: goToSibling(state, depth, first + at),
  }));
}

/**
 * @param {State} state
 * @param {number} depth
 * @param {number} index
 * @returns {Action}
 */
const goToSibling =
  ({ path }, depth, index) =>
  (state) =>
    goTo(depth === 0 ? [] : [...path.slice(0, depth - 1), index])(state);

/**
 * Buttons for the siblings before a row's first, and after its last, if there are any.
 * @param {State} state
 * @param {Row} row
 */
export function moreButtons(state, { depth, first, total, nodes }) {
  const end = first + nodes.length;
  return [
    [first, first - 1],
    [total - end, end],
  ].map(([count, index]) => {
    const button = element(
      "button",
      index < first ? "more" : "more later",
      `${amount(count)} more`,
    );
    return count > 0 ? [onClick(button, goToSibling(state, depth, index))] : [];
  });
}

/** @param {{label: string, kind: Kind}} node */
export const signedLabel = ({ label, kind }) => `${KINDS[kind].sign} ${label}`.trim();

/**
 * @param {Sibling} node
 * @param {string} unit
 */
export function tooltip({ label, kind, text, size }, unit) {
  const lines = [label, KINDS[kind].name, text, size === undefined ? "" : describe(size, unit)];
  return lines.filter(Boolean).join("\n");
}

/**
 * Each sibling's figure against the largest. A mere minimum tells only how long it was counted for,
 * so it gets a stub.
 * @param {Sibling[]} siblings
 * @param {Field} field
 */
export function barsOf(siblings, field) {
  const most = Math.max(...siblings.map(({ size }) => size?.[field] ?? 0));
  return siblings.map(({ size }) => {
    if (!size?.[field]) return 0;
    return accuracyOf(size, field) === "least" ? STUB : size[field] / most;
  });
}

/**
 * Each sibling's share of the nodes. One of unknown size is taken to be as large as any.
 * @param {Sibling[]} siblings
 * @param {number | undefined} chosen
 */
function sharesOf(siblings, chosen) {
  const largest = Math.max(...siblings.map(({ size }) => (size?.nodes ?? 0) + 1));
  const weights = siblings.map(({ size }) =>
    size && size.accuracy !== "least" ? (size.nodes + 1) / largest : 1,
  );
  const normalised = (/** @type {number[]} */ values) => {
    const total = values.reduce((a, b) => a + b);
    return values.map((value) => value / total);
  };
  const narrowest = (/** @type {number} */ at) =>
    siblings[at].index === chosen ? NARROWEST : Math.min(NARROWEST, 0.5 / siblings.length);
  return normalised(normalised(weights).map((share, at) => Math.max(share, narrowest(at))));
}

/**
 * @param {State} state
 * @param {Row[]} rows
 * @param {Sibling[][]} siblings Those of each row.
 * @param {string} unit
 */
export function drawTree(state, rows, siblings, unit) {
  const { path } = state;
  const above = rows[0].depth;
  /** @type {Element[]} */
  const parts = above > 0 ? [element("p", "", `${counted(above, "row")} above`)] : [];
  rows.forEach((row, at) => {
    const { depth } = row;
    const chosen = depth === 0 ? 0 : path[depth - 1];
    const shares = sharesOf(siblings[at], chosen);
    const solutions = barsOf(siblings[at], "solutions");
    const nodes = siblings[at].map((node, place) => {
      const button = drawNode(node, unit);
      button.style.setProperty("--solutions-share", percent(solutions[place]));
      button.style.width = percent(shares[place]);
      button.classList.toggle("chosen", node.index === chosen);
      if (node.index === chosen && depth === path.length)
        button.setAttribute("aria-current", "true");
      return button;
    });
    const isSized = siblings[at].some(({ size }) => size !== undefined);
    const isOpen = depth > path.length;
    // The open moves would jump from under the pointer when their sizes come, so they wait for those.
    const shown = isOpen && !isSized && !state.watch ? [element("p", "", "…")] : nodes;
    const [before, after] = moreButtons(state, row);
    const list = element("div", "nodes", ...shown);
    parts.push(element("div", "row", element("span", "depth", amount(depth)), list));
    if (row.nodes.length < row.total) parts.push(element("div", "others", ...before, ...after));
    if (isOpen) parts.push(drawIcicles(siblings[at], shares));
    else if (rows[at + 1]) parts.push(drawFunnel(shares, chosen - row.first));
  });
  const isAtBottom = tree.scrollTop + tree.clientHeight >= tree.scrollHeight - 2;
  const hasMoved = tree.dataset.path !== `${path}`;
  tree.dataset.path = `${path}`;
  tree.style.setProperty("--digits", `${amount(path.length + 1).length}`);
  refill(tree, parts);
  if (hasMoved || isAtBottom) tree.scrollTop = tree.scrollHeight;
}

/**
 * @param {Sibling} node
 * @param {string} unit
 */
function drawNode(node, unit) {
  const { size, kind, index, isWaiting } = node;
  const figures = element("small", "");
  if (size?.nodes) {
    figures.append(brief(size, "nodes"));
    if (size.solutions > 0) figures.append(element("em", "", ` ${brief(size, "solutions")}✓`));
  }
  const button = element("button", `node ${kind}`, element("b", "", signedLabel(node)), figures);
  button.classList.toggle("waiting", isWaiting);
  button.dataset.index = `${index}`;
  button.title = tooltip(node, unit);
  // The arrow keys and the list of moves serve the keyboard.
  button.tabIndex = -1;
  return onClick(button, node.go);
}

/**
 * @param {number[]} shares
 * @param {number} chosen
 */
function drawFunnel(shares, chosen) {
  const left = shares.slice(0, chosen).reduce((a, b) => a + b, 0);
  const [funnel, top] = [element("div", "funnel"), [left, left + shares[chosen]].map(percent)];
  funnel.style.clipPath = `polygon(${top[0]} 0, ${top[1]} 0, 100% 100%, 0 100%)`;
  return funnel;
}

/**
 * At each depth, an icicle is as wide as the part of its subtree that lies that deep or deeper.
 * @param {Sibling[]} siblings
 * @param {number[]} shares
 */
function drawIcicles(siblings, shares) {
  const levels = Math.max(1, ...siblings.map(({ size }) => (size?.depths.length ?? 0) - 1));
  const outlines = { nodes: "", least: "", solutions: "" };
  const gap = levels > 30 ? 0 : 0.1;
  let left = 0;
  siblings.forEach(({ size }, at) => {
    const [middle, width] = [1000 * (left + shares[at] / 2), 940 * shares[at]];
    left += shares[at];
    let deeper = (size?.nodes ?? 0) + 1;
    size?.depths.forEach((nodes, depth) => {
      const half = Math.max((width * deeper) / (size.nodes + 1), Math.min(width, 3)) / 2;
      const bar = `M${middle - half} ${depth - 1 + gap}h${2 * half}V${depth}h${-2 * half}z`;
      const hasSolutions = size.solution_depths?.includes(depth);
      const paint = hasSolutions ? "solutions" : size.accuracy === "least" ? "least" : "nodes";
      if (depth > 0) outlines[paint] += bar;
      deeper -= nodes;
    });
  });
  const viewBox = `0 0 1000 ${levels}`;
  const svg = svgElement("svg", { viewBox, preserveAspectRatio: "none", "aria-hidden": "true" });
  for (const [paint, d] of Object.entries(outlines)) {
    svg.append(svgElement("path", { d, class: `of-${paint}` }));
  }
  const icicles = element("div", "icicles", svg);
  icicles.style.setProperty("--levels", `${levels}`);
  return icicles;
}
