// Times `step`, and building a frame, in both browsers and on the desktop, by turns.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Tab, launch } from "./support/browsers.js";
import { atMost, median, scoped } from "./support/by_hand.js";
import { Sandbox, TARGET } from "./support/programs.js";

const WORKS = {
  frame: "A frame of 10,000 bullets",
  bullets: "`step`, 10,000 bullets",
  ...Object.fromEntries(["Asteroids", "Barrage", "Outpost", "Sortie", "Swarm"].map((game) => [game, `\`step\`, ${game}`])),
};
const MILLISECONDS = 250;
const ROUNDS = 5;

/** In the page, as `work/src/main.rs` does it. @param {string} url @param {string} name @param {number} length */
async function timeInPage(url, name, length) {
  const module = await import(url);
  await module.default();
  const work = module.Work.named(name);
  let time = 0;
  for (let round = 0; round < 2; round++) {
    await new Promise((done) => setTimeout(done)); // Optimised code is swapped in between tasks.
    const began = performance.now();
    let count = 0;
    while (performance.now() - began < length) {
      count += work.run();
    }
    time = (1000 * (performance.now() - began)) / count;
  }
  work.free();
  return time;
}

await scoped(async (scope) => {
  const folder = join(TARGET, "cross/timed-work");
  writeFileSync(join(folder, "index.html"), "<!doctype html>");
  const host = new Sandbox(scope).start("python3 -u -m http.server 0 --bind 127.0.0.1 --directory", folder);
  const site = `http://127.0.0.1:${(await host.prints(/port (\d+)/))[1]}/`;
  const tabs = [await Tab.open(await launch(scope, "chromium"), site), await Tab.open(await launch(scope, "firefox"), site)];

  console.log("\n| Work, in µs | Desktop | Chromium | Firefox | Ratios | Goal |\n|---|---|---|---|---|---|");
  for (const [name, title] of Object.entries(WORKS)) {
    /** @type {number[][]} */
    const times = [[], [], []];
    for (let round = 0; round < ROUNDS; round++) {
      times[0].push(Number(execFileSync(join(TARGET, "release/timed-work"), [name, `${MILLISECONDS}`])));
      for (const [index, tab] of tabs.entries()) {
        times[index + 1].push(await tab.page.evaluate(timeInPage, `${site}wingmate_timed_work.js`, name, MILLISECONDS));
      }
    }
    const [desktop, ...browsers] = times.map(median);
    const ratios = browsers.map((time) => time / desktop);
    const cells = [desktop, ...browsers].map((time) => time.toPrecision(3));
    console.log(`| ${title} | ${cells.join(" | ")} | ${ratios.map((it) => it.toFixed(2)).join(", ")} | ${atMost(Math.max(...ratios), 2)} |`);
  }
});
