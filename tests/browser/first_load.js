// From opening a link to flying, with a cold cache, over HTTPS at 20 Mbit/s and 100 ms.
// It must be run in a new network namespace.
import { join } from "node:path";
import { Tab, launch } from "./support/browsers.js";
import { atMost, median, scoped } from "./support/by_hand.js";
import { Sandbox } from "./support/programs.js";
import { eventually } from "./support/waiting.js";

const ROUNDS = 5;

/** In the page: when it has drawn the run, and what it had downloaded by then. */
function noteFlying() {
  const watch = () => {
    if (document.title !== "Wingmate: Outpost") {
      requestAnimationFrame(watch);
      return;
    }
    const fetched = /** @type {PerformanceResourceTiming[]} */ (performance.getEntries());
    const bytes = fetched.reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0);
    requestAnimationFrame(() => console.log(`flying ${performance.now()} ${bytes}`));
  };
  watch();
}

await scoped(async (scope) => {
  const sandbox = new Sandbox(scope);
  await sandbox.start("python3", join(import.meta.dirname, "support/slow_line.py"), "20", "100").prints(/ready/);
  const certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test";
  await sandbox.start(`${certify} -keyout key.pem -out chain.pem`).exit;

  console.log("\n| Browser | To flying: median, and worst | Goal | Downloaded | Goal |\n|---|---|---|---|---|");
  for (const name of /** @type {const} */ (["chromium", "firefox"])) {
    const [seconds, megabytes] = /** @type {number[][]} */ ([[], []]);
    for (let round = 0; round < ROUNDS; round++) {
      await scoped(async (scope) => {
        const own = new Sandbox(scope);
        const https = `--web-certificate ${sandbox.path("chain.pem")} --web-key ${sandbox.path("key.pem")}`;
        const addresses = "--bind 10.9.0.1:0 --web 10.9.0.1:0 --public-address 10.9.0.2";
        // Outpost has the most art to prepare.
        const server = await own.serve(`${addresses} ${https} --game outpost --players 1`);
        own.start("wingmate join --bot", server.invite);
        await eventually("the run", () => server.program.log.includes("starts"));
        const browser = await launch(scope, name, { acceptInsecureCerts: true });
        const tab = await Tab.open(browser, server.link, { viewport: { width: 1280, height: 720 }, before: noteFlying });
        const [millis, bytes] = (await tab.logs(/^flying/)).split(" ").slice(1).map(Number);
        seconds.push(millis / 1000);
        megabytes.push(bytes / 1e6);
      });
    }
    const [worst, most] = [Math.max(...seconds), Math.max(...megabytes)];
    const cells = [name, `${median(seconds).toFixed(2)} s, ${worst.toFixed(2)} s`, atMost(worst, 5), `${most.toFixed(2)} MB`, atMost(most, 3)];
    console.log(`| ${cells.join(" | ")} |`);
  }
});
