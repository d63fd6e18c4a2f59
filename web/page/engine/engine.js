/** @typedef {import("../answers.js").Questions} Questions */
/** @typedef {import("../answers.js").Packs} Packs */
/** @typedef {{resolve(answer: never): void, reject(error: Error): void, progress?: (share: number) => void}} Waiting */

/** WebAssembly never gives memory back, so a worker that has grown past this is replaced. */
const mostIdleMemory = 2 ** 30;

/** The engine's reason for not answering. */
export class Refusal extends Error {
  /** @param {import("../../reports/data.js").Diagnostic} diagnostic */
  constructor({ file, line, code, message }) {
    super([file && line ? `${file}:${line}` : file, message].filter(Boolean).join(": "));
    this.code = code;
  }
}

export class Stopped extends Error {}

/**
 * The engine in a worker. That holds nothing but copies, so it can be thrown away at any time: to stop it, or to give
 * its memory back. The next request starts another.
 */
export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** What the worker has been given. @type {{mod?: unknown, base?: unknown}} */
  #held = {};
  /** In order of asking, which is that of answering. @type {Waiting[]} */
  #waiting = [];

  get isBusy() {
    return this.#waiting.length > 0;
  }

  #start() {
    if (this.#worker) return this.#worker;
    const worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = () =>
      this.stop(new Error("Tickwell's engine could not be loaded. Check the network, and reload."));
    return (this.#worker = worker);
  }

  /**
   * @template {keyof Questions} Name
   * @param {Name} name
   * @param {Questions[Name][0]} request
   * @param {Packs} packs
   * @param {(share: number) => void} [progress]
   * @returns {Promise<Questions[Name][1]>}
   */
  ask(name, request, { mod, base, edits }, progress) {
    const changed = { ...(mod !== this.#held.mod && { mod }), ...(base !== this.#held.base && { base }) };
    this.#start().postMessage({ packs: changed, request: { ...request, ask: name, edits } });
    // Unpacking replaces what the worker held.
    this.#held = name === "unpack" ? { mod: null, base: null } : { mod, base };
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject, progress }));
  }

  /** @param {Error} reason What those who wait are told. */
  stop(reason = new Stopped()) {
    this.#worker?.terminate();
    [this.#worker, this.#held] = [undefined, {}];
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  /** @param {{progress?: number, crash?: string, memory: number, answer: {error?: import("../../reports/data.js").Diagnostic}}} message */
  #receive({ progress, crash, memory, answer }) {
    if (progress !== undefined) return this.#waiting[0]?.progress?.(progress);
    if (crash !== undefined) return this.stop(new Error(`The engine stopped (${crash}). Your edits are kept.`));
    if (answer.error?.code === "out-of-memory")
      return this.stop(new Error("There is not enough memory for this. Your edits are kept."));
    const waiting = this.#waiting.shift();
    if (answer.error) waiting?.reject(new Refusal(answer.error));
    else waiting?.resolve(/** @type {never} */ (answer));
    if (memory > mostIdleMemory && !this.isBusy) this.stop();
  }
}

/** Checks and completes, and so is never held up by long work. */
export const checker = new Engine();
/** Runs the user's questions. */
export const runner = new Engine();
