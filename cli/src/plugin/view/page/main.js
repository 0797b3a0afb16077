// Joins everything that follows the state to it, and starts the page.

import { advance, begin, saveBest } from "./actions.js";
import { drawAddress, followAddress, pathIn } from "./address.js";
import { RETRY_TIME, isAlive, sleep } from "./api.js";
import { drawControls, drawPuzzle, listen } from "./controls.js";
import { drawFacts } from "./facts.js";
import { drawLine, drawMoves } from "./moves.js";
import { drawPicture } from "./picture.js";
import { drawProfile } from "./profile.js";
import { measure, sizesOf } from "./sizes.js";
import { enqueue, listeners, state, update } from "./store.js";
import { drawTree, siblingsOf } from "./tree.js";

/** @import { State } from "./store.js" */

// In milliseconds.
const FRAME = 16;
/** The most time that a running watch makes up for, after a slow reply or a hidden tab. */
const LONGEST_LAG = 250;
/** How long the program may take over the simplest reply before the page says that it waits. */
const PATIENCE = 2000;

/**
 * @param {State} state
 * @param {State} before
 */
function draw(state, before) {
  const { puzzle, position, path } = state;
  /** @param {(keyof State)[]} fields */
  const changed = (...fields) => fields.some((field) => state[field] !== before[field]);
  if (puzzle && changed("puzzle")) drawPuzzle(puzzle);
  drawControls(state);
  if (!puzzle || !position) return;
  if (changed("position", "picked")) drawPicture(state, position);
  if (changed("position")) drawLine(state, position);
  if (!changed("position", "watch", "measured")) return;

  const [{ rows }, unit] = [position, puzzle.keyed ? "state" : "node"];
  const { sizes, here, fault } = sizesOf(state);
  const siblings = rows.map((row, at) => siblingsOf(state, row, sizes[at]));
  const own = path.length - rows[0].depth;
  if (changed("position", "watch")) {
    drawFacts(position, siblings[own][(path.at(-1) ?? 0) - rows[own].first], path.length);
  }
  drawMoves(state, rows[own + 1], siblings[own + 1] ?? [], unit);
  drawTree(state, rows, siblings, unit);
  drawProfile(here, fault, path.length, unit);
  measure();
}

/** Queues the steps of a running watch as they fall due, whenever nothing else is queued. */
function keepPace() {
  let [due, then] = [0, performance.now()];
  setInterval(() => {
    const now = performance.now();
    const most = 1 + (LONGEST_LAG * state.pace) / 1000;
    due = state.isRunning ? Math.min(due + ((now - then) * state.pace) / 1000, most) : 1;
    then = now;
    if (!state.isRunning || state.isBusy || due < 1) return;
    enqueue(advance(Math.floor(due)));
    due %= 1;
  }, FRAME);
}

/** Also notices a restart of the program while the page has nothing to ask. */
async function checkConnection() {
  for (; ; await sleep(RETRY_TIME)) {
    const timer = setTimeout(update, PATIENCE, { connection: "silent" });
    const connection = (await isAlive()) ? "open" : "gone";
    clearTimeout(timer);
    if (connection !== state.connection) update({ connection });
  }
}

listeners.push(draw, drawAddress, saveBest);
addEventListener("popstate", followAddress);
listen();
enqueue(begin(() => pathIn(location.hash)));
keepPace();
checkConnection();
