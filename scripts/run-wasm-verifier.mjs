// Runs crates/replay/examples/bare_verifier.rs under Node: node run-wasm-verifier.mjs MODULE < REPLAY
import { readFileSync } from "node:fs";

const LABEL = "wingmate i/o buf";
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const exports = /** @type {{ memory: WebAssembly.Memory, main(argc: number, argv: number): number }} */ (instance.exports);
// Asked for afresh each time, since memory that grows is a new buffer.
const memory = () => Buffer.from(exports.memory.buffer);

const label = memory().indexOf(LABEL);
if (label < 0) throw new Error("the module has no I/O buffer");
const [capacity, length, bytes] = [0, 4, 8].map((offset) => label + LABEL.length + offset);

const replay = readFileSync(0);
if (replay.length > memory().readUInt32LE(capacity)) throw new Error("the replay doesn't fit the I/O buffer");
memory().writeUInt32LE(replay.length, length);
replay.copy(memory(), bytes);
exports.main(0, 0);
console.log(memory().toString("utf8", bytes, bytes + memory().readUInt32LE(length)));
