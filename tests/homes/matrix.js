// Every pairing of homes, and what iroh's direct path costs beside quinn's. It exits 1 if a goal is missed.
import { mkdirSync, writeFileSync } from "node:fs";
import { Sandbox } from "../browser/support/programs.js";
import { atMost, scoped } from "../browser/support/by_hand.js";
import { sleep } from "../browser/support/waiting.js";
import { KINDS, canBeDirect } from "./support/internet.js";
import { pair } from "./support/pairing.js";

const SECONDS_COUNTED = 60; // iroh looks for a better path this often.

console.log(`| Host \\ guest | ${KINDS.join(" | ")} |\n|---${"|---".repeat(KINDS.length)}|`);
let [slowest, unpunched, diverged] = [0, 0, 0];
for (const hostKind of KINDS) {
  const cells = /** @type {string[]} */ ([]);
  for (const guestKind of KINDS) {
    await scoped(async (scope) => {
      const { seconds, reports } = await pair(scope, hostKind, guestKind, "--bot --ticks 240");
      const [host, guest] = await reports();
      slowest = Math.max(slowest, seconds);
      unpunched += Number(canBeDirect(hostKind, guestKind) && guest.path !== "direct");
      diverged += Number(guest.final_tick !== 240 || guest.final_hash !== host.final_hash);
      cells.push(`${seconds.toFixed(1)} s, ${guest.path}`);
    });
  }
  console.log(`| ${hostKind} | ${cells.join(" | ")} |`);
}
console.log(`\nSlowest to fly: ${slowest.toFixed(2)} s (goal ${atMost(slowest, 3)})`);
console.log(`Relayed, though they could be direct: ${unpunched} (goal ${atMost(unpunched, 0)})`);
console.log(`Not on the same hash: ${diverged} (goal ${atMost(diverged, 0)})`);

// Nobody touches the keys, which leaves the transport its largest share of the bytes.
const rates = /** @type {number[]} */ ([]);
await scoped(async (scope) => {
  const game = new Sandbox(scope).path("quiet");
  mkdirSync(game);
  writeFileSync(`${game}/pack.toml`, 'format = 1\nname = "quiet"\nplay = "quiet"\nstages.quiet.steps = { wait = "999s" }');
  const ticks = 60 * (SECONDS_COUNTED + 12);
  /** @param {import("./support/internet.js").Kind} hostKind */
  const rate = async (hostKind) => {
    const { guestHome, reports } = await pair(scope, hostKind, "port-restricted", `--ticks ${ticks}`, game);
    const before = await sleep(10_000).then(() => guestHome.edge.bytes());
    const after = await sleep(1000 * SECONDS_COUNTED).then(() => guestHome.edge.bytes());
    const [, guest] = await reports();
    return guest.path === "direct" && guest.final_tick === ticks ? (after - before) / SECONDS_COUNTED : NaN;
  };
  rates.push(...(await Promise.all([rate("open"), rate("port-restricted")])));
});
const [quinn, iroh] = rates.map((rate) => (rate / 1000).toFixed(2));
const ratio = rates[1] / rates[0];
console.log(`A guest's bytes, both ways: iroh ${iroh} kB/s, quinn ${quinn}; ${ratio.toFixed(2)} times (goal ${atMost(ratio, 1.3)})`);
