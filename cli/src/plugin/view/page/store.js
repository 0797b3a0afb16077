// The page's one state, and the queue through which it changes.
//
// An action starts when the one before it has ended, so the state cannot move on while the action
// awaits a reply. Everything on the screen, and the URL, is drawn from the state.

import { messageOf } from "./api.js";

/**
 * @import { Path, Position, Puzzle } from "./api.js"
 * @import { Measured } from "./sizes.js"
 * @import { Watch } from "./trace.js"
 * @typedef {Readonly<typeof START>} State
 * @typedef {Partial<State>} Changes
 * @typedef {(state: State) => Changes | Promise<Changes>} Action
 */

const START = {
  puzzle: /** @type {Puzzle?} */ (null),
  path: /** @type {Path} */ ([]),
  /** What the program says of `path`. The two only ever change together. */
  position: /** @type {Position?} */ (null),
  /** A path that goes on from `path`, for Forward to follow. */
  line: /** @type {Path} */ ([]),
  /** Whether a search has found `line`, which then ends in a solution. */
  isSolved: false,
  best: /** @type {Path?} */ (null),
  /** The moves that the first of two clicks on the picture has picked. */
  picked: /** @type {number[]?} */ (null),
  watch: /** @type {Watch?} */ (null),
  isRunning: false,
  /** The method of the search that is awaited. */
  search: "",
  note: "",
  /** Whether the note is also to stay through the next move. */
  keepsNote: false,
  error: "",
  isBusy: false,

  // No action sets the rest, which holds at any position and so need not wait its turn.
  /** Steps a second. */
  pace: 4,
  pausesAtSolutions: true,
  connection: /** @type {"open" | "silent" | "gone"} */ ("open"),
  /** @type {ReadonlyMap<string, Measured>} By subtree. */
  measured: new Map(),
};

/** @type {State} */
export let state = START;
/** @type {Action[]} The actions that have yet to start. */
export const waiting = [];
/** @type {((state: State, before: State) => void)[]} */
export const listeners = [];
let lastTurn = Promise.resolve();

/** @param {Changes} changes */
export function update(changes) {
  const before = state;
  state = { ...state, ...changes };
  for (const listener of listeners) listener(state, before);
}

/**
 * An action that fails leaves the position as it was.
 * @param {Action} action
 */
export function enqueue(action) {
  waiting.push(action);
  const takeTurn = async () => {
    waiting.shift();
    let changes;
    try {
      changes = await action(state);
    } catch (error) {
      changes = { error: messageOf(error), isRunning: false, search: "" };
    }
    update({ ...changes, isBusy: waiting.length > 0 });
  };
  lastTurn = lastTurn.then(takeTurn).catch(reportError);
  update({ isBusy: true });
  return lastTurn;
}
