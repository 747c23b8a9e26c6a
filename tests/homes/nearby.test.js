// Finding a game on one's own network, which is one cable here.
import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import test from "node:test";
import { Sandbox } from "../browser/support/programs.js";
import { eventually, sleep } from "../browser/support/waiting.js";
import { Machine } from "./support/machine.js";
import { Window } from "./support/window.js";

test("a game appears under Join once its host allows it, the host lets the guest in, and no secret is announced", async (t) => {
  const sandbox = new Sandbox(t);
  const [here, there] = [Machine.here(sandbox), await Machine.make(sandbox)];
  here.serve(there, "192.168.0");
  const listener = createSocket({ type: "udp4", reuseAddr: true }).bind(5353);
  t.after(() => listener.close());
  await once(listener, "listening");
  listener.addMembership("224.0.0.251", "192.168.0.1");
  let heard = Buffer.alloc(0);
  listener.on("message", (bytes, { address }) => (heard = address === "192.168.0.2" ? Buffer.concat([heard, bytes]) : heard));

  const host = await Window.open(there, "wingmate host swarm --name Ana", { WINGMATE_NO_DISCOVERY: "" });
  const guest = await Window.open(here, "wingmate", { WINGMATE_NO_DISCOVERY: "", WINGMATE_DATA_DIR: "guest" });
  await guest.press("Down Down Down Return", "Join online");
  await sleep(1500);
  assert.equal(heard.length, 0);

  await host.shows("Swarm (Lobby)");
  await host.press("Up Up Up Return", "Invite friends");
  await host.press("Down Down Down Return");
  await eventually("an announcement", () => heard.includes("host=Ana"));
  await sleep(1500);
  await guest.press("Up Return", "Connecting");
  await host.shows("Let them in?");
  await host.press("Down Return", "Swarm (Lobby)");
  await guest.shows("Your name");

  const [, secret] = await host.program.prints(/^wingmate:.*\/(\w+)#/m);
  assert.ok(!heard.includes(secret) && !heard.includes(Buffer.from(secret, "hex")));
});
