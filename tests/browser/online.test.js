// Playing with others, from a link.
import assert from "node:assert/strict";
import test from "node:test";
import { readFileSync, writeFileSync } from "node:fs";
import { Tab, launch } from "./support/browsers.js";
import { serveBehind } from "./support/lines.js";
import { SITE, Sandbox, withQuery } from "./support/programs.js";
import { eventually } from "./support/waiting.js";

test("a browser, a watcher and the desktop game end a pack that they were sent on one hash", async (t) => {
  const [sandbox, browser] = [new Sandbox(t), await launch(t)];
  assert.equal(await sandbox.start("wingmate-pack new comets").exit, 0);
  const conditions = { roundTripMillis: 150, loss: 0.05 };
  const server = await serveBehind(t, sandbox, conditions, "--game comets --players 2 --ticks 480");
  const tab = await Tab.open(browser, withQuery(server.link, "bot"));
  const watcher = await Tab.open(await browser.createBrowserContext(), withQuery(server.link, "bot&watch"));
  await eventually("the watcher", async () => (await server.metric("spectators")) === 1);
  const desktop = sandbox.start("wingmate join --bot --report desktop.json", server.link);

  const reports = [await tab.report(), await watcher.report()];
  assert.equal(await desktop.exit, 0, desktop.log);
  const run = JSON.parse((await server.program.prints(/^{.*}$/m))[0]);
  for (const report of [...reports, sandbox.json("desktop.json")]) {
    assert.deepEqual([report.final_tick, report.final_hash, report.desyncs], [480, run.final_hash, 0]);
  }
  assert.ok(reports[0].pack_bytes_fetched > 0 && run.inputs > 0);
  const secret = server.invite.split(/[/#]/)[3];
  for (const url of tab.requests.map((url) => url.split("#")[0])) {
    assert.ok(url.startsWith(server.site) && !url.includes(secret), url);
  }
  assert.deepEqual(tab.console.filter((line) => /Content.Security.Policy|uncaught/.test(line)), []);
});

test("a room is opened from a server's link, and its own link is copied, pasted and talked in", async (t) => {
  const [sandbox, browser] = [new Sandbox(t), await launch(t)];
  const server = await sandbox.serve();
  await browser.defaultBrowserContext().overridePermissions(server.site, ["clipboard-read", "clipboard-sanitized-write"]);
  const owner = await Tab.open(browser, server.link);
  await owner.givesName("Ana");
  await owner.shows("Barrage (Lobby)");
  await owner.press("Escape Escape");
  await owner.shows("Join online");
  await owner.press("Enter");
  await eventually("the list", async () => /Rooms/.test(await owner.page.title()));
  await owner.press("Enter");
  await owner.shows("Open a room");
  await owner.press("Enter");
  await owner.shows("Barrage (Lobby)");
  const link = await eventually("the link", () => owner.page.evaluate(() => navigator.clipboard.readText()));
  assert.ok(link.startsWith(`${server.site}#`) && link !== server.link, link);

  const guest = await Tab.open(browser, server.site);
  await guest.shows("");
  await guest.press("ArrowDown ArrowDown Enter");
  await guest.shows("Join online");
  await guest.page.keyboard.down("Control");
  await guest.page.keyboard.press("v");
  await guest.page.keyboard.up("Control");
  await guest.frames(5);
  await guest.press("Enter");
  await guest.shows("Barrage (Lobby)"); // The browser remembers her name.
  await eventually("two in a room", async () => (await server.metric("players")) === 2);
  await eventually("the main room to close", async () => (await server.metric("rooms")) === 1, 5);

  await guest.page.keyboard.type("t<b>ahoj</b> Žofie");
  const typed = () => guest.page.evaluate(() => /** @type {HTMLInputElement} */ (document.activeElement).value);
  assert.equal(await typed(), "<b>ahoj</b> Žofie");
  await guest.press("Enter");
  assert.equal(await typed(), undefined);

  server.program.process.kill("SIGINT");
  await guest.shows("Disconnected");
  await guest.logs(/the server has been stopped/);
});

test("a link outlives its server's restart, and works from a plain static host under a sub-path", async (t) => {
  const [sandbox, browser] = [new Sandbox(t), await launch(t)];
  const host = sandbox.start("python3 -u -m http.server 0 --bind 127.0.0.1 --directory", `${SITE}/..`);
  const url = `http://127.0.0.1:${(await host.prints(/port (\d+)/))[1]}/web`;
  const first = sandbox.start(`wingmate-server --bind 127.0.0.1:0 --web-url ${url}`);
  const [link, address] = await first.prints(/^http\S+\/web\/#([\d.:]+)\S+$/m);
  first.process.kill("SIGINT");
  await first.exit;
  sandbox.start(`wingmate-server --bind ${address} --web-url ${url} --ticks 60 --players 1`);
  assert.equal((await (await Tab.open(browser, withQuery(link, "bot"))).report()).final_tick, 60);
});

test("a server that lacks the link's key is never told the secret", async (t) => {
  const [sandbox, other, browser] = [new Sandbox(t), new Sandbox(t), await launch(t)];
  const server = await sandbox.serve();
  // It would let the secret in, if it were sent.
  const stolen = readFileSync(sandbox.path("data/server.key"), "utf8").match(/^secret.*/m)?.[0];
  assert.ok(stolen, "the key file has no line for its secret");
  (await other.serve()).program.process.kill();
  const key = other.path("data/server.key");
  writeFileSync(key, readFileSync(key, "utf8").replace(/^secret.*/m, stolen));
  const impostor = await other.serve();
  const address = (/** @type {string} */ link) => link.split(/[#/]/)[4];

  const tab = await Tab.open(browser, server.link.replace(address(server.link), address(impostor.link)));
  await tab.logs(/may not have the key that this link pins/);
  assert.deepEqual([await impostor.metric("rooms"), await impostor.metric("refusals_total")], [0, 0]);
  await tab.page.goto(impostor.link);
  await tab.shows("Your name");
});
