// What a browser kept from each release: `browser.json` has its local storage, and IndexedDB's files in base 64.
import assert from "node:assert/strict";
import test from "node:test";
import { cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Tab, launch } from "./support/browsers.js";
import { Sandbox, withQuery } from "./support/programs.js";

const STORED = join(import.meta.dirname, "../stored");

/** Runs in the page. @param {{ localStorage: Record<string, string>, files: Record<string, string> }} stored */
function restore(stored) {
  Object.assign(localStorage, stored.localStorage);
  return new Promise((resolve) => {
    const opening = indexedDB.open("wingmate");
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      for (const [name, base64] of Object.entries(stored.files)) {
        transaction.objectStore("files").put(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)), name);
      }
      transaction.oncomplete = () => resolve(null);
    };
  });
}

for (const release of readdirSync(STORED).filter((name) => name !== "0.1.0")) {
  test(`the score, replay, pack, name and key that a browser kept from ${release} still serve`, async (t) => {
    const sandbox = new Sandbox(t);
    const stored = JSON.parse(readFileSync(join(STORED, release, "browser.json"), "utf8"));
    cpSync(join(STORED, release, "pack"), sandbox.path("pack"), { recursive: true });
    const server = await sandbox.serve("--game pack");
    const tab = await Tab.open(await launch(t), server.site);
    await tab.shows("");
    await tab.page.evaluate(restore, stored);

    await tab.page.reload();
    await tab.shows("");
    await tab.press("ArrowDown ArrowDown ArrowDown Enter");
    await tab.shows("High scores");
    await tab.frames(10);
    await tab.press("ArrowLeft ArrowLeft");
    await tab.frames(10);
    await tab.press("End ArrowUp ArrowUp Enter");
    await tab.shows("Theatre (verified)");

    await tab.page.goto(withQuery(server.link, "bot"));
    assert.equal((await tab.report()).pack_bytes_fetched, 0);
    const run = JSON.parse((await server.program.prints(/^{.*}$/m))[0]);
    writeFileSync(sandbox.path("data/player.key"), stored.localStorage["wingmate-player-key"]);
    const [tag] = await sandbox.start("wingmate key").prints(/^\w{8}/);
    await sandbox.start("wingmate-replay info", run.replay).prints(new RegExp(`Bot #${tag}`));

    // A lobby would first ask for a name, if the settings had none.
    await tab.page.goto(server.link);
    await tab.shows("A Keepsake (Lobby)");
  });
}
