// The desktop game in a real window, on an X server of its own, worked by its keys.
import { execFileSync } from "node:child_process";
import { eventually } from "../../browser/support/waiting.js";

export class Window {
  /** @param {import("../../browser/support/programs.js").Program} program @param {string} display */
  constructor(program, display) {
    this.program = program;
    this.display = display;
  }

  /** @param {import("./machine.js").Machine} machine @param {string} line @param {NodeJS.ProcessEnv} [env] */
  static async open(machine, line, env = {}) {
    const [number] = await machine.sandbox.start("Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset").prints(/^\d+$/m);
    const x11 = { DISPLAY: `:${number}`, SDL_VIDEODRIVER: "x11", SDL_RENDER_DRIVER: "software", SDL_AUDIODRIVER: "none" };
    const window = new Window(machine.start(`${line} --window 640x360`, { ...x11, ...env }), x11.DISPLAY);
    // SDL may make its window anew while it sets up drawing, which is before sound.
    await window.program.prints(/playing without sound/);
    window.#xdotool("search --sync --onlyvisible --name Wingmate windowfocus --sync");
    return window;
  }

  /** @param {string} line */
  #xdotool(line) {
    return execFileSync("xdotool", line.split(" "), { env: { ...process.env, DISPLAY: this.display }, encoding: "utf8", timeout: 30_000 }).trim();
  }

  /** Waits for the screen with this title. @param {string} screen */
  async shows(screen) {
    const title = () => this.#xdotool("getwindowfocus getwindowname");
    await eventually(screen, () => title() === `Wingmate: ${screen}`).catch((error) => {
      throw new Error(`${error.message}; it shows "${title()}":\n${this.program.log}`);
    });
  }

  /** @param {string} keys Split at spaces. @param {string} [screen] To wait for afterwards. */
  async press(keys, screen) {
    this.#xdotool(`key --delay 80 ${keys}`);
    await (screen && this.shows(screen));
  }
}
