// A program that is restarted, suspended, out of reach or busy.

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { newWindow, openTab, serve, view } from "./harness.js";

test("a restart reloads the page, which keeps its position if that still exists", async (t) => {
  const first = await view(t, "ransack queens view 8 --after 5,1");
  const { page, shows, isAt, press, url } = first;
  let { server } = first;
  /** @param {string} command */
  const restart = async (command) => {
    server.kill();
    await once(server, "exit");
    ({ server } = await serve(t, `${command} --port ${new URL(url).port}`));
  };
  await restart("ransack queens view 7");
  await shows("h1", "queens 7");
  await isAt("5,1");
  await shows(".node", "551 40✓");

  // Only a question can tell the page of this restart.
  await page.route(
    ({ pathname }) => pathname === "/",
    (route) => (route.request().method() === "HEAD" ? route.abort() : route.continue()),
  );
  await shows("#connection", "The program has gone");
  await restart("ransack hanoi view 3");
  await press("ArrowDown");
  await shows("h1", "hanoi 3");
  await isAt("");
  await shows("#status", "The position in the URL cannot be shown");
});

test("the page recovers from failed questions, and says that it waits", async (t) => {
  const { server, url } = await serve(t, "ransack queens view 6");
  const context = await newWindow(t, url);
  let asked = 0;
  await context.route("**/ask", (route) => {
    asked += 1;
    if (asked === 1 || asked === 4) return route.abort();
    return asked === 2 ? route.fulfill({ status: 502 }) : route.continue();
  });
  const { page, shows, isAt, press } = await openTab(context, url);
  await shows("#totals", "152 nodes below");

  server.kill("SIGSTOP");
  await press("ArrowDown ArrowRight");
  await shows("#connection", "Waiting for the program");
  server.kill("SIGCONT");
  await isAt("1");
  await page.locator("#connection").waitFor({ state: "hidden" });
});

test("searches in four tabs hold up no move in a fifth", async (t) => {
  const { url } = await serve(t, "walk view 20 --time-limit 1h --after 0");
  const context = await newWindow(t, url);
  const tabs = [];
  for (let count = 0; count < 5; count += 1) tabs.push(await openTab(context, url));
  const [fifth, ...others] = tabs;
  for (const tab of others) await tab.press("b");
  await fifth.page.bringToFront();
  while (!(await fifth.page.locator("#error").isVisible())) {
    await fifth.press("Home f");
    await fifth.settled();
    for (const tab of others) assert.match(await tab.text("#status"), /Seeking the best/);
  }
  await fifth.shows("#error", "Four searches are running already");
  await fifth.press("ArrowDown ArrowRight");
  await fifth.isAt("1");
  for (const tab of others) assert.match(await tab.text("#status"), /Seeking the best/);
});
