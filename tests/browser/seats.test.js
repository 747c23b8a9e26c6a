// What a browser does to a page costs no seat.
import assert from "node:assert/strict";
import test from "node:test";
import { Tab, launch } from "./support/browsers.js";
import { serveBehind } from "./support/lines.js";
import { Sandbox } from "./support/programs.js";
import { eventually, sleep } from "./support/waiting.js";

test("a hidden tab, a lost context, a locked phone and a reload cost no seat, and leaving does", async (t) => {
  const [sandbox, browser] = [new Sandbox(t), await launch(t)];
  // Nothing in Outpost's first scene hurts a player who stands still.
  const server = await serveBehind(t, sandbox, {}, "--game outpost --players 2");
  const tab = await Tab.open(browser, server.link);
  await tab.givesName("Žofie");
  await tab.shows("Outpost (Lobby)");
  await tab.page.reload();
  await tab.shows("Outpost (Lobby)");
  assert.equal(await server.metric("players"), 1);
  sandbox.start("wingmate join --name Desk", server.link.replace(`:${server.line.port}/`, `:${server.line.serverPort}/`));
  await tab.shows("Outpost");
  const count = (/** @type {RegExp} */ pattern) => server.program.log.match(pattern)?.length ?? 0;
  const [drops, returns] = [() => count(/has dropped out/g), () => count(/has joined name="Žofie" seat=1/g)];
  const [dropsBefore, returnsBefore] = [drops(), returns()];

  const other = await browser.newPage();
  await eventually("the tab to hide", () => tab.page.evaluate(() => document.hidden));
  const heard = async () => {
    const before = await server.metric('datagrams_total{direction="received"}');
    await sleep(4000);
    return (await server.metric('datagrams_total{direction="received"}')) - before;
  };
  await sleep(2000);
  assert.ok((await heard()) > 1.5 * 4 * 30, "both go on sending 30 a second");
  await other.close();

  const picture = async () => (await tab.page.screenshot()).length;
  const whole = await picture();
  const gl = await tab.page.evaluateHandle(() => {
    const context = document.querySelector("canvas")?.getContext("webgl2");
    return /** @type {WEBGL_lose_context} */ (context?.getExtension("WEBGL_lose_context"));
  });
  await gl.evaluate((it) => it.loseContext());
  assert.match(await tab.notice(), /your seat is held/);
  await gl.evaluate((it) => it.restoreContext());
  await tab.shows("Outpost");
  await eventually("the whole picture again", async () => Math.abs((await picture()) / whole - 1) < 0.1);
  assert.equal(drops(), dropsBefore);

  // A phone that is locked stops its pages and its radio.
  const session = await tab.page.createCDPSession();
  await session.send("Page.setWebLifecycleState", { state: "frozen" });
  server.line.isCut = true;
  await eventually("the drop", () => drops() > dropsBefore);
  server.line.isCut = false;
  await session.send("Page.setWebLifecycleState", { state: "active" });
  await eventually("the return", () => returns() === returnsBefore + 1);

  await tab.page.reload();
  await tab.shows("Outpost");
  await eventually("the second return", () => returns() === returnsBefore + 2);
  assert.deepEqual([count(/seat=3/g), count(/has left/g)], [0, 0], server.program.log);

  await tab.press("Escape q");
  await server.program.prints(/has left/);
});

test("Firefox keeps its seat through a reload, frees it on leaving, and is told why it is refused", { skip: !process.env.WITH_FIREFOX }, async (t) => {
  const [sandbox, browser] = [new Sandbox(t), await launch(t, "firefox")];
  const server = await sandbox.serve();
  const tab = await Tab.open(browser, server.link);
  await tab.givesName("Ana");
  await tab.shows("Barrage (Lobby)");
  await tab.page.reload();
  await tab.shows("Barrage (Lobby)");
  assert.doesNotMatch(server.program.log, /has left|seat=2/);
  await tab.press("Escape Escape");
  await server.program.prints(/has left/, 5);
  const stranger = await Tab.open(browser, server.link.replace(/\/[0-9a-f]{32}/, `/${"0".repeat(32)}`));
  await stranger.logs(/the invite's secret is wrong/);
});

test("a closed tab's seat goes to the next one, and leaving a busy run always frees it", async (t) => {
  const [sandbox, browser] = [new Sandbox(t), await launch(t)];
  const server = await sandbox.serve("--players 1");
  sandbox.start("wingmate join --bot", server.link);
  await server.program.prints(/starts/);
  const closed = await Tab.open(browser, server.link);
  await closed.shows("Barrage");
  await closed.page.close();
  for (let visit = 1; visit <= 4; visit++) {
    const tab = await Tab.open(browser, server.link);
    await tab.shows("Barrage");
    assert.ok(![server.link, server.site].includes(await tab.page.evaluate(() => location.href)), "it shows the room's own link");
    await tab.press("Escape q");
    await eventually("the seat", () => server.program.log.match(/has left/g)?.length === visit, 5);
    assert.equal(await tab.page.evaluate(() => location.hash), "");
    await tab.page.close();
  }
  assert.doesNotMatch(server.program.log, /seat=3|refused/);
});
