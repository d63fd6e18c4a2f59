// What the launcher and the engine's worker tell each other while the engine runs.

const slots = { areNoted: 0, received: 1, hasEnded: 2 };

export class Signals {
  /** @param {Int32Array} memory Shared between the two threads. */
  constructor(memory = new Int32Array(new SharedArrayBuffer(12))) {
    this.memory = memory;
  }

  /** Whether the engine will stop by itself, where nothing is lost. */
  get areNoted() {
    return Atomics.load(this.memory, slots.areNoted) !== 0;
  }
  set areNoted(noted) {
    Atomics.store(this.memory, slots.areNoted, Number(noted));
  }

  /** The first signal's number, or 0. */
  get received() {
    return Atomics.load(this.memory, slots.received);
  }
  set received(signal) {
    Atomics.store(this.memory, slots.received, signal);
  }

  /** Whether the worker's exit status is the engine's, and not that of a crash. */
  get hasEnded() {
    return Atomics.load(this.memory, slots.hasEnded) !== 0;
  }
  set hasEnded(ended) {
    Atomics.store(this.memory, slots.hasEnded, Number(ended));
  }

  /** @param {number} milliseconds */
  pause(milliseconds) {
    Atomics.wait(this.memory, slots.received, 0, milliseconds);
  }
}
