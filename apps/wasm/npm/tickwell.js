#!/usr/bin/env node
// The `tickwell` command. The engine never returns to Node's event loop, so it runs in a worker, and this thread stays
// free to hear Ctrl-C.
import { constants } from "node:os";
import { Worker } from "node:worker_threads";
import { Signals } from "./signals.js";

const signals = new Signals();
const worker = new Worker(new URL("engine.js", import.meta.url), {
  workerData: { args: process.argv.slice(2), signals: signals.memory },
  resourceLimits: { stackSizeMb: 16 },
  // Otherwise Node opens this thread's streams, and makes a pipe non-blocking under the engine's own writes.
  stdout: true,
  stderr: true,
});

/** @type {{name: NodeJS.Signals, time: number} | undefined} */
let first;

/** @param {NodeJS.Signals} name */
function endBy(name) {
  process.removeAllListeners(name);
  // Windows can send only some signals, and has no shell that would tell the difference.
  if (process.platform === "win32") process.exit(128 + constants.signals[name]);
  process.kill(process.pid, name);
}

for (const name of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]))
  process.on(name, () => {
    first ??= { name, time: Date.now() };
    const isOverdue = Date.now() - first.time >= 2000;
    if (isOverdue || !signals.areNoted) endBy(name);
    signals.received = constants.signals[first.name];
  });

// Only Node's own streams write Unicode to a console on Windows.
worker.on("message", ({ fd, bytes }) => (fd === 1 ? process.stdout : process.stderr).write(bytes));
worker.on("error", (error) => console.error(`error: ${error.message}`));
worker.on("exit", (status) => {
  if (first) endBy(first.name);
  process.exitCode = signals.hasEnded ? status : 2;
});
