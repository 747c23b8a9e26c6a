// A bad line to a server, on loopback.
import { createSocket } from "node:dgram";
import { once } from "node:events";

/** @param {import("./programs.js").Scope} scope */
async function udpSocket(scope) {
  const socket = createSocket("udp4").bind(0, "127.0.0.1");
  await once(socket, "listening");
  // A program that has ended is no fault of the line's.
  socket.on("error", () => {}).unref();
  scope.after(() => socket.removeAllListeners("message"));
  return socket;
}

/**
 * Carries UDP between any clients and one server, late and with losses each way.
 * @param {import("./programs.js").Scope} scope
 * @param {{ roundTripMillis?: number, loss?: number }} conditions
 */
async function badLine(scope, { roundTripMillis = 0, loss = 0 }) {
  const front = await udpSocket(scope);
  const line = { port: front.address().port, serverPort: 0, isCut: false, carried: 0, lost: 0 };
  /** @param {() => void} deliver */
  const carry = (deliver) => {
    const isLost = line.isCut || Math.random() < loss;
    line[isLost ? "lost" : "carried"]++;
    if (!isLost) {
      setTimeout(deliver, roundTripMillis / 2);
    }
  };
  /** By the client's port. @type {Map<number, ReturnType<typeof udpSocket>>} */
  const backs = new Map();
  /** @param {number} port */
  const backFor = async (port) =>
    (await udpSocket(scope)).on("message", (bytes) => carry(() => front.send(bytes, port, "127.0.0.1")));
  front.on("message", (bytes, { port }) => {
    const back = backs.get(port) ?? backFor(port);
    backs.set(port, back);
    carry(async () => (await back).send(bytes, line.serverPort, "127.0.0.1"));
  });
  return line;
}

/**
 * A server whose invites lead through a bad line.
 * @param {import("./programs.js").Scope} scope
 * @param {import("./programs.js").Sandbox} sandbox
 * @param {Parameters<typeof badLine>[1]} conditions
 */
export async function serveBehind(scope, sandbox, conditions, flags = "") {
  const line = await badLine(scope, conditions);
  const server = await sandbox.serve(`--public-address 127.0.0.1:${line.port} ${flags}`);
  line.serverPort = Number((await server.program.prints(/listening on UDP [\d.]+:(\d+)/))[1]);
  return { ...server, line };
}
