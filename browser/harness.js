// Starts a program's `view`, and opens its page in headless Chromium.
//
// Every question is held up on its way there and back, by times drawn from the seed in `SEED`.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { chromium } from "playwright-core";

/**
 * @import { TestContext } from "node:test"
 * @import { BrowserContext } from "playwright-core"
 */

export const SEED = Number(process.env.SEED ?? 1);
/** In milliseconds. Nothing is asserted about time, so a slow machine only has to finish. */
const PATIENCE = 120_000;

const built = execFileSync(
  "cargo",
  "build -q -p ransack-cli --bins --examples --test plugin_authors --message-format json".split(
    " ",
  ),
  { encoding: "utf8", maxBuffer: Infinity, stdio: ["ignore", "pipe", "inherit"] },
);
/** @type {Map<string, string>} */
const programs = new Map(
  built
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ executable }) => executable)
    .map(({ target, executable }) => [target.name, executable]),
);

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
const folder = mkdtempSync(join(tmpdir(), "ransack-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * @param {string} name
 * @param {string} text
 */
export function file(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** A knapsack whose best, 220, is not its first solution, 160. */
export const KNAPSACK = `knapsack view ${file("items.txt", "3 50\n60 10\n100 20\n120 30\n")}`;

/**
 * Numbers from 0 up to 1, by a linear congruential generator. It also runs in the page.
 * @param {number} seed
 */
export function generator(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/**
 * Runs in the page. Most delays are short, and a few are long enough for replies to overtake.
 * @param {() => number} random
 */
function delayQuestions(random) {
  const send = window.fetch;
  const pause = (/** @type {number} */ share) =>
    new Promise((wake) => setTimeout(wake, 150 * share ** 4));
  window.fetch = async (url, options) => {
    if (url !== "ask") return send(url, options);
    const [there, back] = [random(), random()];
    await pause(there);
    const response = await send(url, options);
    await pause(back);
    return response;
  };
}

/**
 * @param {TestContext} test
 * @param {string} command Its first word is a program, or a plug-in of `plugin_authors`.
 */
export async function serve(test, command) {
  const [name, ...words] = command.split(" ");
  const program = programs.get(name) ?? programs.get("plugin_authors") ?? name;
  const server = spawn(program, [...words, "--no-open", "--json"], {
    env: { ...process.env, RANSACK_TEST_PROGRAM: name },
    stdio: ["ignore", "pipe", "ignore"],
  });
  test.after(() => server.kill("SIGKILL"));
  const [line] = await Promise.race([
    once(createInterface(server.stdout), "line"),
    once(server, "close"),
  ]);
  assert.equal(typeof line, "string", `${command} has ended`);
  return { server, url: /** @type {string} */ (JSON.parse(line).url) };
}

/**
 * A browser window. The test fails if a page of it throws, or loads anything from elsewhere.
 * @param {TestContext} test
 * @param {string} url
 */
export async function newWindow(test, url) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  context.setDefaultTimeout(PATIENCE);
  await context.addInitScript(`(${delayQuestions})((${generator})(${SEED}))`);
  /** @type {string[]} */
  const faults = [];
  context.on("weberror", (error) => faults.push(`${error.error().stack}`));
  context.on("request", (request) => {
    const isOwn = [new URL(url).origin, "data:"].some((own) => request.url().startsWith(own));
    if (!isOwn) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

/**
 * @param {BrowserContext} context
 * @param {string} url
 */
export async function openTab(context, url) {
  const page = await context.newPage();
  /** Waits until every action is done, and no watch is running. */
  const settled = () => page.locator("#panels[aria-busy=false]").waitFor({ state: "attached" });
  /**
   * Waits until an element has the text.
   * @param {string} selector
   * @param {string | RegExp} hasText
   */
  const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
  /** @param {string} selector */
  const text = (selector) => page.locator(selector).innerText();
  /** The path that the tree shows, if that is short enough to be shown whole. */
  const shownPath = () =>
    page.$$eval(".node.chosen", (nodes) => `${nodes.slice(1).map((it) => it.dataset.index)}`);
  /** @param {string} path */
  const hasUrl = (path) => page.waitForFunction((path) => location.hash.slice(1) === path, path);
  /** @param {string} path Where the tree and the URL must be once every action is done. */
  const isAt = async (path) => {
    await settled();
    assert.equal(await shownPath(), path);
    await hasUrl(path);
  };
  const hasPicture = () =>
    page.waitForFunction(() => [...document.images].some((it) => it.width && it.naturalWidth));
  /** @param {string} keys With spaces between. None waits for the one before. */
  const press = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  /**
   * Clicks the picture, at these shares of its width and its height.
   * @param {number} x
   * @param {number} y
   */
  const clickPicture = async (x, y) => {
    await settled();
    await page.locator("#picture").evaluate((/** @type {HTMLImageElement} */ it) => it.decode());
    const box = await page.locator("#picture").boundingBox();
    assert(box);
    await page.mouse.click(box.x + x * box.width, box.y + y * box.height);
  };
  await page.goto(url);
  await settled();
  return { page, settled, shows, text, shownPath, hasUrl, isAt, hasPicture, press, clickPicture };
}

/**
 * @param {TestContext} test
 * @param {string} command
 */
export async function view(test, command) {
  const { server, url } = await serve(test, command);
  return { server, url, ...(await openTab(await newWindow(test, url), url)) };
}
