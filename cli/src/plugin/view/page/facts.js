// Shows what the puzzle says of the current state.

import { byId, element, setText } from "./dom.js";
import { KINDS, amount } from "./format.js";

/**
 * @import { Position, TreeNode } from "./api.js"
 */

/**
 * @param {Position} position
 * @param {TreeNode} node
 * @param {number} depth
 */
export function drawFacts(position, { kind, repeats }, depth) {
  const place = depth === 0 ? "The start" : `Depth ${amount(depth)}`;
  const { name } = KINDS[kind];
  setText("heading", name ? `${place}: ${name}` : place);
  byId("heading").className = kind;
  const bySearch = kind === "repeat" ? "earlier in this search" : null;
  const { solution, picture, text } = position;
  // Beside a picture there is no room for many lines, and the list of moves says as much.
  const isShownAlready = solution === text || (picture && solution?.includes("\n"));
  byId("facts").replaceChildren(
    ...fact("State", text),
    ...fact("Solution", isShownAlready ? null : solution),
    ...fact("First met", repeats === null ? bySearch : `at depth ${repeats}`),
    ...fact("Score", position.score),
    ...fact("Bound", position.bound),
    ...fact("Picture", position.fault),
  );
  byId("best").hidden = position.best_score === null;
  setText("to-best", position.best_score ?? "");
}

/**
 * @param {string} name
 * @param {string?} value
 */
function fact(name, value) {
  if (!value) return [];
  const text = element("dd", "scrolls", value);
  if (value.includes("\n")) text.classList.add("long");
  if (value.includes("\n") || value.length > 100) text.tabIndex = 0;
  return [element("dt", "", name), text];
}
