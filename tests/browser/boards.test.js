// A server's leaderboards: playing onto them, and from their pages into the game.
import assert from "node:assert/strict";
import test from "node:test";
import { mkdirSync, writeFileSync } from "node:fs";
import { Tab, launch } from "./support/browsers.js";
import { Sandbox } from "./support/programs.js";

const SPRINT = `format = 2
name = "sprint"
title = "Sprint"
play = "out"
stages.out.steps = [{ reward = { points = 700 } }, { wait = "3s" }]`;

function noteRequestsToPersist() {
  StorageManager.prototype.persist = async () => {
    console.log("asked to persist");
    return true;
  };
}

test("a browser's run is ranked under its lasting key, and one click watches or races it", async (t) => {
  const [sandbox, browser] = [new Sandbox(t), await launch(t)];
  mkdirSync(sandbox.path("sprint"));
  writeFileSync(sandbox.path("sprint/pack.toml"), SPRINT);
  const { link, site, program } = await sandbox.serve("--game sprint --boards");

  const tab = await Tab.open(browser, link, { before: noteRequestsToPersist });
  await tab.givesName("<i>Ana</i>");
  await tab.shows("Sprint (Lobby)");
  assert.ok(!tab.console.includes("asked to persist"), "Firefox would prompt before there is anything to keep");
  await tab.press("Enter");
  await program.prints(/Ranked: number 1 of 1/);
  await tab.logs(/asked to persist/);
  await tab.page.close();

  const reader = await Tab.open(browser, `${site}boards/1`);
  const key = await reader.page.evaluate(() => localStorage.getItem("wingmate-player-key"));
  assert.equal(await reader.page.$eval(".player", (it) => it.textContent), `<i>Ana</i> #${key?.slice(-8)}`);
  await Promise.all([reader.page.waitForNavigation(), reader.page.click("::-p-text(Race)")]);
  await reader.shows("Sprint (Results)");
  assert.equal(await reader.page.evaluate(() => localStorage.getItem("wingmate-player-key")), key);
  await reader.page.close();

  // A stranger lacks the pack, and gets its art from the server.
  const stranger = await Tab.open(await browser.createBrowserContext(), `${site}boards/1`);
  await Promise.all([stranger.page.waitForNavigation(), stranger.page.click("::-p-text(Watch)")]);
  await stranger.shows("Theatre (verified)");
  assert.ok(stranger.requests.includes(`${site}boards/packs/sprint`));
});
