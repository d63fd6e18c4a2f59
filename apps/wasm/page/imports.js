// What exports.cpp calls. Emscripten copies this function's text into the engine; the page's worker gives it `host`.
addToLibrary({
  /** @type {(done: number, total: number) => unknown} */
  host_progress: (done, total) => Module["host"].progress(done, total),
});
