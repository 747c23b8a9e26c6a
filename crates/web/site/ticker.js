// Wakes the page while it gets no frames, as often as a client sends its inputs.
setInterval(() => postMessage(null), 16);
