// A network namespace, standing for one machine. It ends with the test.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { networkInterfaces } from "node:os";

/** @typedef {import("../../browser/support/programs.js").Sandbox} Sandbox */

if (Object.values(networkInterfaces()).flat().some((it) => !it?.internal)) {
  throw new Error("This needs a network namespace of its own: run scripts/test-homes.");
}

export class Machine {
  /** @param {Sandbox} sandbox @param {number} pid Of a process in it. */
  constructor(sandbox, pid) {
    this.sandbox = sandbox;
    /** @type {number | undefined} */
    this.pid = pid;
    this.run("ip link set lo up");
  }

  /** @param {Sandbox} sandbox */
  static async make(sandbox) {
    const holder = sandbox.start("unshare --net sh -c", "echo ready; exec sleep 900");
    await holder.prints(/ready/);
    return new Machine(sandbox, Number(holder.process.pid));
  }

  /** The one that the test itself is on, and any browser that it drives. @param {Sandbox} sandbox */
  static here(sandbox) {
    return new Machine(sandbox, process.pid);
  }

  /** @param {string} script */
  run(script) {
    return execFileSync("nsenter", [`--target=${this.pid}`, "--net", "sh", "-ec", script], { encoding: "utf8" });
  }

  /** @param {string} line @param {NodeJS.ProcessEnv} [env] */
  start(line, env) {
    return this.sandbox.startUnder(["nsenter", `--target=${this.pid}`, "--net"], line, env);
  }

  /** A cable from its `lan`, at `subnet`.1, to the other's `wan`, at `subnet`.2. @param {Machine} other @param {string} subnet */
  serve(other, subnet) {
    this.run(`ip link add lan type veth peer wan netns ${other.pid}; ip address add ${subnet}.1/24 dev lan; ip link set lan up`);
    other.run(`ip address add ${subnet}.2/24 dev wan; ip link set wan up; ip route add default via ${subnet}.1`);
  }

  /** All that has passed its `wan`, either way. */
  bytes() {
    const counts = readFileSync(`/proc/${this.pid}/net/dev`, "utf8").match(/wan:(.*)/)?.[1].trim().split(/\s+/) ?? [];
    return Number(counts[0]) + Number(counts[8]);
  }
}
