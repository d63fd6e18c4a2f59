// `./dev load`: 100,000 entities in skirmish and 500 clients for a minute, with two more that misbehave.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { connect, folder, root, serve, until } from "./support.js";

const [clients, seconds] = [500, 60];

/** The benchmark's rates of hits, flags, spending and modifiers, on squads of ten that take turns. */
function skirmish() {
  const squads = Array.from({ length: 10_000 }, (_, index) => `squad${index}_`);
  const inTurn = (commands) =>
    Array.from({ length: 200 }, (_, turn) => [
      ...squads.filter((_, index) => (index * 37) % 200 === turn).flatMap(commands),
      "wait 1t",
    ]).flat();
  return [
    `pack "${root}/bench/pack"`,
    ...squads.map((squad) => `spawn ${squad} --count 10`),
    ...inTurn((squad) => [
      `every 100t damage ${squad} 9`,
      `every 400t flag ${squad} sprinting on`,
      `every 400t stat subtract ${squad} Mana 20`,
      `every 2000t modifier put ${squad} Health a add 20`,
    ]),
    ...inTurn((squad) => [
      `every 400t flag ${squad} sprinting off`,
      `every 400t stat subtract ${squad} Focus 20`,
      `every 2000t modifier remove ${squad} Health a`,
    ]),
    ...inTurn((squad) => [`every 1800t respawn ${squad}`]),
  ].join("\n");
}

test("the server holds its rate", async (t) => {
  const server = await serve(t, folder(t, { "s.tick": skirmish() }), "s.tick");
  const join = async (greeting) => {
    const socket = new WebSocket(`ws://127.0.0.1:${server.port}/ws`).on("error", () => {});
    t.after(() => socket.terminate());
    await once(socket, "open");
    socket.send(JSON.stringify(greeting));
    return socket;
  };
  const witness = await connect(server);
  for (let count = 1; count < clients; ++count) await join({});
  await until(async () => (await server.metric("clients")) === clients);
  (await join({ zstd: "stored", token: server.token })).pause();
  await sleep(3000);

  const read = () => Promise.all(["tick_seconds_count", "sent_bytes_total", "skipped_ticks_total"].map(server.metric));
  const [before, start] = [await read(), performance.now()];
  while (performance.now() - start < seconds * 1000) {
    (await join({})).send(randomBytes(2000));
    await sleep(500);
  }
  const [ticks, bytes, skipped] = (await read()).map((value, index) => value - before[index]);
  const elapsed = (performance.now() - start) / 1000;
  const milliseconds = async (quantile) =>
    (1000 * (await server.metric(`tick_seconds{quantile="${quantile}"}`))).toFixed(1);
  console.log(`${(ticks / elapsed).toFixed(2)} ticks a second, ${skipped} skipped`);
  console.log(
    `a tick: median ${await milliseconds(0.5)} ms, 99th percentile ${await milliseconds(0.99)} ms, longest ${await milliseconds(1)} ms`,
  );
  console.log(`${Math.round(bytes / clients / elapsed)} bytes a second for each client`);
  console.log(
    /VmHWM:.*/.exec(readFileSync(`/proc/${server.child.pid}/status`, "utf8"))[0].replace("VmHWM:", "peak memory"),
  );
  assert.equal(skipped, 0);
  assert.equal(witness.replica.entities.size, 100);
  assert.ok((await server.metric("clients")) >= clients);
});
