// Runs the real programs, in a folder of their own. WINGMATE_BIN says where they are.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { eventually } from "./waiting.js";

const ROOT = resolve(import.meta.dirname, "../../..");
export const TARGET = process.env.CARGO_TARGET_DIR ?? join(ROOT, "target");
export const SITE = join(TARGET, "web");
const BIN = resolve(process.env.WINGMATE_BIN ?? join(TARGET, "debug"));

/** @typedef {{ after(tidy: () => unknown): void }} Scope A test, or anything else that tidies up at its end. */

export class Program {
  output = "";
  log = "";

  /** @param {string} path @param {string[]} args @param {import("node:child_process").SpawnOptionsWithoutStdio} options */
  constructor(path, args, options) {
    this.process = spawn(path, args, options);
    this.process.stdout.on("data", (bytes) => (this.output += bytes));
    this.process.stderr.on("data", (bytes) => (this.log += bytes));
    this.exit = once(this.process, "close").then(([code]) => /** @type {number | null} */ (code));
  }

  /** @param {RegExp} pattern @param {number} [seconds] */
  async prints(pattern, seconds) {
    const find = () => {
      const found = (this.output + this.log).match(pattern);
      if (!found && this.process.exitCode !== null) {
        throw new Error(`it exited without printing ${pattern}:\n${this.log}`);
      }
      return found;
    };
    return eventually(`a line like ${pattern}`, find, seconds);
  }
}

export class Sandbox {
  folder = mkdtempSync(join(tmpdir(), "wingmate-"));
  /** @type {Program[]} */
  #programs = [];

  /** @param {Scope} scope */
  constructor(scope) {
    scope.after(async () => {
      this.#programs.forEach((program) => program.process.kill("SIGKILL"));
      await Promise.all(this.#programs.map((program) => program.exit));
      rmSync(this.folder, { recursive: true, force: true });
    });
  }

  /** @param {string} name */
  path(name) {
    return join(this.folder, name);
  }

  /** @param {string} name */
  json(name) {
    return JSON.parse(readFileSync(this.path(name), "utf8"));
  }

  /** @param {string} line Split at spaces. @param {string[]} more */
  start(line, ...more) {
    return this.#spawn([], [...line.split(" "), ...more], {});
  }

  /** @param {string[]} wrapper A command that runs it. @param {string} line @param {NodeJS.ProcessEnv} [env] */
  startUnder(wrapper, line, env = {}) {
    return this.#spawn(wrapper, line.split(" "), env);
  }

  /** @param {string[]} wrapper @param {string[]} words @param {NodeJS.ProcessEnv} own */
  #spawn(wrapper, [name, ...args], own) {
    const usual = { WINGMATE_DATA_DIR: this.path("data"), WINGMATE_NO_DISCOVERY: "1", SDL_VIDEODRIVER: "dummy", SDL_AUDIODRIVER: "dummy" };
    const [path, ...rest] = [...wrapper, name.startsWith("wingmate") ? join(BIN, name) : name, ...args];
    const program = new Program(path, rest, { cwd: this.folder, env: { ...process.env, ...usual, ...own } });
    this.#programs.push(program);
    return program;
  }

  /** A server with the site, on free ports of this machine unless `flags` say otherwise. */
  async serve(flags = "") {
    const usual = Object.entries({ "--web-dir": SITE, "--bind": "127.0.0.1:0", "--web": "127.0.0.1:0", "--metrics": "127.0.0.1:0" });
    const missing = usual.filter(([flag]) => !flags.split(" ").includes(flag)).flat();
    const program = this.start(`wingmate-server ${flags}`.trim(), ...missing);
    const [link, site] = await program.prints(/^(http\S+)#\S+$/m);
    const [invite] = await program.prints(/^wingmate:\S+$/m);
    const [, metrics] = await program.prints(/metrics are at (\S+)/);
    return {
      program,
      link,
      site,
      invite,
      /** The sum of a metric's series. @param {string} name */
      async metric(name) {
        const text = await (await fetch(metrics)).text();
        const values = [...text.matchAll(new RegExp(`^wingmate_${name.replace("{", "\\{")}(?:\\{.*})? (.+)$`, "gm"))];
        return values.reduce((sum, [, value]) => sum + Number(value), 0);
      },
    };
  }
}

/** @param {string} link @param {string} query */
export function withQuery(link, query) {
  return link.replace("#", `?${query}#`);
}
