// Looks are drawn as Chromium draws their files. PICTURES names another folder of them.
import assert from "node:assert/strict";
import test from "node:test";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { launch } from "./support/browsers.js";
import { TARGET } from "./support/programs.js";

const FOLDER = process.env.PICTURES ?? join(import.meta.dirname, "../samples/art");
/** Of what a blank picture would differ by. The two smooth edges differently. */
const MOST_DIFFERENCE = 0.1;

/** In the page. @param {string} ours @param {string} theirs */
async function difference(ours, theirs) {
  const images = [ours, theirs].map((url) => Object.assign(new Image(), { src: url }));
  await Promise.all(images.map((image) => image.decode()));
  const { width, height } = images[0];
  const [drawn, expected] = images.map((image) => {
    const canvas = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
    canvas.drawImage(image, 0, 0, width, height);
    const { data } = canvas.getImageData(0, 0, width, height);
    return Array.from(data, (value, at) => (at % 4 === 3 ? value : (value * data[at | 3]) / 255));
  });
  const apart = expected.reduce((sum, value, at) => sum + Math.abs(value - drawn[at]), 0);
  return apart / expected.reduce((sum, value) => sum + value, 1);
}

test("each kind of picture is drawn as Chromium draws it, with no warning", async (t) => {
  const page = await (await launch(t)).newPage();
  const font = readFileSync(join(import.meta.dirname, "../../crates/content/fonts/bold.ttf")).toString("base64");
  const face = `<style>@font-face{font-family:"DejaVu Sans Condensed";font-weight:700;src:url(data:font/ttf;base64,${font})}</style>`;
  for (const name of readdirSync(FOLDER)) {
    const path = join(FOLDER, name);
    const ours = execFileSync(join(TARGET, "debug/examples/draw_look"), [path]).toString("base64");
    const theirs = name.endsWith(".svg")
      ? `data:image/svg+xml,${encodeURIComponent(readFileSync(path, "utf8").replace(/<\/svg>\s*$/, `${face}</svg>`))}`
      : `data:image/png;base64,${readFileSync(path).toString("base64")}`;
    const share = await page.evaluate(difference, `data:image/png;base64,${ours}`, theirs);
    t.diagnostic(`${name}: ${(100 * share).toFixed(1)}%`);
    await t.test(name, () => assert.ok(share <= MOST_DIFFERENCE, `it differs by ${share}`));
  }
});
