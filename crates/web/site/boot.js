// Downloads the game, shows how far it has got, and starts it or says why it can't.
// It is not a module, so that it runs, and explains, in a page that was opened as a file.
"use strict";

const assets = /** @type {HTMLScriptElement} */ (document.currentScript).src;
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const message = /** @type {HTMLElement} */ (document.getElementById("message"));

/** The smallest module that has a vector: one function, of type () -> v128, that splats a 0. */
const USES_VECTORS = Uint8Array.of(
  0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b, 3, 2, 1, 0, 10, 8, 1, 6, 0, 0x41, 0, 0xfd, 0x0f, 0x0b,
);
const USE_ANOTHER = "Update it, or use a current Chrome, Edge, Firefox or Safari";

function checkBrowser() {
  if (location.protocol === "file:") {
    throw new Error("This page must come from a web server. Run wingmate-server --web, and open its link");
  } else if (typeof WebAssembly !== "object") {
    throw new Error(`This browser has no WebAssembly, or has it turned off, as Lockdown Mode does. ${USE_ANOTHER}`);
  } else if (!WebAssembly.validate(USES_VECTORS)) {
    throw new Error(`This browser's WebAssembly has no SIMD. ${USE_ANOTHER}`);
  }
}

/** @returns {Promise<WebAssembly.Module>} */
async function download() {
  const response = await fetch(new URL("wingmate_web_bg.wasm", assets));
  if (!response.ok || !response.body) {
    throw new Error(`the site answers ${response.status}`);
  }
  const counter = new TransformStream({
    /** @param {Uint8Array} chunk */
    transform(chunk, controller) {
      progress.value += chunk.length;
      message.textContent = `Loading… ${Math.floor(100 * progress.position)}%`;
      controller.enqueue(chunk);
    },
  });
  // With its type given here, it compiles as it comes, from any host.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
}

/** @type {Promise<typeof import("./wingmate_web_relay.js")> | undefined} */
let relayModule;

async function loadRelayModule() {
  const [relay, response] = await Promise.all([import("./wingmate_web_relay.js"), fetch(new URL("wingmate_web_relay_bg.wasm", assets))]);
  await relay.default({ module_or_path: await response.arrayBuffer() });
  return relay;
}

/** Only an invite to a host at home needs this code. @param {string} invite @param {Uint8Array} party */
async function openRelayLink(invite, party) {
  relayModule ??= loadRelayModule();
  return new (await relayModule).RelayLink(invite, party);
}

async function boot() {
  checkBrowser();
  const [game, module] = await Promise.all([import("./wingmate_web.js"), download()]).catch((error) => {
    throw new Error(`The game didn't load (${error.message}). Check your connection, and reload the page`);
  });
  await game.default({ module_or_path: module });
  const soundWorker = new Worker(new URL("sound-worker.js", assets), { type: "module" });
  soundWorker.postMessage(module);
  await game.start(soundWorker, new Worker(new URL("ticker.js", assets)), openRelayLink);
  document.body.className = "playing";
}

boot().catch((/** @type {Error} */ error) => {
  message.textContent = `${error.message.charAt(0).toUpperCase()}${error.message.slice(1)}.`;
  document.body.className = "notice";
});
