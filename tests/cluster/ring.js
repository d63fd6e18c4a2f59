// Three worlds, each with two nodes, that pass their travellers round for as long as they are let.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { FaultyProxy } from "../program/proxy.js";
import { until } from "../program/support.js";
import { addressOn, isReady, network } from "./support.js";

export const worlds = ["a", "b", "c"];
export const travellers = Array.from({ length: 200 }, (_, index) => `t${index + 1}`);

const files = {
  "Mod/Server/Entity/Stats/Counter.json": { InitialValue: 0, Max: 1_000_000 },
  "a.tick": `spawn t --count ${travellers.length}`,
};

/** One process after another in the same place. Each reaches the database through this place's own proxy. */
class Post {
  /** What the earlier processes have said. */
  #past = "";

  constructor(net, world, proxy) {
    Object.assign(this, { net, world, proxy });
  }

  async start() {
    // A node does not start while the database is down.
    do {
      this.#past += this.node?.output ?? "";
      this.node = await this.net.node(
        this.world,
        "--db",
        addressOn(this.proxy.port),
        "--pack",
        "Mod",
        "--save-every",
        "2",
        "--sight",
        "300",
      );
    } while (!this.node.url && (await sleep(300, true)));
  }

  get output() {
    return this.#past + this.node.output;
  }
}

/** An admin's connection. `ask` throws once it is closed, or has had no answer for 3 s. */
async function openConsole(node, secret) {
  const socket = new WebSocket(`ws://127.0.0.1:${node.port}/ws`, { handshakeTimeout: 2000 });
  const link = { socket, names: [] };
  socket
    .on("error", () => {})
    .on("message", (data, binary) => {
      const message = binary ? {} : JSON.parse(data);
      if (message.type === "list") link.names = message.names.filter((name) => /^t\d/.test(name));
      if (message.type === "reply") socket.emit("reply", message);
    });
  await once(socket, "open");
  socket.send(JSON.stringify({ token: node.token, secret, ownSecret: "yes", look: "" }));
  link.ask = async (command) => {
    socket.send(JSON.stringify({ command }));
    // It stays below the limit of 60 messages a second.
    const [[reply]] = await Promise.all([once(socket, "reply", { signal: AbortSignal.timeout(3000) }), sleep(20)]);
    return reply;
  };
  return link;
}

export class Ring {
  /** The counter that each traveller had when it was first seen after a move. It must never be seen with less. */
  floors = new Map(travellers.map((name) => [name, { world: "a", counter: 0 }]));
  complaints = [];
  /** The worlds from which nobody is sent on for now. */
  paused = new Set();
  #isRunning = true;

  static async start(t) {
    const ring = new Ring();
    ring.net = await network(t, files);
    ring.posts = [];
    for (const world of [...worlds, ...worlds]) {
      const post = new Post(ring.net, world, await FaultyProxy.start(t, ring.net.database.port));
      await post.start();
      ring.posts.push(post);
    }
    t.after(() => ring.stop());
    ring.drivers = worlds.flatMap((world) => [0, 1].map((half) => ring.#drive(world, half)));
    return ring;
  }

  /** Waits until that world has one. */
  async owner(world) {
    let found;
    await until(async () => {
      const posts = this.posts.filter((post) => post.world === world && post.node.url);
      const ready = await Promise.all(posts.map(({ node }) => isReady(node)));
      return (found = posts[ready.indexOf(true)]) || !this.#isRunning;
    });
    return found;
  }

  async #passOn(link, world, name) {
    const printed = await link.ask(`print ${name}.Counter`);
    if (printed.refused) return;
    const [counter, floor] = [Number(printed.lines[0].split(" = ")[1]), this.floors.get(name)];
    if (counter < floor.counter)
      this.complaints.push(
        `${name} is in ${world} with ${counter}, after it came to ${floor.world} with ${floor.counter}`,
      );
    else if (floor.world !== world) this.floors.set(name, { world, counter });

    if ((await link.ask(`stat add ${name} Counter 1`)).refused) return;
    await link.ask(`travel ${name} ${worlds[(worlds.indexOf(world) + 1) % worlds.length]}`);
  }

  async #driveOwner(world, half, secret) {
    const link = await openConsole((await this.owner(world)).node, secret);
    try {
      for (let turn = 0; this.#isRunning && link.socket.readyState === WebSocket.OPEN; ++turn) {
        const mine = link.names.filter((name) => Number(name.slice(1)) % 2 === half);
        if (mine.length > 0 && !this.paused.has(world)) await this.#passOn(link, world, mine[(turn * 7) % mine.length]);
        else await sleep(50);
      }
    } finally {
      link.socket.terminate();
    }
  }

  /** Two of these share a world's travellers, and follow it from owner to owner. */
  async #drive(world, half) {
    const secret = randomBytes(16).toString("hex");
    while (this.#isRunning) await this.#driveOwner(world, half, secret).catch(() => sleep(100));
  }

  async stop() {
    this.#isRunning = false;
    await Promise.all(this.drivers);
  }

  /** Lets every move end, and stops all nodes cleanly. Returns the entities of the last checkpoints. */
  async settle() {
    const owners = await Promise.all(worlds.map((world) => this.owner(world)));
    await this.stop();
    for (const { node } of this.posts.filter((post) => !owners.includes(post)))
      assert.equal(await node.stop("SIGTERM"), 0);
    for (const { node } of owners) await until(async () => (await node.metric("unconfirmed_moves")) === 0);
    // Even without a notification, a world looks for arrivals each second.
    await sleep(2500);
    for (const { node } of owners) assert.equal(await node.stop("SIGTERM"), 0);
    const inWorld = async (world) => (await this.net.inspect(world)).entities.map((entity) => ({ ...entity, world }));
    return (await Promise.all(worlds.map(inWorld))).flat();
  }
}
