// Chromium, Firefox and the desktop game play each game in turn at 150 ms and 5% loss, until the time is
// up. All three and the replay must end each run on the server's hash. Usage: soak.js [MINUTES]
import assert from "node:assert/strict";
import { Tab, launch } from "./support/browsers.js";
import { scoped } from "./support/by_hand.js";
import { serveBehind } from "./support/lines.js";
import { Sandbox, withQuery } from "./support/programs.js";

const GAMES = ["asteroids", "barrage", "outpost", "sortie", "swarm"];
const TICKS_A_MINUTE = 3600;
const ticksWanted = Number(process.argv[2] ?? 60) * TICKS_A_MINUTE;
/** Two browsers and no GPU may have to share two cores. */
const viewport = { width: 480, height: 270 };

await scoped(async (scope) => {
  const browsers = [await launch(scope, "chromium"), await launch(scope, "firefox")];
  let played = 0;
  for (let run = 0; played < ticksWanted || run < GAMES.length; run++) {
    await scoped(async (scope) => {
      const [sandbox, game] = [new Sandbox(scope), GAMES[run % GAMES.length]];
      const most = Math.ceil(run < GAMES.length ? ticksWanted / GAMES.length : ticksWanted - played);
      const server = await serveBehind(scope, sandbox, { roundTripMillis: 150, loss: 0.05 }, `--game ${game} --players 3 --ticks ${most}`);
      const tabs = await Promise.all(browsers.map((browser) => Tab.open(browser, withQuery(server.link, "bot"), { viewport })));
      const desktop = sandbox.start("wingmate join --bot --report desktop.json", server.link);
      const reports = await Promise.all(tabs.map((tab) => tab.report(most / 30 + 60)));
      assert.equal(await desktop.exit, 0, desktop.log);
      reports.push(sandbox.json("desktop.json"));

      const result = JSON.parse((await server.program.prints(/^{.*}$/m))[0]);
      const each = (/** @type {string} */ key) => reports.map((report) => report[key]);
      const counts = ["desyncs", "reconnects", "late_inputs"].map((key) => `${key} ${each(key)}`).join("; ");
      const loss = (100 * server.line.lost) / (server.line.lost + server.line.carried);
      console.log(`${game}: ${result.final_tick} ticks, ${result.ending ?? "stopped"}, ${result.final_hash}; ${counts}; ${loss.toFixed(1)}% lost`);
      assert.deepEqual([each("final_hash"), each("desyncs")], [reports.map(() => result.final_hash), [0, 0, 0]]);
      assert.equal(await sandbox.start("wingmate-replay verify", result.replay).exit, 0);
      played += result.final_tick;
      await Promise.all(tabs.map((tab) => tab.page.close()));
    });
  }
  console.log(`${(played / TICKS_A_MINUTE).toFixed(1)} minutes were played, with no desync.`);
});
