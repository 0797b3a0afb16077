// Actions in quick succession, and during a search or a watch.

import assert from "node:assert/strict";
import { test } from "node:test";
import { KNAPSACK, view } from "./harness.js";

test("a watch steps, backs up, pauses at solutions, and stays over", async (t) => {
  const { page, shows, isAt, press } = await view(t, "ransack queens view 4");
  for (const path of ["0", "0,0", "0", "0,1"]) {
    await press("n");
    await isAt(path);
  }
  await press("p");
  await shows("#status", "Backing up");
  await page.locator("#speed").fill("7");
  await page.getByRole("button", { name: "Resume" }).click();
  await shows("#facts", "2 4 1 3");
  await shows("#status", "8 nodes, 1 solution");
  await page.getByLabel("Pause at solutions").uncheck();
  await press("w");
  await shows("#status", "16 nodes, 2 solutions. The search is over.");
  await press("n");
  await isAt("");
  await shows("#status", "16 nodes, 2 solutions. The search is over.");
});

test("a paused watch outlasts a click on its node, and Back says that it ends", async (t) => {
  const { page, shows, isAt, press } = await view(t, "ransack queens view 6");
  await press("n n");
  await isAt("0,0");
  await page.locator(".node[aria-current]").click();
  await press("n");
  await isAt("0,0,0");
  await shows("#status", "Depth-first search: 3 nodes");
  await press("ArrowUp");
  await isAt("0,0");
  await shows("#status", "You have left the watched search, after 3 nodes.");
});

test("actions come in the order given", async (t) => {
  const { shows, isAt, press } = await view(t, "ransack queens view 6 --after 0");
  await press("ArrowRight f");
  await shows("#facts", "2 4 6 1 3 5");
  await press("Home f ArrowUp ArrowUp ArrowUp ArrowUp ArrowUp ArrowRight f");
  await shows("#facts", "3 6 2 5 1 4");
  await press("Home ArrowDown ArrowLeft ArrowLeft f");
  await isAt("0");
  await shows("#status", "There is no solution from here");
});

test("a running watch has sizes, and gives way to a click and to the browser's Back", async (t) => {
  const { page, shows, isAt, press } = await view(t, "ransack queens view 8 --after 0");
  await page.getByLabel("Pause at solutions").uncheck();
  await press("w");
  await shows("#status", /: \d\d+ nodes/);
  await page.goBack();
  await shows("#status", "You have left the watched search");
  await isAt("0");

  await press("Home w");
  await shows("#status", /: \d\d+ nodes/);
  await shows(".row:nth-child(3) .node[data-index='5']", "264");
  const box = await page.$eval(".row:nth-child(3)", (row) => row.getBoundingClientRect().toJSON());
  // The page is drawn again while the button is down.
  await page.mouse.click(box.right - 10, box.top + box.height / 2, { delay: 300 });
  await isAt("7");
});

test("a double click makes one move, and a held key changes the URL only now and then", async (t) => {
  const { page, isAt, hasUrl, settled } = await view(t, "gridpaths view 20");
  // The last line of the list is in the same place at every position.
  const box = await page.$eval(".move:last-child", (it) => it.getBoundingClientRect().toJSON());
  await page.mouse.click(box.x + 20, box.y + 5);
  await isAt("1");
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await isAt("1");

  const calls = await page.evaluateHandle(() => {
    const times = /** @type {number[]} */ ([]);
    for (const name of /** @type {const} */ (["pushState", "replaceState"])) {
      const original = history[name].bind(history);
      history[name] = (...given) => {
        times.push(performance.now());
        original(...given);
      };
    }
    return times;
  });
  for (let repeats = 0; repeats < 60; repeats += 1) await page.keyboard.down("ArrowDown");
  await settled();
  await hasUrl(await page.$eval("#tree", (tree) => tree.dataset.path ?? ""));
  const times = await calls.jsonValue();
  assert(
    times.length > 0 && times.slice(1).every((time, at) => time - times[at] > 300),
    `${times}`,
  );
});

test("the best so far and its cuts outlast a watch and a reload", async (t) => {
  const { page, shows, text, settled, isAt, press } = await view(t, KNAPSACK);
  assert.equal(await page.locator(".cut.node").count(), 0);
  await press("b");
  await shows("#status", "scores 220");
  // The first solution that a watch would meet is worth only 160.
  await press("Home n n n n p");
  await settled();
  assert.equal(await text("#to-best"), "220");
  await page.evaluate(() => (location.hash = "0"));
  await shows(".cut.node", "✂");
  await isAt("0");
  await page.reload();
  await shows(".cut.node", "✂");
  await page.locator("#to-best").click();
  await isAt("1,0,0");
  await press("Home ArrowDown ArrowLeft");
  await page.getByRole("button", { name: "Forget" }).click();
  await isAt("0");
  assert.equal(await page.locator(".cut.node, #best:visible").count(), 0);
});

test("Stop gives a search's best so far, and a move stops it too", async (t) => {
  const { page, shows, text, isAt, press } = await view(t, "walk view 20 --time-limit 1h");
  await page.getByRole("button", { name: "Best" }).click();
  await shows("#status", "Seeking the best");
  // A search that is stopped before it has begun has no best.
  for (let wait = 500; ; wait *= 2) {
    await page.waitForTimeout(wait);
    await page.getByRole("button", { name: "Stop" }).click();
    await shows("#status", "was cancelled");
    if (await page.locator("#best").isVisible()) break;
    await press("b");
  }
  const score = await text("#to-best");
  await shows("#status", `Its best so far takes 20 moves from depth 0 and scores ${score}.`);
  await shows("#heading", "Depth 20: solution");
  await press("Home b");
  await shows("#status", "Seeking the best");
  await page.locator(".move[data-index='2']").click();
  await isAt("2");
  await shows("#status", "was cancelled");
});
