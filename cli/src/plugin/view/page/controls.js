// The buttons and the keys, and the lines of text above the panels.

import * as actions from "./actions.js";
import { byId, clicks, element, input, onClick, setText } from "./dom.js";
import { counted } from "./format.js";
import { highlight } from "./picture.js";
import { enqueue, state, update } from "./store.js";
import { isOver } from "./trace.js";

/**
 * @import { Puzzle } from "./api.js"
 * @import { Action, State } from "./store.js"
 */

/** @type {Record<string, Action>} */
const KEYS = {
  Home: actions.goTo([]),
  End: actions.toEnd,
  ArrowUp: actions.back,
  ArrowDown: actions.forward,
  ArrowLeft: actions.sideways(-1),
  ArrowRight: actions.sideways(1),
  w: actions.toggleWatch,
  n: actions.step,
  p: actions.stepBack,
  Escape: actions.stop,
};
const BUTTONS = {
  start: KEYS.Home,
  back: actions.back,
  forward: actions.forward,
  run: actions.toggleWatch,
  step: actions.step,
  unstep: actions.stepBack,
  stop: actions.stop,
  "to-best": actions.toBest,
  forget: actions.forgetBest,
};
const CONNECTIONS = {
  open: "",
  silent: "Waiting for the program, which does not answer. It may be suspended.",
  gone: "The program has gone. Start it again with the same --port, and this page carries on.",
};

export function listen() {
  for (const [id, action] of Object.entries(BUTTONS)) onClick(byId(id), action);
  // A redraw between the press and the release would lose a click, so the press counts. The second
  // press of a double click would land on the next position's move, so it counts only in the toolbar.
  addEventListener("mousedown", (event) => {
    const isRepeatable = event.composedPath().includes(byId("toolbar"));
    if (event.button === 0 && (event.detail === 1 || (event.detail > 1 && isRepeatable)))
      press(event);
  });
  // These come from the keyboard, or from assistive software.
  addEventListener("click", (event) => event.detail === 0 && press(event));
  addEventListener("keydown", onKey);
  addEventListener("mouseover", ({ target }) => {
    const move = target instanceof Element ? target.closest(".move") : null;
    highlight(move?.getAttribute("data-index") ?? undefined);
  });
  const readSettings = () =>
    update({ pace: 2 ** input("speed").valueAsNumber, pausesAtSolutions: input("pauses").checked });
  addEventListener("input", readSettings);
  readSettings();
}

/** @param {Event} event */
function press(event) {
  const [action] = event.composedPath().flatMap((target) => clicks.get(target) ?? []);
  if (action) enqueue(action);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  const action = KEYS[key.length === 1 ? key.toLowerCase() : key];
  const scrolls =
    target instanceof Element &&
    target.matches(".scrolls") &&
    target.scrollHeight > target.clientHeight;
  const hasOwnUse = (scrolls || target === byId("speed")) && /^(Arrow|Home|End)/.test(key);
  if (!action || hasOwnUse || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  // A key that is held goes at the program's pace, and so stops when it is let go.
  if (!event.repeat || !state.isBusy) enqueue(action);
}

/** @param {Puzzle} puzzle */
export function drawPuzzle({ name, instance, about, methods, keyed, scored }) {
  document.title = `${`${name} ${instance}`.trim()} – Ransack`;
  setText("name", name);
  setText("instance", instance);
  setText("about", about);
  byId("keyed").hidden = !keyed;
  byId("scored").hidden = !scored;
  setText("unit", keyed ? "states that it can reach" : "nodes below it");
  const buttons = methods.map((method) => {
    const key = method[0];
    const button = element("button", "", key.toUpperCase() + method.slice(1));
    button.title = `Find the ${method} solution from here (${key.toUpperCase()})`;
    KEYS[key] = actions.solve(method);
    return onClick(button, KEYS[key]);
  });
  byId("methods").replaceChildren(...buttons);
}

/** @param {State} state */
export function drawControls(state) {
  const { path, watch, isRunning, search, error, connection } = state;
  const isWatching = watch !== null && !isOver(watch);
  const available = {
    start: path.length > 0,
    back: path.length > 0,
    forward: !!actions.rowAt(state, path.length + 1),
    step: !watch || isWatching,
    unstep: !!watch?.at,
    stop: !!search || isWatching,
  };
  // These stay clickable, since the actions in the queue may yet make them available.
  for (const [id, can] of Object.entries(available))
    byId(id).setAttribute("aria-disabled", `${!can}`);
  setText("run", isRunning ? "Pause" : isWatching ? "Resume" : "Watch");
  setText("pace", `${state.pace}/s`);
  setText("status", statusOf(state));
  // A screen reader would never catch up with a running search.
  byId("status").setAttribute("aria-live", isRunning ? "off" : "polite");
  setText("error", error);
  setText("connection", CONNECTIONS[connection]);
  document.body.classList.toggle("busy", state.isBusy && !search);
  byId("panels").setAttribute("aria-busy", `${state.isBusy || isRunning}`);
}

/** @param {State} state */
function statusOf({ search, watch, note }) {
  if (search) return `Seeking the ${search} solution from here… ${note}`;
  if (!watch) return note;
  const { trace, at } = watch;
  const { nodes, solutions, isBackingUp } = trace.steps[at];
  const ended = trace.failed ? "" : `${trace.end} Watch starts it again.`;
  const doing = isOver(watch) ? ended : isBackingUp ? "Backing up." : "";
  return `Depth-first search: ${counted(nodes, "node")}, ${counted(solutions, "solution")}. ${doing}`;
}
