// Renders music and effects away from the page's frames. src/audio/worker.rs has the messages.
import { SoundWorker, initSync } from "./wingmate_web.js";

/** @type {WebAssembly.Module | undefined} */
let module;
/** @type {SoundWorker | undefined} */
let worker;

/** @param {Uint8Array | [Int16Array, number] | null} clips */
function answer(clips) {
  const bulk = Array.isArray(clips) ? clips[0] : clips;
  postMessage(clips, { transfer: bulk ? [bulk.buffer] : [] });
}

onmessage = (/** @type {MessageEvent} */ { data }) => {
  if (data instanceof WebAssembly.Module) {
    module = data;
    return;
  }
  if (!worker && module) {
    initSync({ module });
    worker = new SoundWorker();
  }
  worker?.render(data[0], data[1], answer);
};
