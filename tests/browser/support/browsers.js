// Drives a real Chromium or Firefox, found on PATH, as a player would.
import { execFileSync } from "node:child_process";
import puppeteer from "puppeteer-core";
import { eventually, sleep } from "./waiting.js";

/** @typedef {"chromium" | "firefox"} BrowserName */
/** @typedef {import("puppeteer-core").Viewport} Viewport */

/** Small, since there may be no GPU. @type {Viewport} */
const SMALL = { width: 960, height: 540 };
/** @type {Viewport} */
export const PHONE = { width: 390, height: 664, isMobile: true, hasTouch: true };

/** @param {string[]} names */
function find(...names) {
  return execFileSync("sh", ["-c", 'for name; do command -v "$name" && break; done', "sh", ...names], { encoding: "utf8" }).trim();
}

/**
 * Firefox has WebGL only in a window, so it needs a display.
 * @param {import("./programs.js").Scope} scope
 * @param {BrowserName} name
 * @param {import("puppeteer-core").LaunchOptions} options
 */
export async function launch(scope, name = "chromium", options = {}) {
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const softwareGl = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
  const browser = await puppeteer.launch(
    name === "firefox"
      ? { browser: "firefox", executablePath: find("firefox-esr", "firefox"), headless: false, ...options }
      : {
          executablePath: find("chromium", "chromium-browser", "google-chrome"),
          // A player's browser does slow hidden tabs down.
          ignoreDefaultArgs: ["--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding"],
          ...options,
          args: [...asRoot, ...softwareGl, "--disable-component-update", ...(options.args ?? [])],
        },
  );
  scope.after(() => browser.close());
  return browser;
}

export class Tab {
  /** Everything that the console has shown. @type {string[]} */
  console = [];
  /** Every address that the page has fetched. @type {string[]} */
  requests = [];

  /** @param {import("puppeteer-core").Page} page */
  constructor(page) {
    this.page = page;
    page.on("console", (message) => this.console.push(message.text()));
    page.on("pageerror", (error) => this.console.push(`uncaught: ${error}`));
    page.on("request", (request) => this.requests.push(request.url()));
  }

  /**
   * @param {import("puppeteer-core").Browser | import("puppeteer-core").BrowserContext} browser
   * @param {string} url
   * @param {{ viewport?: Viewport, before?: () => void }} options `before` runs in the page, ahead of its scripts.
   */
  static async open(browser, url, { viewport = SMALL, before } = {}) {
    const tab = new Tab(await browser.newPage());
    await tab.page.setViewport(viewport);
    if (before) {
      await tab.page.evaluateOnNewDocument(before);
    }
    await tab.page.goto(url);
    return tab;
  }

  /** Waits for the screen with this title, which is empty on the first. @param {string} screen @param {number} [seconds] */
  async shows(screen, seconds) {
    const wanted = screen ? `Wingmate: ${screen}` : "Wingmate";
    const title = () => this.page.evaluate(() => (document.body.className === "playing" ? document.title : ""));
    await eventually(wanted, async () => (await title()) === wanted, seconds).catch(async (error) => {
      throw new Error(`${error.message}; it shows "${await title()}":\n${this.console.join("\n")}`);
    });
    await this.frames(2); // Nothing can be pointed at until it is drawn.
  }

  /** Answers a first lobby's question. @param {string} name */
  async givesName(name) {
    await this.shows("Your name");
    await this.page.keyboard.type(name);
    await this.frames(2);
    await this.press("Enter");
  }

  /** What the page itself says, when the game can't. */
  notice() {
    return eventually("a notice", () => this.page.evaluate(() => document.querySelector(".notice #message")?.textContent));
  }

  /** @param {RegExp} pattern @param {number} [seconds] */
  logs(pattern, seconds) {
    const find = () => this.console.find((line) => pattern.test(line));
    return eventually(`a line like ${pattern}`, find, seconds).catch((error) => {
      throw new Error(`${error.message}:\n${this.console.join("\n")}`);
    });
  }

  /** What a page with `?bot` writes when its run ends. @param {number} [seconds] */
  async report(seconds) {
    return JSON.parse(await this.logs(/^{"final_tick"/, seconds));
  }

  /** @param {string} keys Split at spaces. */
  async press(keys) {
    for (const key of keys.split(" ")) {
      await this.page.keyboard.press(/** @type {import("puppeteer-core").KeyInput} */ (key));
      await sleep(60);
    }
  }

  /** @param {number} count */
  frames(count) {
    return this.page.evaluate(async (count) => {
      for (let frame = 0; frame < count && !document.hidden; frame++) {
        await new Promise(requestAnimationFrame);
      }
    }, count);
  }
}
