// A browser joins a host at home.
import assert from "node:assert/strict";
import test from "node:test";
import { Tab, launch } from "../browser/support/browsers.js";
import { withQuery } from "../browser/support/programs.js";
import { Internet, RELAY } from "./support/internet.js";
import { Machine } from "./support/machine.js";
import { host } from "./support/pairing.js";

test("a browser joins a host behind a symmetric NAT, and loads iroh only once its player has agreed", async (t) => {
  const internet = await Internet.make(t);
  await internet.startRelay(internet.relayMachine);
  const { computer } = await internet.home("symmetric");
  await internet.home("port-restricted", Machine.here(internet.sandbox));
  const { site } = await internet.sandbox.serve();
  const { program } = await host(internet, computer, `--relay ${RELAY} --web-url ${site} --bot --ticks 420`);
  const [link] = await program.prints(/^http\S+$/m);
  const browser = await launch(t, "chromium", { args: ["--ignore-certificate-errors"] });

  const watcher = await Tab.open(await browser.createBrowserContext(), withQuery(link, "watch"));
  await watcher.shows("Join online");
  assert.ok(!watcher.requests.some((url) => url.includes("relay")));
  await watcher.press("ArrowDown Enter");
  await watcher.givesName("Cy");
  await watcher.shows("Barrage (Lobby)");
  await watcher.page.reload();
  await watcher.shows("Barrage (Lobby)");
  await watcher.page.close();

  const tab = await Tab.open(browser, withQuery(link, "bot"));
  const report = await tab.report(60);
  assert.equal(await program.exit, 0, program.log);
  assert.deepEqual([report.final_tick, report.final_hash, report.path], [420, internet.sandbox.json("host.json").final_hash, "relayed"]);
  assert.deepEqual(tab.console.filter((line) => /Content.Security.Policy|uncaught/.test(line)), []);
});
