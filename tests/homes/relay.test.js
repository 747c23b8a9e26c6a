// Invites from anywhere, between homes. matrix.js tries every pairing.
import assert from "node:assert/strict";
import test from "node:test";
import { sleep } from "../browser/support/waiting.js";
import { Internet, RELAY } from "./support/internet.js";
import { host, pair } from "./support/pairing.js";
import { Window } from "./support/window.js";

/** @param {Awaited<ReturnType<typeof pair>>} paired @param {string} path */
async function assertFinishes({ reports }, path) {
  const [hosts, guests] = await reports();
  assert.deepEqual([guests.final_hash, guests.desyncs, guests.reconnects, guests.path], [hosts.final_hash, 0, 0, path]);
  assert.ok(guests.final_tick >= 120);
  return guests;
}

test("a host who can be reached is dialled directly, and one with no UDP through the relay", async (t) => {
  const open = await pair(t, "open", "symmetric", "--bot --ticks 120");
  await assertFinishes(open, "direct");
  assert.doesNotMatch(open.guest.log, /now relayed/);
  const blocked = await pair(t, "UDP blocked", "symmetric", "--bot --ticks 120");
  await assertFinishes(blocked, "relayed");
  assert.match(blocked.host.log, /third party/);
  assert.match(blocked.guest.log, /third party/);
});

test("a hole is punched, and when that path dies the run goes on through the relay with no input late", async (t) => {
  const paired = await pair(t, "double NAT", "port-restricted", "--bot --ticks 600");
  await paired.guest.prints(/now direct/);
  await sleep(2000);
  paired.guestHome.edge.run("nft insert rule ip home through ip protocol udp drop");
  assert.equal((await assertFinishes(paired, "relayed")).late_inputs, 0);
  const verified = paired.internet.sandbox.start("wingmate-replay verify --json guest/replays");
  assert.deepEqual([await verified.exit, JSON.parse(verified.output).drop_outs], [0, 0]);
});

test("a relay that is down, refuses or can't be trusted is explained, and the host's own network still plays", async (t) => {
  const internet = await Internet.make(t);
  const { edge, computer } = await internet.home("port-restricted");
  /** @param {RegExp} fault */
  const hostsDespite = async (fault) => {
    const { program, invite } = await host(internet, computer, `--relay ${RELAY} --bot --ticks 30`);
    await program.prints(fault);
    const guest = edge.start(`wingmate join ${invite} --bot`, { WINGMATE_DATA_DIR: "guest" });
    assert.deepEqual([await guest.exit, await program.exit], [0, 0], guest.log);
  };
  await hostsDespite(/the relay 198.18.1.2 can't be reached \(Connection refused/);
  await internet.startRelay(internet.relayMachine, 'access = { shared_token = ["unknown"] }');
  await hostsDespite(/the relay 198.18.1.2 refuses us/);
  internet.trust.SSL_CERT_FILE = "/dev/null";
  await hostsDespite(/the relay 198.18.1.2 can't be trusted/);
});

test("a relayed guest who is removed stays out, and is told when the host or the relay has gone", async (t) => {
  const internet = await Internet.make(t);
  const relay = await internet.startRelay(internet.relayMachine);
  const [hosts, guests] = [await internet.home("symmetric"), await internet.home("symmetric")];
  const window = await Window.open(hosts.computer, `wingmate host swarm --name Ana --relay ${RELAY}`, internet.trust);
  const [invite] = await window.program.prints(/^wingmate:\S+$/m);
  /** @param {string} name */
  const join = (name) => guests.computer.start(`wingmate join ${invite} --name ${name}`, { ...internet.trust, WINGMATE_DATA_DIR: name });
  /** @param {ReturnType<typeof join>} guest @param {RegExp} why */
  const assertEnds = async (guest, why) => assert.ok((await guest.exit) === 1 && why.test(guest.log), `${await guest.exit} ${guest.process.signalCode}: ${guest.log}`);

  const ben = join("ben");
  await window.program.prints(/joined name="ben"/);
  const cy = join("cy");
  await window.program.prints(/joined name="cy"/);
  await window.press("Up Up Up Up Return", "Lock or remove");
  await window.press("Down Return", "Remove ben?");
  await window.press("Down Return", "Swarm (Lobby)");
  await assertEnds(ben, /removed you/);
  await assertEnds(join("dee"), /invite was changed/);
  assert.equal(cy.process.exitCode, null);

  await window.press("Escape Escape");
  await assertEnds(cy, /the host has left/);
  await assertEnds(join("ben"), /the host doesn't answer through the relay/);
  relay.process.kill();
  await assertEnds(join("ben"), /the relay 198.18.1.2 can't be reached/);
});
