// `./dev bench-cluster`: how soon a standby serves, how fast entities travel, and what a database costs a tick.
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { root, serve, until } from "../program/support.js";
import { admin, isReady, network } from "./support.js";

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const spread = (values, digits) =>
  `${median(values).toFixed(digits)} (${Math.min(...values).toFixed(digits)} to ${Math.max(...values).toFixed(digits)})`;

async function secondsFor(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Ten crowds that are hurt and drained in turn, so that they keep regenerating. */
function busyWorld(size) {
  const crowds = [..."abcdefghij"].map((letter) => `crowd_${letter}`);
  return [
    `pack "${root}/bench/pack"`,
    ...crowds.map((crowd) => `spawn ${crowd} --count ${size / 10}`),
    ...crowds.flatMap((crowd) => [
      `every 100t stat subtract ${crowd} Mana 20`,
      `every 100t stat subtract ${crowd} Focus 20`,
      `damage ${crowd} 9`,
      "wait 10t",
    ]),
  ].join("\n");
}

for (const [event, signal] of [
  ["a kill", "SIGKILL"],
  ["a freeze", "SIGSTOP"],
  ["a clean stop", "SIGTERM"],
])
  test(`the standby of 100,000 entities, after ${event}`, async (t) => {
    const net = await network(t, { "hub.tick": busyWorld(100_000) });
    const times = [];
    for (let owner = await net.node("hub"); times.length < 3;) {
      const standby = await net.node("hub");
      // The worst moment is just after a renewal.
      await until(async () => (await owner.metric("lease_seconds")) > 8.9);
      owner.child.kill(signal);
      times.push(await secondsFor(() => until(() => isReady(standby))));
      await owner.stop("SIGKILL");
      owner = standby;
    }
    t.diagnostic(`serves in ${spread(times, 2)} s`);
  });

test("moves between two worlds", async (t) => {
  const wave = 1000;
  const rates = new Map([
    [1000, []],
    [100_000, []],
  ]);
  for (let round = 0; round < 9; ++round)
    for (const [size, found] of rates)
      await t.test(`of ${size}`, async (t) => {
        const scenario = (name) =>
          `pack "${root}/bench/pack"\nspawn ${name} --count ${wave}\ndamage ${name} 9\n${size > wave ? `spawn rest --count ${size - wave}` : ""}`;
        const net = await network(t, { "east.tick": scenario("eastern"), "west.tick": scenario("western") });
        const nodes = [await net.node("east"), await net.node("west")];
        const [east, west] = [await admin(nodes[0], 1), await admin(nodes[1], 1)];
        // The database is still busy with the worlds' first checkpoints.
        await sleep(1500);
        const seconds = await secondsFor(async () => {
          await Promise.all([east.command("travel eastern west"), west.command("travel western east")]);
          for (const node of nodes)
            await until(async () => (await node.metric('moves_total{direction="in"}')) === wave);
        });
        found.push((2 * wave) / seconds);
      });
  for (const [size, found] of rates) t.diagnostic(`${size} entities each: ${spread(found, 0)} moves a second`);
});

test("the median tick of 100,000 entities", async (t) => {
  const net = await network(t, { "hub.tick": busyWorld(100_000) });
  const [alone, withDatabase] = [[], []];
  const measure = async (node) => {
    await sleep(12_000);
    const microseconds = 1e6 * (await node.metric('tick_seconds{quantile="0.5"}'));
    await node.stop("SIGTERM");
    return microseconds;
  };
  for (let round = 0; round < 5; ++round) {
    alone.push(await measure(await serve(t, net.cwd, "hub.tick", "--save", "w.save", "--save-every", "5")));
    withDatabase.push(await measure(await net.node("hub", "--save-every", "5")));
  }
  t.diagnostic(
    `${spread(alone, 0)} µs with a file, and ${spread(withDatabase, 0)} with --db: ${(median(withDatabase) / median(alone)).toFixed(2)} times`,
  );
});
