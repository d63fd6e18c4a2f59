// The page's WebSocket: signing in, coming back, and latency on purpose.

/**
 * @typedef {{type: "welcome", name: string, secret: string, admin: boolean}
 *   | {type: "names", names: Record<string, string>}
 *   | {type: "reply", id: string, refused: boolean, lines: string[]}} Message
 */

export class Connection {
  /** Added to each round trip, in milliseconds. */
  latency = 0;
  /** @type {WebSocket | undefined} */
  #socket;
  /** Delays are chained, so that messages keep their order when the latency changes. */
  #queues = { in: Promise.resolve(), out: Promise.resolve() };

  /** @param {{packets: (bytes: Uint8Array) => void, message: (message: Message) => void, lost: (reason: string, retrying: boolean) => void}} on */
  constructor(on) {
    this.on = on;
    this.token = new URLSearchParams(location.hash.slice(1)).get("token") ?? undefined;
    this.wasWelcome = false;
    this.#open();
  }

  /**
   * @param {"in" | "out"} direction
   * @param {() => void} act
   */
  #delay(direction, act) {
    const due = this.latency && new Promise((resolve) => setTimeout(resolve, this.latency / 2));
    this.#queues[direction] = Promise.all([this.#queues[direction], due]).then(act).catch(reportError);
  }

  #open() {
    const socket = (this.#socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws")));
    socket.binaryType = "arraybuffer";
    socket.onopen = () =>
      socket.send(JSON.stringify({ token: this.token, secret: sessionStorage.getItem("secret"), zstd: "stored" }));
    socket.onmessage = ({ data }) =>
      this.#delay("in", () =>
        typeof data === "string" ? this.#receive(JSON.parse(data)) : this.on.packets(new Uint8Array(data)),
      );
    socket.onclose = ({ reason }) =>
      this.#delay("in", () => {
        // A server that has started again has a new token, and the player can go on without one.
        const tokenExpired = reason === "wrong token" && this.wasWelcome;
        if (tokenExpired) this.token = undefined;
        const retrying = tokenExpired || !["wrong token", "signed in elsewhere"].includes(reason);
        this.on.lost(reason, retrying);
        if (retrying) setTimeout(() => this.#open(), 500 + 1000 * Math.random());
      });
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "welcome") sessionStorage.setItem("secret", message.secret);
    this.wasWelcome = true;
    this.on.message(message);
  }

  /** @param {string | ArrayBuffer} data */
  send(data) {
    const socket = this.#socket;
    if (socket?.readyState === WebSocket.OPEN)
      this.#delay("out", () => socket.readyState === WebSocket.OPEN && socket.send(data));
  }
}
