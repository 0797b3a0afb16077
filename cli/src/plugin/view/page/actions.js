// What the user can do. Each action takes the state, and returns what is to change in it.

import { RETRY_TIME, Refused, ask, messageOf, run, sleep } from "./api.js";
import { counted } from "./format.js";
import { update, waiting } from "./store.js";
import { Trace, isOver, pathOf } from "./trace.js";

/**
 * @import { Found, Path } from "./api.js"
 * @import { Action, Changes, State } from "./store.js"
 * @import { Watch } from "./trace.js"
 */

const MOVES_AHEAD = 400;
/** How long, in milliseconds, a search may keep a later action waiting. */
const GRACE = 1000;
/** These searches are about the way, so the page shows it and stays where it is. */
const ROUTES = ["shortest", "cheapest"];

/**
 * @param {Path} path
 * @param {Path} start
 */
const startsWith = (path, start) => start.every((index, depth) => path[depth] === index);

/**
 * @param {State} state
 * @param {number} depth
 */
export const rowAt = (state, depth) => state.position?.rows.find((row) => row.depth === depth);

/**
 * The `changes`, and all that follows from being at `path` after them.
 * @param {State} state
 * @param {Path} path
 * @param {Changes} changes
 */
async function arrive(state, path, changes) {
  const { line, best } = { ...state, ...changes };
  const isOnLine = startsWith(line, path);
  const ahead = isOnLine ? line.slice(path.length, path.length + MOVES_AHEAD) : [];
  const position = await ask("position", { path, best, ahead });
  return {
    ...changes,
    ...(isOnLine ? {} : { line: path, isSolved: false }),
    path,
    position,
    best: position.improves ? path : best,
    picked: null,
    error: "",
  };
}

/**
 * Ends any watched search, and says so if that search was not over.
 * @param {State} state
 */
function endWatch({ watch, note, keepsNote }) {
  const ended = { watch: null, isRunning: false, note: keepsNote ? note : "", keepsNote: false };
  if (!watch || isOver(watch)) return ended;
  const nodes = counted(watch.trace.steps[watch.at].nodes, "node");
  return { ...ended, note: `You have left the watched search, after ${nodes}.` };
}

/**
 * @param {(state: State) => Path | false} target Where to go from a state, if anywhere.
 * @returns {Action}
 */
const move = (target) => (state) => {
  const path = target(state);
  const isHere = path && state.position && `${path}` === `${state.path}`;
  return !path || isHere ? {} : arrive(state, path, endWatch(state));
};

/** @param {Path} path */
export const goTo = (path) => move(() => path);
export const toEnd = move(({ line }) => line);
export const toBest = move(({ best }) => best ?? false);
export const back = move(({ path }) => path.slice(0, -1));
export const forward = move((state) => {
  const { path, line } = state;
  return !!rowAt(state, path.length + 1) && [...path, line[path.length] ?? 0];
});
/** @param {number} by */
export const sideways = (by) =>
  move((state) => {
    const { path } = state;
    const index = (path.at(-1) ?? 0) + by;
    const total = rowAt(state, path.length)?.total ?? 0;
    return index >= 0 && index < total && [...path.slice(0, -1), index];
  });

/**
 * @param {Path} path The position whose picture was clicked.
 * @param {number[]?} picked
 * @returns {Action}
 */
export const pick = (path, picked) => (state) =>
  state.path === path ? { picked, isRunning: false } : {};

/** @type {Action} */
export const forgetBest = (state) => arrive(state, state.path, { ...endWatch(state), best: null });

/** @type {Action} A search that is awaited stops as soon as it sees this in the queue. */
export const stop = (state) =>
  state.watch && !state.picked ? endWatch(state) : { picked: null, keepsNote: false };

/**
 * @param {() => Path} target The position in the URL.
 * @returns {Action}
 */
export const begin = (target) => async (state) => {
  for (; ; await sleep(RETRY_TIME)) {
    try {
      update({ puzzle: await ask("puzzle", {}) });
      const changes = { best: savedBest() };
      try {
        return await arrive(state, target(), changes);
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        const note = `The position in the URL cannot be shown, so this is the start. ${error.message}`;
        return await arrive(state, [], { ...changes, note });
      }
    } catch (error) {
      if (error instanceof Refused) throw error;
      update({ error: messageOf(error) });
    }
  }
};

/**
 * Keeps the best solution for a reload, though not for another run of the program.
 * @param {State} state
 * @param {State} before
 */
export function saveBest({ best }, before) {
  try {
    if (best !== before.best) sessionStorage.setItem("best", JSON.stringify({ run, best }));
  } catch {
    // The browser allows no storage.
  }
}

/** @returns {Path?} */
function savedBest() {
  try {
    const saved = JSON.parse(sessionStorage.getItem("best") ?? "null");
    return saved?.run === run ? saved.best : null;
  } catch {
    return null;
  }
}

/**
 * @param {string} method
 * @returns {Action}
 */
export const solve = (method) => async (state) => {
  const ended = endWatch(state);
  update({ ...ended, search: method, error: "" });
  const found = await search(state.path, method);
  // The user has since asked for something else, from the position that is still shown.
  const isOvertaken = found.stopped !== null && waiting.length > 0 && waiting[0] !== stop;
  /** @param {string?} score */
  const told = (score) => ({
    search: "",
    note: `${report(method, found, state.path.length, score)} ${ended.note}`.trim(),
    keepsNote: isOvertaken,
  });
  if (!found.moves) return told(null);

  const line = [...state.path, ...found.moves];
  const there = await arrive(state, line, { line, isSolved: true });
  const changes = { ...there, ...told(there.position.score) };
  return isOvertaken || ROUTES.includes(method) ? arrive(state, state.path, changes) : changes;
};

/**
 * @param {Path} path
 * @param {string} method
 */
async function search(path, method) {
  const [id, began] = [`${Math.random()}`, performance.now()];
  const reply = ask("solve", { path, method, id });
  for (;;) {
    const found = await Promise.race([reply, sleep(100)]);
    if (found) return reply;
    // A stop may reach the program before its search does, so it is sent until the reply comes.
    const isLate = waiting.length > 0 && performance.now() - began > GRACE;
    if (isLate || waiting.includes(stop)) await ask("stop", { id });
  }
}

/**
 * @param {string} method
 * @param {Found} found
 * @param {number} depth
 * @param {string?} score
 */
function report(method, { moves, cost, nodes, stopped }, depth, score) {
  const work = counted(nodes, "node");
  const doubt = `The search for the ${method} solution ${stopped} after ${work}.`;
  if (!moves) return stopped ? doubt : `There is no solution from here: ${work} searched.`;
  const measure = cost ? ` and costs ${cost}` : score ? ` and scores ${score}` : "";
  const result = `takes ${counted(moves.length, "move")} from depth ${depth}${measure}`;
  if (stopped) return `${doubt} Its best so far ${result}.`;
  return `The ${method} solution ${result}; ${work} searched.`;
}

/**
 * @param {State} state
 * @returns {Promise<Watch>} A watch that has visited only its root.
 */
async function newWatch({ path, best }) {
  const trace = new Trace(path, best);
  await trace.reach(1);
  if (trace.steps.length === 0) throw new Error(trace.end ?? "");
  return { trace, at: 0, furthest: 0 };
}

/**
 * @param {State} state
 * @param {Watch} watch
 * @param {number} at The step to show.
 * @param {boolean} isRunning
 */
async function showStep(state, watch, at, isRunning) {
  const { trace } = watch;
  const next = { trace, at, furthest: Math.max(watch.furthest, at) };
  const path = pathOf(trace, trace.steps[at].node);
  // Stepping back does not forget the best solution.
  const { best } = trace.steps[next.furthest];
  const changes = await arrive(state, path, {
    watch: next,
    isRunning: isRunning && !isOver(next),
    best: best ? pathOf(trace, best) : state.best,
    line: path,
    isSolved: false,
    note: "",
    keepsNote: false,
  });
  const hasFailed = isOver(next) && trace.failed;
  return hasFailed ? { ...changes, error: `${trace.end} It did so on the next step.` } : changes;
}

/** @param {State} state */
export async function toggleWatch(state) {
  const { watch, isRunning } = state;
  if (watch && !isOver(watch)) return { isRunning: !isRunning, picked: null };
  return showStep(state, await newWatch(state), 0, true);
}

/** @param {State} state */
export async function step(state) {
  const watch = state.watch ?? (await newWatch(state));
  return showStep(state, watch, await watch.trace.reach(watch.at + 1), false);
}

/** @type {Action} */
export const stepBack = (state) =>
  state.watch ? showStep(state, state.watch, Math.max(state.watch.at - 1, 0), false) : {};

/**
 * Some steps of a running watch.
 * @param {number} count
 * @returns {Action}
 */
export const advance = (count) => async (state) => {
  const { watch, pausesAtSolutions } = state;
  if (!watch) return {};
  const last = await watch.trace.reach(watch.at + count);
  const pause = watch.trace.steps
    .slice(watch.at + 1, last + 1)
    .findIndex((it) => pausesAtSolutions && !it.isBackingUp && it.node.kind === "solution");
  const changes = await showStep(state, watch, pause < 0 ? last : watch.at + 1 + pause, pause < 0);
  // What the user has asked for meanwhile is meant for the position that they saw.
  return waiting.length > 0 ? {} : changes;
};
