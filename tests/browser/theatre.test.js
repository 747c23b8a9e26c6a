// Replays from files and links.
import assert from "node:assert/strict";
import test from "node:test";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { Tab, launch } from "./support/browsers.js";
import { SITE, Sandbox } from "./support/programs.js";

test("a linked, a chosen and a dropped replay each get their verdict", async (t) => {
  const [sandbox, browser] = [new Sandbox(t), await launch(t)];
  cpSync(SITE, sandbox.path("site"), { recursive: true });
  assert.equal(await sandbox.start("wingmate-replay record sortie --ticks 3600 -o site/run.wmr").exit, 0);
  const whole = readFileSync(sandbox.path("site/run.wmr"));
  writeFileSync(sandbox.path("cut.wmr"), whole.subarray(0, -500));
  writeFileSync(sandbox.path("damaged.wmr"), whole.map((byte, index) => (index === whole.length - 500 ? ~byte : byte)));
  writeFileSync(sandbox.path("words.wmr"), "words");
  const { site } = await sandbox.serve("--web-dir site");

  const tab = await Tab.open(browser, `${site}?replay=run.wmr&tick=3590`);
  await tab.shows("Theatre (verified)");
  await tab.press("g Enter");
  await tab.shows("Sortie");
  await tab.press("Escape q Escape Escape");
  await tab.shows("");

  const [chooser] = await Promise.all([tab.page.waitForFileChooser(), tab.press("End ArrowUp ArrowUp Enter")]);
  await chooser.accept([sandbox.path("cut.wmr")]);
  await tab.shows("Theatre (unfinished)");

  const session = await tab.page.createCDPSession();
  for (const [name, screen] of [["damaged.wmr", "Theatre (not verified)"], ["words.wmr", "Can't watch"]]) {
    const data = { items: [], files: [sandbox.path(name)], dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await session.send("Input.dispatchDragEvent", { type, x: 100, y: 100, data });
    }
    await tab.shows(screen);
  }
  await tab.logs(/can't watch words.wmr: it is not a Wingmate replay/);

  await tab.page.goto(`${site}?replay=missing.wmr`);
  await tab.logs(/can't watch missing.wmr: the site answers 404/);
  await tab.page.goto(`${site}?replay=https://localhost:1/run.wmr`);
  await tab.logs(/it is on another site/);
  assert.deepEqual(tab.requests.filter((url) => !url.startsWith(site)), []);
});
