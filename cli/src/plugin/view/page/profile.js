// Shows the current node's subtree: its totals, and a bar for each depth.

import { byId, element, setText } from "./dom.js";
import { amount, describe } from "./format.js";

/** @import { Known } from "./sizes.js" */

/** Past this many nodes at one depth, bars are to a logarithmic scale. */
const WIDEST_LINEAR = 10_000;

/**
 * @param {Known} size
 * @param {string} fault Why there is no size, if none is to come.
 * @param {number} top The depth of the subtree's root.
 * @param {string} unit
 */
export function drawProfile(size, fault, top, unit) {
  setText("totals", size === undefined ? fault || "Measuring…" : describe(size, unit));
  byId("depths").replaceChildren();
  if (!size) return;
  const widest = Math.max(...size.depths);
  const isLinear = widest <= WIDEST_LINEAR;
  const scale = isLinear ? Number : Math.log1p;
  const rows = size.depths.map((nodes, below) => {
    const bar = element("div", "bar");
    bar.style.width = `${(100 * scale(nodes)) / scale(widest)}%`;
    const count = below === 0 ? "1" : amount(nodes, size.accuracy, size.nodes_error ? nodes : 0);
    return element(
      "tr",
      "",
      ...[amount(top + below), count, bar].map((it) => element("td", "", it)),
    );
  });
  const titles = ["depth", `${unit}s`, isLinear ? "" : "(log scale)"];
  const head = element("tr", "", ...titles.map((it) => element("th", "", it)));
  byId("depths").className = size.accuracy;
  byId("depths").replaceChildren(...(rows.length > 1 ? [head, ...rows] : []));
}
