import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { view } from "./harness.js";

test("queens: exact sizes, moves by mouse and key, and the URL", async (t) => {
  const { page, shows, isAt, hasPicture, press } = await view(t, "ransack queens view 8");
  await hasPicture();
  await shows("#totals", "2,056 nodes below, 92 solutions");
  await shows("#depths tr", /^4344$/);
  await page.locator(".node", { hasText: "18✓" }).first().click();
  await isAt("3");
  // Only the last key leads to the position awaited, or the wait could end with keys still queued.
  await press("ArrowDown ArrowDown ArrowUp ArrowRight");
  await isAt("3,1");
  await page.reload();
  await shows("#heading", "Depth 2");
  await press("Home");
  await isAt("");
  await page.goBack();
  await shows("#heading", "Depth 2");
  await press("Home");
  await isAt("");
  await page.getByRole("button", { name: "First" }).click();
  await shows("#facts", "1 5 8 6 3 7 2 4");
  assert.equal(await page.getByRole("button", { name: "Shortest" }).count(), 0);
});

test("queens: a large tree is estimated, and fits a narrow window", async (t) => {
  const { page, shows } = await view(t, "ransack queens view 20 --after 4,2");
  await shows("#heading", "Depth 2");
  await shows("#totals", /^≈[\d.]+[BT] nodes below/);
  await page.setViewportSize({ width: 360, height: 700 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("queens: the search steps, backs up, pauses at solutions and ends", async (t) => {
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
});

test("hanoi: repeats, and the shortest solution from a later position", async (t) => {
  const { shows, hasPicture, press } = await view(t, "ransack hanoi view 6 --after 0");
  await hasPicture();
  await shows(".node.repeat", "111111");
  await shows("#totals", "728 states below, 1 solution");
  await press("s");
  await shows("#status", "takes 62 moves from depth 1");
  await shows("#heading", "Depth 63: solution");
});

test("boggle: the word so far, and solutions below solutions", async (t) => {
  const { page, shows, hasPicture } = await view(t, "ransack boggle view ca/ts");
  await hasPicture();
  for (const word of ["c", "ca", "cat"])
    await page.locator(".node code", { hasText: RegExp(`^${word}$`) }).click();
  await shows("#heading", "Depth 3: solution");
  await shows(".node.solution code", /^cats$/);
});

test("knights: a tour, or none", async (t) => {
  const { shows, isAt, hasPicture, press } = await view(t, "knights view 5");
  await hasPicture();
  await press("f");
  await shows("#heading", "Depth 25: solution");
  await press("Home ArrowDown ArrowRight");
  await isAt("1");
  await press("f");
  await shows("#status", "There is no solution from here");
});

test("knapsack: the best solution, and what its score cuts", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "ransack-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "items"), "3 50\n60 10\n100 20\n120 30\n");
  const { page, shows, press } = await view(t, `knapsack view ${join(folder, "items")}`);
  assert.equal(await page.locator(".node.cut").count(), 0);
  await press("b");
  await shows("#facts", "Score220");
  await shows(".node.cut", "✂");
});

test("pentominoes: a puzzle that is searched in place", async (t) => {
  const { shows, press } = await view(t, "pentominoes view 3x20");
  await press("f");
  await shows("#heading", "Depth 12: solution");
});

test("a long search can be stopped", async (t) => {
  const { page, shows, press } = await view(t, "walk view 20");
  await press("b");
  await shows("#status", "Seeking the best");
  await page.getByRole("button", { name: "Stop" }).click();
  await page.locator("#stop").waitFor({ state: "hidden" });
  await press("f");
  await shows("#heading", "Depth 20: solution");
});

test("labels stay text, pictures run no script, and faults get a message", async (t) => {
  const { page, server, shows, isAt, press } = await view(t, "faulty view");
  await shows("#facts", "0<script>");
  await shows(".node b", "1<hr>");
  await press("ArrowDown");
  await page.locator(".node.panic").click();
  await shows("#error", "The puzzle panicked: thirteen is unlucky");
  await press("ArrowRight");
  await shows("#facts", "not well-formed SVG");
  await press("ArrowRight");
  await page.getByRole("button", { name: "36 more" }).click();
  await isAt("2,64");
  await page.evaluate(() => (location.hash = "7"));
  await shows("#error", "no move with index 7");
  assert.equal(await page.title(), "faulty – Ransack");
  server.kill();
  await shows("#gone", "The program has gone");
});
