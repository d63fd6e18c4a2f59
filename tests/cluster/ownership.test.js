// One owner for each world, and what becomes of it when a node or the database fails.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { FaultyProxy } from "../program/proxy.js";
import { connect, freePort, tickwell, until } from "../program/support.js";
import { addressOn, admin, checkpointed, isReady, network, password, says } from "./support.js";

const hub = { "hub.tick": "spawn bob" };

// Most of their time goes into waiting for leases.
describe("a world in a database", { concurrency: 4 }, () => {
  test("has one owner, and its standby carries on after a clean stop", async (t) => {
    const net = await network(t, hub);
    const [owner, standby] = [await net.node("hub", "--advertise", "https://hub.example/"), await net.node("hub")];
    const refusal = await fetch(`${standby.url}readyz`);
    assert.deepEqual(
      [refusal.status, await refusal.text()],
      [503, "this is a standby for hub: its owner is https://hub.example/\n"],
    );
    assert.deepEqual([await isReady(owner), (await fetch(`${standby.url}healthz`)).ok], [true, true]);
    await assert.rejects(connect(standby), /503/);
    const roles = (node) => Promise.all(['role{role="owner"}', 'role{role="standby"}', "epoch"].map(node.metric));
    assert.deepEqual(
      [await roles(owner), await roles(standby)],
      [
        [1, 0, 1],
        [0, 1, 0],
      ],
    );
    const [lease, age] = [await owner.metric("lease_seconds"), await owner.metric("checkpoint_age_seconds")];
    assert.ok(lease > 0 && lease < 10 && age > 0);
    const [{ checkpointAge, ...listed }] = await net.worlds();
    assert.deepEqual(listed, { name: "hub", owner: "https://hub.example/", epoch: 1, entities: 1 });
    assert.ok(checkpointAge > 0);

    await (await admin(owner)).command("damage bob 30");
    assert.equal(await owner.stop("SIGTERM"), 0);
    assert.equal(await net.database.sql("SELECT owner = 'https://hub.example/' IS NOT TRUE FROM tickwell_worlds"), "t");
    await (await admin(standby)).sees("bob.Health", 70);
    assert.deepEqual(await roles(standby), [1, 0, 2]);
    assert.equal(await standby.stop("SIGTERM"), 0);
    assert.match(tickwell(net.cwd, "worlds", "--db", net.database.url).stdout, /hub +none +2 +3 /);
    assert.match(
      tickwell(net.cwd, "inspect", "--db", net.database.url, "--world", "hub").stdout,
      /bob \S+: a player\n {2}Health = 70/,
    );
  });

  test("is taken from an owner that is frozen with the lock, which then stands by", async (t) => {
    const net = await network(t, hub);
    const proxy = await FaultyProxy.start(t, net.database.port);
    const owner = await net.node("hub", "--db", addressOn(proxy.port), "--save-every", "0.2");
    const [standby, client] = [await net.node("hub"), await admin(owner)];
    await client.command("damage bob 30");
    await checkpointed(owner);
    await proxy.holdAt("COMMIT");
    owner.child.kill("SIGSTOP");
    await (await admin(standby)).sees("bob.Health", 70);

    owner.child.kill("SIGCONT");
    proxy.release();
    assert.equal(await client.closed, "this node has lost its lease");
    await says(owner, /standby for hub: its owner is http/);
    assert.equal(await owner.stop("SIGTERM"), 0);
    assert.deepEqual(readdirSync(net.cwd), ["hub.tick"]);
  });

  test("is freed of whoever blocks its row once the lease has ended", async (t) => {
    const net = await network(t, hub);
    await (await net.node("hub")).stop("SIGTERM");
    const blocker = net.database
      .sql("BEGIN; SELECT FROM tickwell_worlds FOR UPDATE; SELECT pg_sleep(100)")
      .catch((error) => error.stderr);
    await until(
      async () =>
        (await net.database.sql("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'")) === "1",
    );
    assert.ok(await isReady(await net.node("hub")));
    assert.match(await blocker, /terminating connection/);
  });

  test("loses no client to a short restart of the database, and nothing to a long outage", async (t) => {
    const net = await network(t, hub);
    const [owner, standby] = [await net.node("hub", "--save-every", "1000"), await net.node("hub")];
    const client = await admin(owner);
    await client.command("damage bob 30");
    await net.database.stop();
    await says(owner, /cannot renew the lease, and will try again: /);
    await net.database.start();
    await says(owner, /can renew the lease again/);
    await client.sees("bob.Health", 70);

    await net.database.stop("immediate");
    assert.equal(await client.closed, "this node has lost its lease");
    await says(owner, /cannot stand by.*cannot connect to the database/);
    await sleep(1500);
    await net.database.start();
    await (await admin(owner)).sees("bob.Health", 70);
    assert.deepEqual([await owner.metric("epoch"), await isReady(standby)], [2, false]);
    assert.ok(!owner.output.includes(password));
  });

  test("stays with the node that has it in memory while checkpoints are refused, and they do not pile up", async (t) => {
    const net = await network(t, hub);
    const [owner, standby] = [await net.node("hub", "--save-every", "1000"), await net.node("hub")];
    const client = await admin(owner);
    await client.command("damage bob 30");
    await net.database.sql("ALTER TABLE tickwell_checkpoints ADD CONSTRAINT no_more CHECK (false) NOT VALID");
    await net.database.stop();
    await client.closed;
    await net.database.start();
    await until(async () => (await net.worlds())[0].epoch >= 4);
    assert.ok(Number(await net.database.sql("SELECT count(*) FROM tickwell_chunks")) <= 2);
    await net.database.sql("ALTER TABLE tickwell_checkpoints DROP CONSTRAINT no_more");
    await (await admin(owner)).sees("bob.Health", 70);
    assert.equal(await isReady(standby), false);
  });

  test("goes to a file if it must stop without the database, and is taken up from there", async (t) => {
    const net = await network(t, hub);
    const first = await net.node("hub", "--save-every", "1000");
    await (await admin(first)).command("damage bob 30");
    await net.database.stop();
    assert.equal(await first.stop("SIGTERM"), 0);
    await says(first, /saved hub\.\w+\.rescue at tick/);
    await net.database.start();
    await (await admin(await net.node("hub"))).sees("bob.Health", 70);
    assert.deepEqual(readdirSync(net.cwd), ["hub.tick"]);
  });

  test("names a whole checkpoint if its newest is damaged, and can go back to that", async (t) => {
    const net = await network(t, hub);
    const first = await net.node("hub");
    await (await admin(first)).command("damage bob 30");
    const meanwhile = await net.node("hub", "--checkpoint", "1");
    assert.equal((await meanwhile.exited)[0], 2);
    await says(meanwhile, /--checkpoint needs hub to have no owner/);
    await first.stop("SIGTERM");
    await net.database.sql("UPDATE tickwell_chunks SET bytes = substr(bytes, 1, 40) WHERE upload = 2");
    const second = await net.node("hub");
    assert.equal(second.child.exitCode, 2);
    await says(second, /checkpoint 2: .*add `--checkpoint 1`/);
    await (await admin(await net.node("hub", "--checkpoint", "1"))).sees("bob.Health", 100);
  });

  test("has UUIDs that no other world and no other owner mints", async (t) => {
    const net = await network(t, { "a.tick": "spawn bob", "b.tick": "spawn bob" });
    const uuids = [];
    for (const [world, ...args] of [["a"], ["a", "--checkpoint", "1"], ["b"]]) {
      const node = await net.node(world, ...args);
      await (await admin(node)).command("spawn later");
      await node.stop("SIGTERM");
      uuids.push(...(await net.inspect(world)).entities.map(({ uuid, name }) => `${uuid} ${name}`));
    }
    // The second owner of `a` has the first one's bob and guest.
    assert.deepEqual([uuids.length, new Set(uuids.map((line) => line.split(" ")[0])).size], [10, 8]);
  });

  test("is not served on a wrong address, a wrong password or a newer schema", async (t) => {
    const net = await network(t, hub);
    const refuses = (address, pattern, call = ["serve", "--port", "0", "--world", "hub"]) => {
      const { status, stdout, stderr } = tickwell(net.cwd, ...call, "--db", address);
      assert.match(stderr, pattern);
      assert.deepEqual([status, `${stdout}${stderr}`.includes("for-logs")], [2, false]);
    };
    refuses(addressOn(await freePort()), /cannot connect to the database: .*refused/);
    refuses(net.database.url.replace("not-for", "wrong-for"), /password authentication failed/);
    refuses(net.database.url.replace("not-", "not%zz"), /--db takes an address such as/);
    refuses(net.database.url.replace("not-", "not@"), /write `@` as %40/);
    refuses(net.database.url, /no world has been served from this database/, ["worlds"]);
    refuses(net.database.url, /1 to 40 letters/, ["serve", "--world", "a'; --"]);

    await net.database.sql("CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0");
    refuses(net.database.url.replace("/postgres?", "/latin?"), /encoding is LATIN1/);
    await (await net.node("hub")).stop("SIGTERM");
    refuses(net.database.url, /no checkpoint of `nowhere`/, ["inspect", "--world", "nowhere"]);
    await net.database.sql("UPDATE tickwell_schema SET version = 99");
    refuses(net.database.url, /version 99 .*use a newer one/);
    assert.equal(await net.database.sql("SELECT version, epoch FROM tickwell_schema, tickwell_worlds"), "99|1");
  });

  test("gets its tables once, when several nodes start at the same moment", async (t) => {
    const net = await network(t);
    const nodes = await Promise.all(["a", "b", "c", "d"].map((world) => net.node(world)));
    assert.deepEqual(await Promise.all(nodes.map(isReady)), [true, true, true, true]);
  });
});
