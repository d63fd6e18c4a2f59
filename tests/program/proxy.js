// A TCP proxy on loopback that a test can cut, silence and hold up.
import { once } from "node:events";
import { connect, createServer } from "node:net";

export class FaultyProxy {
  #links = new Set();
  /** Gets what a client sends, and its link. If it returns true, the link is held up from there. */
  #trap;
  #isSilent = false;

  static async start(t, target) {
    const proxy = new FaultyProxy();
    const server = createServer({ noDelay: true }, (client) => proxy.#accept(client, target)).listen(0, "127.0.0.1");
    await once(server, "listening");
    proxy.port = server.address().port;
    t.after(() => {
      server.close();
      proxy.cut();
    });
    return proxy;
  }

  #accept(client, target) {
    const server = connect({ port: target, host: "127.0.0.1", noDelay: true });
    const link = { client, server, held: this.#isSilent ? [] : undefined };
    this.#links.add(link);
    const pass = (act) => (link.held ? link.held.push(act) : act());
    client.on("data", (bytes) => {
      if (this.#trap?.(bytes, link)) link.held ??= [];
      pass(() => server.write(bytes));
    });
    server.on("data", (bytes) => (link.losesAnswer ? link.losesAnswer() : pass(() => client.write(bytes))));
    for (const [one, other] of [
      [client, server],
      [server, client],
    ])
      one
        .on("error", () => {})
        .on("close", () =>
          pass(() => {
            other.end();
            this.#links.delete(link);
          }),
        );
  }

  cut() {
    for (const { client, server } of this.#links) for (const socket of [client, server]) socket.destroy();
    this.#links.clear();
  }

  /** Nothing passes, and nobody is told, until `release`. */
  silence() {
    this.#isSilent = true;
    for (const link of this.#links) link.held ??= [];
  }

  /** Holds up each link at its first message with this text, until `release`. Resolves at the first. */
  holdAt(text) {
    return new Promise((resolve) => {
      this.#trap = (bytes) => bytes.includes(text) && (resolve(), true);
    });
  }

  release() {
    [this.#trap, this.#isSilent] = [undefined, false];
    for (const link of this.#links) {
      const held = link.held ?? [];
      link.held = undefined;
      for (const act of held) act();
    }
  }

  /** Lets the next COMMIT of a transaction that has had this text through, and cuts its link in place of the answer. */
  loseAnswerToCommit(text) {
    const marked = new Set();
    return new Promise((resolve) => {
      this.#trap = (bytes, link) => {
        if (bytes.includes(text)) marked.add(link);
        if (!marked.has(link) || !bytes.includes("COMMIT")) return false;
        this.#trap = undefined;
        link.losesAnswer = () => resolve(link.client.destroy());
        return false;
      };
    });
  }
}
