// A host and a guest, each in a home of their own, playing one run with the real game.
import { Internet, RELAY } from "./internet.js";

/** @typedef {import("./internet.js").Kind} Kind */

/**
 * The host waits for one guest.
 * @param {Internet} internet @param {import("./machine.js").Machine} computer @param {string} flags
 */
export async function host(internet, computer, flags, game = "barrage") {
  const program = computer.start(`wingmate host ${game} --seed 1 --players 2 --report host.json ${flags}`, internet.trust);
  const [invite] = await program.prints(/^wingmate:\S+$/m);
  return { program, invite };
}

/**
 * Returns once the guest is flying.
 * @param {import("../../browser/support/programs.js").Scope} scope @param {Kind} hostKind @param {Kind} guestKind
 * @param {string} flags For both. @param {string} [game]
 */
export async function pair(scope, hostKind, guestKind, flags, game) {
  const internet = await Internet.make(scope);
  await internet.startRelay(internet.relayMachine);
  const [hostHome, guestHome] = [await internet.home(hostKind), await internet.home(guestKind)];
  const hosted = await host(internet, hostHome.computer, `--relay ${RELAY} ${flags}`, game);
  const began = performance.now();
  const env = { ...internet.trust, WINGMATE_DATA_DIR: "guest" };
  const guest = guestHome.computer.start(`wingmate join ${hosted.invite} --report guest.json ${flags}`, env);
  await guest.prints(/flying/);
  const seconds = (performance.now() - began) / 1000;
  const reports = async () => {
    const codes = await Promise.all([hosted.program.exit, guest.exit]);
    if (codes.some(Boolean)) {
      throw new Error(`they exited with ${codes}:\n${hosted.program.log}\n${guest.log}`);
    }
    return ["host.json", "guest.json"].map((name) => internet.sandbox.json(name));
  };
  return { internet, guestHome, host: hosted.program, guest, seconds, reports };
}
