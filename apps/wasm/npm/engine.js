// Runs the program in its worker, on this computer's files and streams.
import { fstatSync } from "node:fs";
import { isatty } from "node:tty";
import { parentPort, workerData } from "node:worker_threads";
import createEngine from "#command";
import { Signals } from "./signals.js";
import { adaptToWindows, windowsArguments } from "./windows.js";

const signals = new Signals(workerData.signals);
const isWindows = process.platform === "win32";

/**
 * Emscripten takes every standard stream for a terminal.
 * @param {import("#command").FileSystem} files
 */
function connectStreams(files) {
  for (const fd of [0, 1, 2]) files.streams[fd].tty = isatty(fd);
  // Emscripten takes any other file to be one in which it can seek, such as /dev/stdout when that is a pipe.
  const { open } = files;
  files.open = (path, ...rest) => {
    const stream = /** @type {import("#command").Stream} */ (open(path, ...rest));
    return Object.assign(stream, { seekable: fstatSync(stream.nfd).isFile() || fstatSync(stream.nfd).isDirectory() });
  };
  const write = files.write;
  files.write = (stream, memory, offset, length, position) => {
    if (!stream.tty) return write(stream, memory, offset, length, position);
    parentPort?.postMessage({ fd: stream.fd, bytes: new Uint8Array(memory.buffer, offset, length).slice() });
    return length;
  };
}

const engine = await createEngine({
  host: {
    pause: (milliseconds) => signals.pause(milliseconds),
    notesSignals: (notes) => (signals.areNoted = Boolean(notes)),
    signal: () => signals.received,
  },
  preRun: [({ ENV }) => Object.assign(ENV, { TERM: process.env.TERM, NO_COLOR: process.env.NO_COLOR })],
  onExit: () => (signals.hasEnded = true),
});
connectStreams(engine.FS);
if (isWindows) adaptToWindows(engine.FS);
process.exitCode = engine.callMain(isWindows ? windowsArguments(workerData.args) : workerData.args);
