// Random actions, in bursts that do not wait for the page. After each burst the board, the tree, the
// status and the URL must agree with one another, and with a model of six queens written here.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SEED, generator, view } from "./harness.js";

/** @typedef {Awaited<ReturnType<typeof view>>} Tab */

const SIZE = 6;
const BURSTS = 25;

/** @param {number[]} queens The column of each, from 0. */
function openColumns(queens) {
  const isSafe = (/** @type {number} */ column) =>
    queens.every((it, row) => it !== column && Math.abs(it - column) !== queens.length - row);
  return [...Array(SIZE).keys()].filter(isSafe);
}

/** @param {number[]} path */
function queensAt(path) {
  const queens = /** @type {number[]} */ ([]);
  for (const index of path) queens.push(openColumns(queens)[index]);
  return queens;
}

/** @param {number[]} path */
const widthAt = (path) => openColumns(queensAt(path)).length;

/**
 * Each step of depth-first search from `path`, with the nodes and the solutions so far.
 * @param {number[]} path
 */
function stepsFrom(path, totals = { nodes: 0, solutions: 0 }) {
  totals.solutions += Number(path.length === SIZE);
  const steps = [{ path, ...totals }];
  for (let index = 0; index < widthAt(path); index += 1) {
    totals.nodes += 1;
    steps.push(...stepsFrom([...path, index], totals), { path, ...totals });
  }
  return steps;
}

/** Where each key must lead. */
class Model {
  /** @type {number[]} */
  path = [];
  /** @type {number[]} */
  line = [];
  /** @type {{steps: ReturnType<typeof stepsFrom>, at: number}?} */
  watch = null;

  /** @param {number[]} path */
  go(path) {
    if (`${path}` === `${this.path}`) return;
    if (path.some((index, depth) => this.line[depth] !== index)) this.line = path;
    [this.path, this.watch] = [path, null];
  }

  /** @param {string} key */
  press(key) {
    const { path, line } = this;
    const [parent, index] = [path.slice(0, -1), path.at(-1) ?? NaN];
    if (key === "Home") this.go([]);
    if (key === "End") this.go(line);
    if (key === "ArrowUp") this.go(parent);
    if (key === "ArrowDown" && widthAt(path) > 0) this.go([...path, line[path.length] ?? 0]);
    if (key === "ArrowLeft" && index > 0) this.go([...parent, index - 1]);
    if (key === "ArrowRight" && index + 1 < widthAt(parent)) this.go([...parent, index + 1]);
    if (key === "f") this.go(stepsFrom(path).find(({ solutions }) => solutions)?.path ?? path);
    if (key === "f") this.watch = null;
    if (key === "n") this.watch ??= { steps: stepsFrom(path), at: 0 };
    if (this.watch && "np".includes(key)) {
      const { steps, at } = this.watch;
      this.watch.at = Math.max(0, Math.min(at + (key === "n" ? 1 : -1), steps.length - 1));
      this.path = this.line = steps[this.watch.at].path;
    }
  }
}

/**
 * Checks everything on the page against the path that its tree shows.
 * @param {Tab} tab
 * @param {string} history For the message of a failure.
 */
async function agreedPath({ page, settled, shows, shownPath, hasUrl, text }, history) {
  await settled();
  const shown = await shownPath();
  const path = shown ? shown.split(",").map(Number) : [];
  const [queens, below] = [queensAt(path), stepsFrom(path).at(-1) ?? assert.fail()];
  await hasUrl(shown);
  await shows("#totals", RegExp(`^${below.nodes} nodes? below, ${below.solutions} solution`));

  const board = decodeURIComponent((await page.locator("#picture").getAttribute("src")) ?? "");
  const drawn = [...board.matchAll(/translate\((\d)0 \d0\)'><rect[^>]*><path/g)].map(
    (it) => +it[1],
  );
  assert.deepEqual(drawn, queens, history);
  const moves = await page.locator(".move b").allInnerTexts();
  assert.deepEqual(
    moves.map((it) => Number(it.at(-1)) - 1),
    openColumns(queens),
    history,
  );
  assert.equal(await page.locator("#marks .plays").count(), moves.length, history);
  const kind = path.length === SIZE ? ": solution" : moves.length === 0 ? ": dead end" : "";
  const heading = path.length === 0 ? "The start" : `Depth ${path.length}${kind}`;
  assert.equal(await text("#heading"), heading, history);

  const status = await text("#status");
  if (status.includes("no solution")) assert.equal(below.solutions, 0, history);
  if (status.includes("first solution")) assert.equal(path.length, SIZE, history);
  assert.doesNotMatch(status, /Seeking/, history);
  assert.equal(await page.locator(".alert:visible").filter({ hasNotText: "Waiting" }).count(), 0);
  return path;
}

/** @param {number} seed */
function chooser(seed) {
  const random = generator(seed);
  return /** @template T @param {T[]} items */ (items) =>
    items[Math.floor(random() * items.length)];
}

const KEYS = "Home End ArrowUp ArrowDown ArrowDown ArrowLeft ArrowRight f n n n p".split(" ");

test(`random keys lead where they would one at a time, with seed ${SEED}`, async (t) => {
  const tab = await view(t, `ransack queens view ${SIZE}`);
  const [choose, model] = [chooser(SEED), new Model()];
  for (let burst = 0; burst < BURSTS; burst += 1) {
    const keys = Array.from({ length: choose([2, 4, 8]) }, () => choose(KEYS));
    const history = `burst ${burst}: ${keys}, from #${model.path}`;
    keys.forEach((key) => model.press(key));
    await tab.press(keys.join(" "));
    assert.deepEqual(await agreedPath(tab, history), model.path, history);
    const step = model.watch?.steps[model.watch.at];
    const totals = (await tab.text("#status")).match(/^Depth-first search: (\d+) nodes?, (\d+)/);
    assert.deepEqual(totals?.slice(1).map(Number), step && [step.nodes, step.solutions], history);
  }
});

test(`random keys, clicks, URLs and watches leave the page at one position, with seed ${SEED}`, async (t) => {
  const tab = await view(t, `ransack queens view ${SIZE}`);
  const { page, press } = tab;
  const choose = chooser(SEED + 1);
  const shares = [0.1, 0.25, 0.4, 0.55, 0.7, 0.85];
  /** @param {string} selector */
  const click = async (selector) => {
    const box = await page.$eval(selector, (it) => it.getBoundingClientRect().toJSON());
    await page.mouse.click(box.x + choose(shares) * box.width, box.y + choose(shares) * box.height);
  };
  /** @type {Record<string, () => Promise<unknown>>} */
  const actions = {
    key: () => press(choose(KEYS)),
    first: () => press("f"),
    watch: () => press("w"),
    wait: () => page.waitForTimeout(choose([30, 200])),
    tree: () => click("#tree"),
    moves: () => click("#moves"),
    board: () => click("#picture"),
    url: () => page.evaluate((to) => (location.hash = to), choose(["1", "2,0", "4,1,0", "0,0"])),
  };
  await page.locator("#speed").fill("6");
  await page.locator("#speed").blur();
  for (let burst = 0; burst < BURSTS; burst += 1) {
    const names = Array.from({ length: choose([3, 6]) }, () => choose(Object.keys(actions)));
    for (const name of names) await actions[name]();
    // A watch that still runs pauses at its next solution, or ends.
    await agreedPath(tab, `burst ${burst}: ${names}`);
  }
});
