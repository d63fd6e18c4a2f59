// The page's WebSocket: coming back, noticing silence, and latency on purpose.

/** The server sends something each second, so after this many it is taken to have stopped. */
const [stalledAfter, givenUpAfter] = [2.5, 10];

/**
 * @typedef {object} Handlers
 * @property {() => object} greeting
 * @property {(bytes: Uint8Array) => void} packets
 * @property {(message: import("./messages").Message) => void} message
 * @property {(reason: string) => boolean} lost Returns whether to try again.
 */

export class Connection {
  /** Added to each round trip, in milliseconds. */
  latency = 0;
  /** A server may have nothing to say for long, while it waits for a player. */
  expectsPulse = false;
  /** @type {WebSocket | undefined} */
  #socket;
  #lastHeard = performance.now();
  #opened = 0;
  /** Delays are chained, so that messages keep their order when the latency changes. */
  #queues = { in: Promise.resolve(), out: Promise.resolve() };

  /** @param {Handlers} on */
  constructor(on) {
    this.on = on;
    setInterval(() => this.#giveUpIfSilent(), 1000);
  }

  /** For how many seconds nothing has arrived. 0 while that is no cause for worry. */
  get silence() {
    const seconds = (performance.now() - this.#lastHeard) / 1000;
    return seconds > stalledAfter ? seconds : 0;
  }

  // A network that is cut does not close the socket, and behind a proxy another node may be serving by now.
  #giveUpIfSilent() {
    const isDue = this.#socket && (this.expectsPulse || this.#socket.readyState === WebSocket.CONNECTING);
    if (isDue && performance.now() - Math.max(this.#lastHeard, this.#opened) > givenUpAfter * 1000) this.#lose("");
  }

  /**
   * @param {"in" | "out"} direction
   * @param {() => void} act
   */
  #delay(direction, act) {
    const due = this.latency && new Promise((resolve) => setTimeout(resolve, this.latency / 2));
    this.#queues[direction] = Promise.all([this.#queues[direction], due]).then(act).catch(reportError);
  }

  #close() {
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = undefined;
  }

  /** @param {string} reason */
  #lose(reason) {
    this.#close();
    this.#delay("in", () => {
      if (this.on.lost(reason)) setTimeout(() => this.#socket || this.open(), 500 + 1000 * Math.random());
    });
  }

  open() {
    this.#close();
    this.#opened = performance.now();
    const socket = (this.#socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws")));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(JSON.stringify(this.on.greeting()));
    socket.onclose = ({ reason }) => this.#lose(reason);
    socket.onmessage = ({ data }) => {
      this.#lastHeard = performance.now();
      this.#delay("in", () =>
        typeof data === "string" ? this.on.message(JSON.parse(data)) : this.on.packets(new Uint8Array(data)),
      );
    };
  }

  /** @param {object | ArrayBuffer} data */
  send(data) {
    const [socket, message] = [this.#socket, data instanceof ArrayBuffer ? data : JSON.stringify(data)];
    if (socket?.readyState === WebSocket.OPEN)
      this.#delay("out", () => socket.readyState === WebSocket.OPEN && socket.send(message));
  }
}
