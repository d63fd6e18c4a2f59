// Whether the page is in a world, and if not, why not. It owns the connection.
import { Connection } from "./connection.js";
import { Identity } from "./identity.js";

/**
 * @typedef {{is: "connecting" | "online" | "displaced"}
 *   | {is: "offline" | "waiting", reason: string}
 *   | {is: "elsewhere", world: string, address: string}} State
 */

export class Presence {
  identity = new Identity();
  /** @type {State} */
  state = { is: "connecting" };
  name = "";
  isAdmin = false;
  /** Stays until the user dismisses it. */
  notice = "";
  /** What a server that takes no players has said of itself. */
  whyNotReady = "";

  /** @param {Omit<import("./connection.js").Handlers, "lost"> & {left: () => void}} on */
  constructor(on) {
    this.on = on;
    this.connection = new Connection({
      greeting: () => ({
        ...on.greeting(),
        secret: this.identity.secret,
        ownSecret: "yes",
        token: this.identity.token,
      }),
      packets: on.packets,
      message: (message) => this.#receive(message),
      lost: (reason) => this.#lose(reason),
    });
    this.connection.open();
  }

  /** Whether what the page shows is current. */
  get isLive() {
    return this.state.is === "online" && !this.connection.silence;
  }

  /** @param {State} state */
  #become(state) {
    this.state = state;
    this.connection.expectsPulse = state.is === "online";
    if (state.is !== "online") this.on.left();
  }

  /** @param {import("./messages").Message} message */
  #receive(message) {
    this.whyNotReady = "";
    if (message.type === "welcome") {
      this.identity.confirm(message.secret);
      [this.name, this.isAdmin] = [message.name, message.admin];
      this.#become({ is: "online" });
    }
    if (message.type === "waiting") this.#become({ is: "waiting", reason: message.reason });
    if (message.type === "elsewhere") {
      const address = this.identity.addressAt(message.address);
      this.#become({ is: "elsewhere", world: message.world, address });
      // Whoever has just opened the admin's address wants this world, wherever their player is.
      const staysToAsk = this.identity.cameAsAdmin && this.identity.token && !this.name;
      const isHere = address.split("#")[0] === location.href.split("#")[0];
      if (address && !staysToAsk && !isHere) location.replace(address);
    }
    this.on.message(message);
  }

  /** @param {string} reason */
  #lose(reason) {
    if (reason === "signed in elsewhere") {
      this.#become({ is: "displaced" });
      return false;
    }
    if (reason === "wrong token") {
      this.identity.forgetToken();
      this.isAdmin = false;
      this.notice =
        "This server does not know the admin's token, which is new at each start. You go on as a player. " +
        "For the console, open the address that the server has printed.";
    }
    if (this.state.is !== "online" && !reason) this.#askWhyNotReady();
    // A try that fails has no reason, and the earlier one still holds.
    this.#become({ is: "offline", reason: reason || (this.state.is === "offline" ? this.state.reason : "") });
    return true;
  }

  async #askWhyNotReady() {
    const answer = await fetch("readyz", { signal: AbortSignal.timeout(3000) }).catch(() => undefined);
    const text = answer?.status === 503 ? await answer.text() : "";
    this.whyNotReady = text.startsWith("this is a standby") ? text.trim() : "";
  }

  /** @param {boolean} asAnotherPlayer */
  join(asAnotherPlayer) {
    if (asAnotherPlayer) this.identity.becomeAnotherPlayer();
    this.#become({ is: "connecting" });
    this.connection.open();
  }
}
