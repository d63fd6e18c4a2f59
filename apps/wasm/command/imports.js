// What platform.cpp calls. Emscripten copies these functions' text into the engine; npm/engine.js gives it `host`.
addToLibrary({
  /** @param {number} milliseconds */
  host_pause: (milliseconds) => Module["host"].pause(milliseconds),
  /** @param {number} notes */
  host_notes_signals: (notes) => Module["host"].notesSignals(notes),
  host_signal: () => Module["host"].signal(),
});
