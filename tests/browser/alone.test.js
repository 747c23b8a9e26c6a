// Playing with no server: keys, pads, fingers, sound, and what is kept.
import assert from "node:assert/strict";
import test from "node:test";
import { mkdirSync, readdirSync } from "node:fs";
import { PHONE, Tab, launch } from "./support/browsers.js";
import { Sandbox } from "./support/programs.js";
import { eventually, sleep } from "./support/waiting.js";

/** @param {import("node:test").TestContext} t @param {Parameters<typeof Tab.open>[2]} [options] */
async function openSite(t, options) {
  const sandbox = new Sandbox(t);
  mkdirSync(sandbox.path("downloads"));
  const downloadBehavior = /** @type {const} */ ({ policy: "allow", downloadPath: sandbox.path("downloads") });
  const browser = await launch(t, "chromium", { downloadBehavior });
  const tab = await Tab.open(browser, (await sandbox.serve()).site, options);
  await tab.shows("");
  /** What the desktop's tool says of the replay that has been downloaded. @param {string} command */
  const inspect = async (command) => {
    const name = await eventually("a download", () => readdirSync(sandbox.path("downloads")).find((it) => it.endsWith(".wmr")));
    const tool = sandbox.start(`wingmate-replay ${command} downloads/${name}`);
    assert.equal(await tool.exit, 0, tool.log);
    return tool.output;
  };
  return { tab, inspect };
}

/** From the title screen, with its cursor at the top. @param {Tab} tab */
async function downloadNewestReplay(tab) {
  await tab.press("Home ArrowDown ArrowDown ArrowDown ArrowDown Enter");
  await tab.shows("Replays");
  await tab.frames(10);
  await tab.press("Enter");
  await tab.shows("Theatre (verified)");
  await tab.press("e");
}

function listenToTheSpeakers() {
  const copy = AudioBuffer.prototype.copyToChannel;
  AudioBuffer.prototype.copyToChannel = function (/** @type {Float32Array<ArrayBuffer>} */ samples, /** @type {number} */ channel) {
    if (samples.some((sample) => Math.abs(sample) > 0.05)) {
      console.log("a sound");
      AudioBuffer.prototype.copyToChannel = copy;
    }
    copy.call(this, samples, channel);
  };
}

test("a run with keys is heard, and its name, score and replay last through a reload", async (t) => {
  const { tab, inspect } = await openSite(t, { before: listenToTheSpeakers });
  await tab.press("End Enter");
  await eventually("full screen", () => tab.page.evaluate(() => document.fullscreenElement !== null));
  await tab.press("Enter ArrowUp Enter Enter");
  await tab.page.keyboard.type("Žofie");
  await tab.press("Enter Escape Home Enter");
  await tab.shows("Choose a game");
  await tab.press("End ArrowUp Enter");
  await tab.shows("Get ready for Swarm");
  await tab.press("ArrowDown ArrowRight ArrowUp Enter");
  await tab.page.keyboard.down("Space");
  await sleep(4000);
  await tab.page.keyboard.up("Space");
  await tab.shows("Swarm (Results)", 120);
  await tab.logs(/a sound/);
  await sleep(500);

  await tab.page.reload();
  await tab.shows("");
  await tab.press("ArrowDown ArrowDown ArrowDown Enter");
  await tab.shows("High scores");
  await tab.frames(10);
  await tab.press("End ArrowUp ArrowUp Enter");
  await tab.shows("Theatre (verified)");
  await tab.press("e");
  assert.match(await inspect("verify"), /verified/);
  assert.match(await inspect("info"), /Žofie/);
});

/** Reads what the page has stored under a name, after storing `text` there if it is given.
 * @param {Tab} tab @param {string} name @param {string} [text] @returns {Promise<string>} */
function stored(tab, name, text) {
  return tab.page.evaluate((name, text) => new Promise((resolve) => {
    const opening = indexedDB.open("wingmate");
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      if (text) {
        transaction.objectStore("files").put(new TextEncoder().encode(text), name);
      }
      const reading = transaction.objectStore("files").get(name);
      transaction.oncomplete = () => resolve(new TextDecoder().decode(reading.result));
    };
  }), name, text);
}

test("settings from a newer Wingmate are left as they are", async (t) => {
  const { tab } = await openSite(t);
  const newer = await stored(tab, "settings", 'format = 99\nname = "Ana"\n');
  await tab.page.reload();
  await tab.shows("");
  await tab.press("Enter");
  await tab.shows("Choose a game");
  await tab.press("End ArrowUp Enter");
  await tab.shows("Get ready for Swarm");
  await tab.press("Enter");
  await tab.shows("Swarm");
  await sleep(500);
  assert.equal(await stored(tab, "settings"), newer);
  await tab.logs(/the settings are not saved: .*newer Wingmate/);
});

function refuseStorage() {
  for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperty(window, name, { get });
  }
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  const pad = { index: 0, id: "Test pad (STANDARD GAMEPAD)", buttons, axes: [0, 0, 0, 0] };
  Object.defineProperty(navigator, "getGamepads", { value: () => [pad, null] });
}

test("a browser that refuses storage still plays, with a pad, and says so once", async (t) => {
  const { tab, inspect } = await openSite(t, { before: refuseStorage });
  /** @param {number} button @param {boolean} pressed */
  const set = async (button, pressed) => {
    await tab.page.evaluate((button, pressed) => Object.assign(navigator.getGamepads()[0]?.buttons[button] ?? {}, { pressed }), button, pressed);
    await tab.frames(3);
  };
  for (const screen of ["Choose a game", "Get ready for Barrage", "Barrage"]) {
    await set(0, true);
    await set(0, false);
    await tab.shows(screen);
  }
  await set(0, true);
  await sleep(5000);
  await set(0, false);
  await tab.press("Escape q Escape Escape");
  await tab.shows("");
  await downloadNewestReplay(tab);
  assert.ok(JSON.parse(await inspect("verify --json")).score > 0, "it fired");
  assert.equal(tab.console.filter((line) => /storage is off or full/.test(line)).length, 1);
});

test("a phone is flown with two thumbs, upright and on its side", async (t) => {
  const { tab, inspect } = await openSite(t, { viewport: PHONE });
  const touch = tab.page.touchscreen;
  for (const [down, screen] of /** @type {const} */ ([[238, "Choose a game"], [390, "Get ready for Barrage"], [355, "Barrage"]])) {
    await touch.tap(195, down);
    await tab.shows(screen);
  }
  await tab.page.setViewport({ ...PHONE, width: 800, height: 360 });
  await tab.frames(3);
  const [fire, stick] = [await touch.touchStart(740, 294), await touch.touchStart(90, 280)];
  await stick.move(90, 200);
  await sleep(300);
  await stick.end();
  await sleep(4000);
  await fire.end();
  await touch.tap(24, 24);
  await tab.shows("Barrage (Menu)");
  await touch.tap(400, 246);
  await tab.shows("Get ready for Barrage");
  for (const screen of ["Choose a game", ""]) {
    await touch.tap(24, 24);
    await tab.shows(screen);
  }
  await downloadNewestReplay(tab);
  assert.ok(JSON.parse(await inspect("verify --json")).score > 0, "it fired");
});
