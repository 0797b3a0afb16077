// The state's picture, and the parts of it on which a click plays a move.
//
// The picture is an image, in which a browser runs no script. Over it lies a copy of its marked
// shapes, of which nothing but their geometry enters the page.

import { goTo, pick } from "./actions.js";
import { byId, onClick, svgElement } from "./dom.js";

/**
 * @import { Position } from "./api.js"
 * @import { State } from "./store.js"
 * @typedef {{shape: Element, from: number[], moves: number[]}} Mark
 */

const MARKED = "[data-move], [data-from]";
const SHAPES = "svg g rect circle ellipse line polygon polyline path".split(" ");
const GEOMETRY = [
  ..."x y width height rx ry cx cy r x1 y1 x2 y2 points d".split(" "),
  ..."transform viewBox preserveAspectRatio".split(" "),
];

const image = /** @type {HTMLImageElement} */ (byId("picture"));
for (const type of ["load", "error"]) {
  image.addEventListener(type, () => {
    byId("malformed").hidden = type === "load";
    byId("board").style.setProperty("--ratio", `${image.naturalWidth / image.naturalHeight || 1}`);
  });
}

/**
 * @param {State} state
 * @param {Position} position
 */
export function drawPicture({ path, line, picked }, { picture, rows }) {
  byId("board").hidden = !picture;
  byId("hint").hidden = true;
  if (!picture) {
    byId("malformed").hidden = true;
    return image.removeAttribute("src");
  }
  const url = `data:image/svg+xml,${encodeURIComponent(picture)}`;
  if (image.src !== url) image.src = url;

  const open = rows.find(({ depth }) => depth > path.length);
  const { overlay, marks } = marksOf(picture, open?.total ?? 0);
  const takeTwoClicks = new Set(marks.flatMap(({ from }) => from));
  const isLive = (/** @type {number} */ index) =>
    picked?.includes(index) ?? !takeTwoClicks.has(index);
  for (const { shape, from, moves } of marks) {
    const index = moves.find(isLive);
    const isPicked = picked !== null && `${from}` === `${picked}`;
    if (index !== undefined) {
      const title = svgElement("title", {});
      title.textContent = open?.nodes[index]?.label ?? "";
      shape.append(title);
      shape.setAttribute("data-index", `${index}`);
      onClick(shape, goTo([...path, index])).classList.add("plays");
    } else if (from.length > 0) {
      onClick(shape, pick(path, isPicked ? null : from)).classList.add(
        isPicked ? "picked" : "picks",
      );
    }
    const stands = index === undefined ? from : [index];
    shape.classList.toggle("next", stands.includes(line[path.length]));
  }
  byId("marks").replaceChildren(...(overlay ? [overlay] : []));
  byId("hint").hidden = takeTwoClicks.size === 0;
  byId("hint").textContent = `Click where to move ${picked ? "to" : "from"}.`;
}

/**
 * Lights up the part of the picture that plays a move, if any does.
 * @param {string | undefined} index
 */
export function highlight(index) {
  for (const shape of byId("marks").querySelectorAll(".plays")) {
    shape.classList.toggle("lit", shape.getAttribute("data-index") === index);
  }
}

/**
 * @param {string} svg
 * @param {number} total How many moves there are.
 */
function marksOf(svg, total) {
  /** @type {Mark[]} */
  const marks = [];
  if (!svg.includes("data-move")) return { overlay: null, marks };
  // A parsed document is inert. Its style sheets would only be reported as blocked.
  const bare = svg.replace(/<style>[^<]*<\/style>/g, "");
  const root = new DOMParser().parseFromString(bare, "image/svg+xml").documentElement;
  /** @type {(source: Element, name: string) => number[]} */
  const indices = (source, name) =>
    (source.getAttribute(name)?.match(/\d+/g) ?? []).map(Number).filter((index) => index < total);

  /** @type {(source: Element, isInMark: boolean) => Element[]} */
  const copy = (source, isInMark) => {
    const isMark = source.matches(MARKED);
    const isWanted = isMark || isInMark || source.querySelector(MARKED);
    if (!isWanted || !SHAPES.includes(source.localName)) return [];
    const kept = [...source.attributes].filter(({ name }) => GEOMETRY.includes(name));
    const shape = svgElement(
      source.localName,
      Object.fromEntries(kept.map((it) => [it.name, it.value])),
    );
    if (isMark)
      marks.push({
        shape,
        from: indices(source, "data-from"),
        moves: indices(source, "data-move"),
      });
    for (const child of source.children) shape.append(...copy(child, isMark || isInMark));
    return [shape];
  };
  const [overlay] = copy(root, false);
  if (overlay && !overlay.hasAttribute("viewBox")) {
    const [width, height] = ["width", "height"].map((name) =>
      parseFloat(root.getAttribute(name) ?? ""),
    );
    if (width && height) overlay.setAttribute("viewBox", `0 0 ${width} ${height}`);
  }
  return { overlay, marks };
}
