// What the page shows of each puzzle, and playing on its picture.

import assert from "node:assert/strict";
import { test } from "node:test";
import { KNAPSACK, file, view } from "./harness.js";

test("queens: exact sizes and shares, and moves by mouse, key and picture", async (t) => {
  const { page, shows, isAt, press, clickPicture } = await view(t, "ransack queens view 8");
  await shows("#totals", "2,056 nodes below, 92 solutions");
  await shows("#depths tr", /^4344$/);
  await shows(".move[data-index='3'] .of-solutions", /^1820%$/);
  const widths = await page.$$eval(".row ~ .row .node", (all) => all.map((it) => it.clientWidth));
  assert(Math.abs(widths[0] / widths[3] - 227 / 271) < 0.02, `${widths}`);
  await page.locator(".node[data-index='3']").click();
  await press("ArrowDown ArrowDown ArrowUp ArrowRight");
  await isAt("3,1");
  await page.reload();
  await isAt("3,1");
  // The queens are in columns 4 and 2, which leaves the third row its columns 5, 7 and 8.
  await clickPicture(5.5 / 8, 3.3 / 8.8);
  await isAt("3,1");
  await clickPicture(6.5 / 8, 3.3 / 8.8);
  await isAt("3,1,1");
  await shows("#line .last", "3.7");
  await press("Home");
  await page.getByRole("button", { name: "First" }).click();
  await shows("#facts", "1 5 8 6 3 7 2 4");
  assert.equal(await page.getByRole("button", { name: "Shortest" }).count(), 0);
});

test("queens: twenty moves are in sight at once, stay put, and add up to their parent", async (t) => {
  const { page, shows, press } = await view(t, "ransack queens view 20");
  const places = () =>
    page.$$eval(".move", (all) => all.map((it) => it.getBoundingClientRect().toJSON()));
  const before = await places();
  await shows("#totals", /^≈[\d.]+[BT] ±\d+% nodes below/);
  assert.deepEqual(await places(), before);
  assert.equal(before.filter(({ right, bottom }) => right <= 1280 && bottom <= 720).length, 20);
  assert(await page.$eval("#moves", (list) => list.scrollHeight <= list.clientHeight));

  await press("ArrowDown");
  await shows("#heading", "Depth 1");
  await shows(".move", "±");
  const titles = await page.$$eval(".row", (rows) =>
    rows.map((row) => [...row.querySelectorAll("button")].map(({ title }) => title)),
  );
  const sizes = titles.map((row) =>
    row.map((title) => {
      const [, digits, unit] = title.match(/≈([\d.]+)([KMBT]) ±\d+% nodes/) ?? assert.fail(title);
      return Number(digits) * 1000 ** "KMBT".indexOf(unit);
    }),
  );
  for (const depth of [0, 1]) {
    // Each figure is rounded to two digits or three.
    const ratio = sizes[depth + 1].reduce((a, b) => a + b) / sizes[depth][0];
    assert(Math.abs(ratio - 1) < 0.1, `${sizes}`);
  }
});

test("hanoi: a solution is never a repeat, and a peg is played by two clicks", async (t) => {
  const { page, shows, isAt, press, clickPicture } = await view(t, "ransack hanoi view 3");
  await press("f");
  await shows("#heading", "solution");
  await press("Home");
  // The slip of 1 → 2 passes the state of 1 → 3, which was never played.
  for (const [from, to] of ["12", "23", "12", "32", "13", "21", "23", "13"]) {
    await clickPicture((Number(from) - 0.5) / 3, 0.3);
    await shows("#hint", "move to");
    await clickPicture((Number(to) - 0.5) / 3, 0.3);
    await shows("#line .last", `${from} → ${to}`);
    await shows("#hint", "move from");
    assert.equal(await page.locator(".chosen.repeat").count(), 0);
  }
  await shows("#heading", "Depth 8: solution");
  await press("Home ArrowDown");
  await isAt("0");
  await page.locator(".move.repeat", { hasText: "2 → 1" }).click();
  await shows("#facts", "First metat depth 0");
});

test("hanoi: Shortest shows the way on from the position", async (t) => {
  const { page, shows, isAt, press } = await view(t, "ransack hanoi view 6 --after 0");
  await shows("#totals", "728 states below, 1 solution");
  await shows(".move", "in 62 moves");
  await press("s");
  await shows("#status", "takes 62 moves from depth 1");
  await isAt("0");
  assert.equal(await page.locator("#line .ahead").count(), 62);
  await page.locator("#line").press("ArrowDown");
  await isAt("0");
  await page.getByRole("button", { name: "Forward" }).click();
  await shows("#to-go", "61 more");
  await shows(".move.next", "in 61 moves");
  await press("End");
  await shows("#heading", "Depth 63: solution");
});

test("boggle: letters, played on the dice, and solutions below solutions", async (t) => {
  const { page, shows, isAt, clickPicture } = await view(t, "ransack boggle view ca/ts");
  await clickPicture(0.3, 0.35);
  await shows(".move", "A →ca");
  await clickPicture(0.7, 0.35);
  await clickPicture(0.3, 0.7);
  await shows("#heading", "Depth 3: solution");
  await shows(".move.solution", "S →cats");
  await page.locator("#line button").first().click();
  await isAt("0");
});

test("knights: a jump on the board, and a tour or none", async (t) => {
  const { shows, isAt, press, clickPicture } = await view(t, "knights view 5");
  await clickPicture(10 / 55, 45 / 55);
  await clickPicture(20 / 55, 25 / 55);
  await shows("#line", "1.a12.b3");
  await press("f");
  await shows("#heading", "Depth 25: solution");
  await press("Home ArrowDown ArrowRight f");
  await isAt("1");
  await shows("#status", "There is no solution from here");
});

test("sokoban: a click ahead of a box pushes it", async (t) => {
  const level = file("level.xsb", "#####\n#@  #\n# $ #\n# . #\n#####\n");
  const { shows, clickPicture } = await view(t, `sokoban view ${level}`);
  // The picture has five squares of 10 and margins of 7 and 1. This is the top of the goal's square.
  await clickPicture(32 / 58, 39 / 58);
  await shows("#line", "c3↓");
  await shows("#heading", "Depth 1: solution");
});

const SHOP = file("shop.txt", "2 2\n0 3 1 2\n0 1 1 4\n");
const TOUR = file("tour.txt", "3\n0 1 4\n4 0 1\n1 4 0\n0 99\n5 99\n0 6\n");
for (const [command, title, move, state, hasPicture] of [
  [KNAPSACK, "knapsack items.txt", "take item 0 (value 60, weight 10)", "value 60, room 40"],
  [`tsptw view ${TOUR}`, "tsptw tour.txt", "→1 (1 away, open 5–99)", "at place 1 at time 5"],
  [`jobshop view ${SHOP}`, "jobshop shop.txt", "job 0 on machine 0, 0–3", "1 of 4 steps", "yes"],
  ["pentominoes view 3x20", "pentominoes 3x20", "X b1 a2 b2 c2 b3", "FILNPTUVWYZ", "yes"],
  ["gridpaths view 3", "gridpaths 3", "down", "row 1, column 2", "yes"],
  ["hamilton view 3", "hamilton 3", "a1", "8 left, turns: 0, counts ×4", "yes"],
]) {
  test(`${title}: the title and the labels say what is shown`, async (t) => {
    const tab = await view(t, command);
    assert.equal(await tab.page.title(), `${title} – Ransack`);
    await tab.page.locator(".move", { hasText: move }).first().click();
    await tab.shows("#facts", state);
    if (hasPicture) await tab.hasPicture();
    await tab.press("Home f");
    await tab.shows("#heading", "solution");
  });
}

test("a narrow window has a large board, and nodes ahead of a watch can be read", async (t) => {
  const { page, isAt, hasPicture, press } = await view(t, "ransack queens view 8");
  await page.setViewportSize({ width: 375, height: 700 });
  await press("n");
  await isAt("0");
  await hasPicture();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  assert((await page.$eval("#picture", (it) => it.clientWidth)) > 300);
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    await page.emulateMedia({ colorScheme });
    const { opacity, colours } = await page.$eval(".node.waiting", (node) => ({
      opacity: getComputedStyle(node).opacity,
      colours: [
        getComputedStyle(node.children[0]).color,
        getComputedStyle(node.closest("section") ?? node).backgroundColor,
      ],
    }));
    const [dark, light] = colours.map(luminance).sort((a, b) => a - b);
    assert(opacity === "1" && (light + 0.05) / (dark + 0.05) >= 4.5, `${colours}`);
  }
});

/** @param {string} colour As `rgb(1, 2, 3)`. */
function luminance(colour) {
  const [r, g, b] = (colour.match(/\d+/g) ?? []).map((it) => (Number(it) / 255) ** 2.2);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

test("labels stay text, pictures run no script, and faults get a message", async (t) => {
  const { page, shows, isAt, press, clickPicture } = await view(t, "faulty view");
  await shows("#facts", "0<script>");
  await shows(".node b", "1<hr>");
  await shows(".move code", "1<script>");
  const overlay = await page.$$eval("#marks *", (all) =>
    all.map((it) => `${it.localName} ${it.getAttributeNames()}`),
  );
  const expected = ["svg viewBox", "g transform,data-index,class", "rect width,height", "title "];
  assert.deepEqual(overlay, expected);
  await clickPicture(0.75, 0.5);
  await isAt("0");
  await shows("#line", "1<hr>");
  await page.locator(".move.panic").click();
  await shows("#error", "The puzzle panicked: thirteen is unlucky");
  await isAt("0");
  await press("ArrowRight");
  await shows("#malformed", "not well-formed SVG");
  await press("ArrowRight");
  await isAt("2");
  await page.locator("#moves .more", { hasText: "44 more" }).click();
  await isAt("2,256");
  for (const [hash, error] of [
    ["7", "no move with index 7"],
    ["x", "should have move indices"],
  ]) {
    await page.evaluate((hash) => (location.hash = hash), hash);
    await shows("#error", error);
    await isAt("2,256");
  }
  assert.equal(await page.locator("body :is(script, hr, img:not(#picture))").count(), 0);
  assert.equal(await page.title(), "faulty – Ransack");
});
