// Finding and making elements. Strings only ever become text, never markup.

/** @import { Action } from "./store.js" */

/** @type {WeakMap<EventTarget, Action>} What a click on each element does. */
export const clicks = new WeakMap();

/**
 * @template {Element} Made
 * @param {Made} target
 * @param {Action} action
 */
export function onClick(target, action) {
  clicks.set(target, action);
  return target;
}

/**
 * Leaves the same text alone, so that it stays selected and a screen reader does not repeat it.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Replaces an element's children. If the focus was on one of their buttons, it stays at that place.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function refill(parent, children) {
  const buttons = () => [...parent.querySelectorAll("button")];
  const focused = buttons().findIndex((button) => button === document.activeElement);
  parent.replaceChildren(...children);
  if (focused >= 0) (buttons()[focused] ?? buttons().at(-1))?.focus({ preventScroll: true });
}

/** @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(3)}%`;

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

/** @param {string} id */
export function input(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
export function svgElement(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}
