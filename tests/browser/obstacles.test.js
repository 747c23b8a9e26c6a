// What stands in the way gets a plain message that says what to do.
import assert from "node:assert/strict";
import test from "node:test";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { Tab, launch } from "./support/browsers.js";
import { serveBehind } from "./support/lines.js";
import { SITE, Sandbox } from "./support/programs.js";

test("each lack, a cut link and blocked UDP are explained", async (t) => {
  const sandbox = new Sandbox(t);
  const browser = await launch(t, "chromium", { args: ["--host-resolver-rules=MAP plain.test 127.0.0.1", "--no-proxy-server"] });
  const { link, site, line } = await serveBehind(t, sandbox, {});
  /** @type {[string, (() => void) | undefined, RegExp][]} */
  const noGame = [
    [link, () => Reflect.deleteProperty(window, "WebAssembly"), /no WebAssembly.*Update it/],
    [link, () => Object.assign(WebAssembly, { validate: () => false }), /no SIMD.*Update it/],
    [link, () => Object.assign(HTMLCanvasElement.prototype, { getContext: () => null }), /no WebGL 2\. Turn on/],
    [link, () => Object.assign(window, { fetch: () => Promise.reject(new Error("cut")) }), /didn't load \(cut\).*reload/],
    [`file://${SITE}/index.html`, undefined, /must come from a web server/],
  ];
  for (const [url, before, message] of noGame) {
    const tab = await Tab.open(browser, url, { before });
    assert.match(await tab.notice(), message);
    await tab.page.close();
  }

  line.isCut = true;
  /** @type {[string, (() => void) | undefined, RegExp][]} */
  const noServer = [
    [link, () => Reflect.deleteProperty(window, "WebTransport"), /no WebTransport.*still play alone/],
    [link.replace(site, site.replace("127.0.0.1", "plain.test")), undefined, /without HTTPS.*desktop game/],
    [link, undefined, /no answer from 127.0.0.1.*needs UDP.*try another network/],
  ];
  for (const [url, before, message] of noServer) {
    const tab = await Tab.open(browser, url, { before });
    await tab.logs(message);
    await tab.shows("Disconnected");
    await tab.press("Escape Escape Enter Enter Enter");
    await tab.shows("Barrage");
    await tab.page.close();
  }
  await (await Tab.open(browser, link.slice(0, -9))).shows("Can't join");
});

test("the site keeps to its size, even from a host that has only gzip", () => {
  const files = readdirSync(SITE, { recursive: true, encoding: "utf8" }).map((name) => join(SITE, name));
  const sent = files.filter((path) => statSync(path).isFile() && !path.endsWith(".br") && !files.includes(`${path}.gz`));
  /** @param {string[]} paths */
  const size = (paths) => paths.reduce((sum, path) => sum + statSync(path).size, 0);
  // A page fetches only the game that it plays.
  const games = sent.filter((path) => /assets.*\.json\.gz$/.test(path));
  const page = sent.filter((path) => !path.includes("web_relay") && !games.includes(path));
  const [usual, whole] = [size(page) + Math.max(...games.map((game) => size([game]))), size(sent)];
  assert.ok(usual > 1e6 && usual <= 3e6 && whole > usual && whole <= 8e6, `${usual} bytes, and ${whole} with iroh`);
});
