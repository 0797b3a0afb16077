// Keeps the URL and the position in step, in both directions.

import { goTo } from "./actions.js";
import { Refused } from "./api.js";
import { enqueue, state } from "./store.js";

/**
 * @import { State } from "./store.js"
 * @import { Trace } from "./trace.js"
 */

/** The least time between changes of the URL, in milliseconds. Browsers refuse frequent ones. */
const INTERVAL = 400;

/** @type {number | undefined} Runs for an interval after each change. */
let timer;
/** @type {Trace | undefined} The watched search that the history's current entry follows. */
let followed;
/** How many changes of the URL by the user are in the queue. The page leaves the URL alone meanwhile. */
let pending = 0;

/** @param {string} hash */
export function pathIn(hash) {
  if (!/^#?(\d{1,15}(,\d{1,15})*)?$/.test(hash)) {
    throw new Refused("After the #, the URL should have move indices, such as #0,3,1.");
  }
  return hash.length > 1 ? hash.slice(1).split(",").map(Number) : [];
}

/**
 * The first position of a quick series, or of a watch, gets an entry of the history. The later ones
 * replace it, so that the browser's Back leads to the position before them all.
 * @param {boolean} mayAddEntry
 */
function write(mayAddEntry) {
  if (pending > 0 || !state.position || location.hash.slice(1) === `${state.path}`) return;
  const trace = state.watch?.trace;
  const isNew = trace ? trace !== followed : mayAddEntry;
  history[isNew ? "pushState" : "replaceState"](null, "", `#${state.path}`);
  followed = trace;
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    timer = undefined;
    write(false);
  }, INTERVAL);
}

/**
 * @param {State} state
 * @param {State} before
 */
export function drawAddress({ watch }, before) {
  // The position before a watch keeps its entry, even if it came at the end of a quick series.
  if (watch && watch.trace !== before.watch?.trace && pending === 0) {
    history.replaceState(null, "", `#${before.path}`);
  }
  if (timer === undefined || (watch && watch.trace !== followed)) write(before.position !== null);
}

export async function followAddress() {
  const { hash } = location;
  pending += 1;
  await enqueue((state) => goTo(pathIn(hash))(state));
  pending -= 1;
  write(false);
}
