// Two lists of moves: those that are open now, and those of the line that Back and Forward follow.

import { goTo } from "./actions.js";
import { byId, element, onClick, percent, refill, setText } from "./dom.js";
import { accuracyOf, amount, counted, figure } from "./format.js";
import { barsOf, moreButtons, signedLabel, tooltip } from "./tree.js";

/**
 * @import { Field, Position, Row } from "./api.js"
 * @import { State } from "./store.js"
 * @import { Sibling } from "./tree.js"
 */

/** More moves than this go in two columns, unless a label is longer than `SHORT_LABEL`. */
const MOST_IN_ONE_COLUMN = 8;
const SHORT_LABEL = 14;

new ResizeObserver(scrollLine).observe(byId("line"));

/**
 * Nothing here moves when the sizes come.
 * @param {State} state
 * @param {Row | undefined} row
 * @param {Sibling[]} moves
 * @param {string} unit
 */
export function drawMoves(state, row, moves, unit) {
  const { path, line, puzzle } = state;
  const hasShares = !puzzle?.keyed && row?.total === moves.length;
  const nodes = drawColumn(moves, "nodes", hasShares);
  const solutions = drawColumn(moves, "solutions", hasShares);
  // With keys the sizes come from breadth-first search, so the least depth is the fewest moves.
  for (const [at, { size }] of puzzle?.keyed ? moves.entries() : []) {
    const depth = size?.solution_depths?.[0];
    if (depth !== undefined)
      solutions[at].append(element("small", "", `in ${counted(depth + 1, "move")}`));
  }
  const buttons = moves.map((move, at) => {
    const name = element(
      "span",
      "",
      element("b", "", signedLabel(move)),
      element("code", "", move.text),
    );
    const button = element("button", `move ${move.kind}`, name, nodes[at], solutions[at]);
    button.classList.toggle("waiting", move.isWaiting);
    button.classList.toggle("next", move.index === line[path.length]);
    button.dataset.index = `${move.index}`;
    button.title = tooltip(move, unit);
    return onClick(button, move.go);
  });

  const isShort = moves.every(({ label }) => label.length <= SHORT_LABEL);
  const isDense = isShort && moves.length > MOST_IN_ONE_COLUMN;
  const titles = [row ? counted(row.total, "move") : "No moves", `${unit}s below`, "solutions"];
  const head = () => element("div", "head", ...titles.map((it) => element("span", "", it)));
  const list = byId("moves");
  list.classList.toggle("long", !isShort);
  list.classList.toggle("dense", isDense);
  list.classList.toggle("steady", state.watch !== null);
  if (list.dataset.path !== `${path}`) list.scrollTop = 0;
  list.dataset.path = `${path}`;
  if (row) buttons.push(...moreButtons(state, row)[1]);
  const half = isDense ? Math.ceil(buttons.length / 2) : buttons.length;
  list.style.setProperty("--rows", `${half + 1}`);
  refill(list, [
    head(),
    ...buttons.slice(0, half),
    ...(isDense ? [head()] : []),
    ...buttons.slice(half),
  ]);
}

/**
 * A figure for each move, on a bar.
 * @param {Sibling[]} moves
 * @param {Field} field
 * @param {boolean} hasShares Whether the moves are the parts of a whole.
 */
function drawColumn(moves, field, hasShares) {
  const bars = barsOf(moves, field);
  const total = moves.reduce((sum, { size }) => sum + (size?.[field] ?? 0), 0);
  const isSure = moves.every(
    ({ size }) =>
      size && accuracyOf(size, field) !== "least" && (size[`${field}_error`] ?? 0) <= total / 2,
  );
  return moves.map(({ size }, at) => {
    const cell = element(
      "span",
      `of-${field}`,
      size ? figure(size, field) : size === null ? "panics" : "",
    );
    if (hasShares && isSure && size?.[field]) {
      cell.append(element("small", "share", `${Math.round((100 * size[field]) / total) || "<1"}%`));
    }
    cell.style.setProperty("--share", percent(bars[at]));
    return cell;
  });
}

/**
 * @param {State} state
 * @param {Position} position
 */
export function drawLine({ path, line, isSolved }, position) {
  const { first, labels } = position.line;
  const items = labels.map((label, at) => {
    const depth = first + at + 1;
    const button = element(
      "button",
      "",
      element("span", "", `${amount(depth)}.`),
      element("b", "", label),
    );
    button.tabIndex = -1;
    const when = depth > path.length ? "ahead" : depth === path.length ? "last" : "";
    return element(
      "li",
      when,
      onClick(button, (state) => goTo(line.slice(0, depth))(state)),
    );
  });
  const toGo = line.length - path.length;
  setText("to-go", isSolved && toGo > 0 ? `(${amount(toGo)} more to the solution)` : "");
  byId("route").hidden = items.length === 0;
  const list = byId("line");
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...items);
  if (hadFocus) list.focus({ preventScroll: true });
  scrollLine();
}

/** Puts the last move made at the top, so that the rest of the list is the way on. */
function scrollLine() {
  const last = byId("line").querySelector(".last");
  byId("line").scrollTop = last instanceof HTMLElement ? last.offsetTop : 0;
}
