// A small internet of the test's own: a stock relay, and homes behind the kernel's real NAT.
// Any two of them are a round trip of 100 ms apart, so a relayed path takes 200.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "../../browser/support/programs.js";
import { eventually } from "../../browser/support/waiting.js";
import { Machine } from "./machine.js";

const MILLIS_TO_THE_MIDDLE = 25;
const RELAY_ADDRESS = "198.18.1.2";
export const RELAY = `https://${RELAY_ADDRESS}`;

/** Each kind's routers, from the outside in: how each translates, and what it drops. */
const HOMES = {
  open: [],
  "port-restricted": [{ ports: "persistent", drops: "" }],
  symmetric: [{ ports: "fully-random", drops: "" }],
  "double NAT": [{ ports: "persistent", drops: "" }, { ports: "persistent", drops: "" }],
  "UDP blocked": [{ ports: "persistent", drops: "ip protocol udp drop;" }],
};
/** @typedef {keyof typeof HOMES} Kind */
export const KINDS = /** @type {Kind[]} */ (Object.keys(HOMES));

/** A symmetric NAT's next port can't be guessed, so only an open machine gets through to it. @param {Kind[]} pair */
export function canBeDirect(...pair) {
  return !pair.includes("UDP blocked") && (!pair.includes("symmetric") || pair.includes("open"));
}

export class Internet {
  #lines = 0;

  /** @param {Sandbox} sandbox @param {Machine} middle */
  constructor(sandbox, middle) {
    this.sandbox = sandbox;
    this.middle = middle;
    /** With it, programs trust the relay's certificate. */
    this.trust = { SSL_CERT_FILE: sandbox.path("relay.crt") };
  }

  /** @param {import("../../browser/support/programs.js").Scope} scope */
  static async make(scope) {
    const sandbox = new Sandbox(scope);
    const internet = new Internet(sandbox, await Machine.make(sandbox));
    internet.middle.run("echo 1 >/proc/sys/net/ipv4/ip_forward");
    const request = `req -x509 -nodes -days 1 -subj /CN=relay -newkey ec -pkeyopt ec_paramgen_curve:P-256 -keyout relay.key -out relay.crt
      -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:${RELAY_ADDRESS}`;
    execFileSync("openssl", request.split(/\s+/), { cwd: sandbox.folder, stdio: "ignore" });
    return Object.assign(internet, { relayMachine: (await internet.home("open")).computer });
  }

  /** @param {Machine} machine @param {string} [access] A line of its configuration. */
  async startRelay(machine, access = "") {
    const tls = 'cert_mode = "Manual"\nmanual_cert_path = "relay.crt"\nmanual_key_path = "relay.key"';
    const top = `http_bind_addr = "0.0.0.0:80"\nenable_quic_addr_discovery = true\nenable_metrics = false\n${access}`;
    writeFileSync(this.sandbox.path("relay.toml"), `${top}\n[tls]\n${tls}\n`);
    const relay = machine.start("iroh-relay --config-path relay.toml");
    await eventually("the relay", () => machine.run("ss --listening --tcp --numeric").includes(":443"));
    return relay;
  }

  /** Its `edge` is the machine on the line. @param {Kind} kind @param {Machine} [computer] */
  async home(kind, computer) {
    const routers = await Promise.all(HOMES[kind].map(() => Machine.make(this.sandbox)));
    const machines = [...routers, computer ?? (await Machine.make(this.sandbox))];
    await this.#connect(machines[0]);
    for (const [index, { ports, drops }] of HOMES[kind].entries()) {
      routers[index].serve(machines[index + 1], index === routers.length - 1 ? `192.168.${this.#lines}` : "100.64.0");
      // What nobody has asked for is dropped before it is tracked, as a home's router does.
      routers[index].run(`echo 1 >/proc/sys/net/ipv4/ip_forward; nft 'table ip home {
        chain out { type nat hook postrouting priority srcnat; oifname wan masquerade ${ports}; }
        chain in { type filter hook input priority filter; iifname wan drop; }
        chain through { type filter hook forward priority filter; ${drops} iifname wan ct state new drop; }
      }'`);
    }
    return { edge: machines[0], computer: machines[machines.length - 1] };
  }

  /** @param {Machine} machine */
  async #connect(machine) {
    const [name, subnet] = [`line${++this.#lines}`, `198.18.${this.#lines}`];
    await this.middle.start(`python3 ${join(import.meta.dirname, "delay_line.py")} ${name} wan ${MILLIS_TO_THE_MIDDLE}`).prints(/ready/);
    this.middle.run(`ip link set wan netns ${machine.pid}; ip address add ${subnet}.1/24 dev ${name}; ip link set ${name} up`);
    machine.run(`ip address add ${subnet}.2/24 dev wan; ip link set wan up; ip route add default via ${subnet}.1`);
  }
}
