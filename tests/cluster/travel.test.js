import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { FaultyProxy } from "../program/proxy.js";
import { connect, folder, root, tickwell, until, write } from "../program/support.js";
import { addressOn, admin, checkpointed, network, says } from "./support.js";

const arcana = `pack "${root}/packs/arcana"`;
const names = async (net, world) =>
  (await net.inspect(world)).entities.map(({ name }) => name).filter((name) => !name.startsWith("guest-"));

/** A hub with bob in it, and a dungeon. Each has its admin. */
async function twoWorlds(t, { files = {}, hubArgs = [], dungeonArgs = [] } = {}) {
  const net = await network(t, { "hub.tick": "spawn bob", ...files });
  const proxy = await FaultyProxy.start(t, net.database.port);
  const dungeon = await net.node("dungeon", ...dungeonArgs);
  const hub = await net.node("hub", "--db", addressOn(proxy.port), ...hubArgs);
  return { net, proxy, hub, dungeon, inHub: await admin(hub, 1), inDungeon: await admin(dungeon, 1) };
}

/** Kills a node, and starts another without waiting for the lease. */
async function crash(net, node, world, ...args) {
  await node.stop("SIGKILL");
  await net.database.sql(`UPDATE tickwell_worlds SET lease_ends = now() WHERE name = '${world}'`);
  return net.node(world, ...args);
}

test("travel needs a network", (t) => {
  const { status, stderr } = tickwell(folder(t, { "s.tick": "spawn bob\ntravel bob hub" }), "run", "s.tick");
  assert.equal(status, 2);
  assert.match(stderr, /s.tick:2.*needs a network of worlds/);
});

describe("a traveller", { concurrency: 2 }, () => {
  test("takes its name and all that it has along, and comes back to its group", async (t) => {
    const scenario = [
      arcana,
      "spawn pig --count 3",
      "equip pig weapon Rowan_Staff",
      "modifier put pig Health ring add 25",
      "damage pig2 30",
      "travel pig dungeon",
    ];
    const { net, hub, dungeon, inHub, inDungeon } = await twoWorlds(t, {
      files: { "hub.tick": scenario.join("\n"), "dungeon.tick": arcana },
    });
    await says(hub, /`travel pig dungeon` did nothing: nobody travels while the scenario sets the world up/);
    assert.match(
      await inHub.command("travel pig nowhere"),
      /no world called `nowhere` has ever been served; the others are dungeon/,
    );
    assert.match(await inHub.command("travel pig hub"), /this is hub already/);

    assert.equal(await inHub.command("travel pig dungeon"), "");
    await inDungeon.sees("pig2.Health", 70);
    await inDungeon.sees("pig3.Health.max", 125);
    assert.match(await inDungeon.command("why pig1 Focus"), /Rowan_Staff/);
    assert.match(await inHub.command("print pig2.Health"), /`pig2` has travelled to dungeon/);

    await inDungeon.command("travel pig2 hub");
    await inHub.sees("pig2.Health", 70);
    await inHub.command("damage pig 5");
    await inHub.sees("pig2.Health", 65);
    assert.deepEqual([await net.row("pig1"), await net.row("pig2")], ["dungeon 1", "hub 2"]);
    assert.deepEqual(
      [await hub.metric('moves_total{direction="out"}'), await dungeon.metric('moves_total{direction="in"}')],
      [3, 3],
    );
  });

  test("is called otherwise for as long as its name is taken", async (t) => {
    const { dungeon, inHub, inDungeon } = await twoWorlds(t, { files: { "dungeon.tick": "spawn bob" } });
    await inHub.command("damage bob 30");
    await inHub.command("travel bob dungeon");
    await inDungeon.sees("bob-2.Health", 70);
    await says(dungeon, /the name `bob` is in use here, so .* is `bob-2`/);
    await inDungeon.command("travel bob-2 hub");
    await inHub.sees("bob.Health", 70);
    await inDungeon.sees("bob.Health", 100);
  });

  test("moves once, though the answer to its COMMIT is lost and both worlds crash", async (t) => {
    const { net, proxy, hub, dungeon, inHub, inDungeon } = await twoWorlds(t);
    const lost = proxy.loseAnswerToCommit("tickwell_travellers");
    await inHub.command("damage bob 30");
    await inHub.command("travel bob dungeon");
    await lost;
    await inDungeon.sees("bob.Health", 70);
    await until(async () => (await hub.metric('moves_total{direction="out"}')) === 1);
    assert.deepEqual([await names(net, "hub"), await names(net, "dungeon")], [["bob"], []]);

    await crash(net, hub, "hub");
    await (await admin(await crash(net, dungeon, "dungeon"))).sees("bob.Health", 70);
    assert.deepEqual(
      [await names(net, "hub"), await names(net, "dungeon"), await net.row("bob")],
      [[], ["bob"], "dungeon 1"],
    );
  });

  test("is thawed by the next owner if its move was never committed", async (t) => {
    const { net, proxy, hub, inHub } = await twoWorlds(t, { hubArgs: ["--save-every", "0.1"] });
    // The connection that carries moves is held up at its next look for arrivals. That of checkpoints is not.
    await proxy.holdAt("pg_snapshot_xmin");
    await inHub.command("damage bob 30");
    await inHub.command("travel bob dungeon");
    assert.equal(await inHub.command("reload"), "");
    await checkpointed(hub);
    assert.equal((await net.inspect("hub")).entities.find(({ name }) => name === "bob").loaded, false);
    assert.equal(await hub.metric("unconfirmed_moves"), 1);

    const next = await crash(net, hub, "hub");
    await says(next, /1 move had not been committed/);
    await (await admin(next)).sees("bob.Health", 70);
    assert.equal(await net.row("bob"), "");
  });

  test("waits in its row while its world is down, or cannot restore it", async (t) => {
    const role = {
      Type: "Generic",
      MaxHealth: 40,
      StartState: "Idle",
      Instructions: [{ Sensor: { Type: "State", State: "Idle" }, Actions: [] }],
    };
    const files = {
      "hub.tick": "pack Rare\nspawn yak Yak",
      "Rare/Server/NPC/Roles/Yak.json": role,
      "Own/Server/Entity/Stats/Zeal.json": { Max: 9 },
    };
    const { net, dungeon, inHub } = await twoWorlds(t, { files });
    await dungeon.stop("SIGTERM");
    assert.equal(await inHub.command("travel yak dungeon"), "");
    await until(async () => (await net.row("yak")) === "dungeon 1");
    const whole = await net.database.sql("SELECT save FROM tickwell_travellers WHERE name = 'yak'");
    await net.database.sql("UPDATE tickwell_travellers SET save = substr(save, 1, 40) WHERE name = 'yak'");

    let again = await net.node("dungeon");
    await says(again, /`yak` cannot arrive, and waits in its row: /);
    await until(async () => (await again.metric("stuck_arrivals")) === 1);
    await again.stop("SIGTERM");
    assert.equal(await net.row("yak"), "dungeon 1");

    await net.database.sql(`UPDATE tickwell_travellers SET save = '${whole}' WHERE name = 'yak'`);
    again = await net.node("dungeon", "--pack", "Own", "--watch");
    await says(again, /`yak` has arrived, but .*Yak/);
    write(net.cwd, { "Own/Server/NPC/Roles/Yak.json": role });
    await (await admin(again)).sees("yak.role", "Yak");
  });

  test("stays gone once its despawn is in a checkpoint", async (t) => {
    const { net, dungeon, inHub, inDungeon } = await twoWorlds(t, { dungeonArgs: ["--save-every", "0.1"] });
    await inHub.command("travel bob dungeon");
    await inDungeon.sees("bob.Health", 100);
    await inDungeon.command("despawn bob");
    await until(async () => (await net.row("bob")) === "dungeon 1 gone");
    await crash(net, dungeon, "dungeon");
    assert.deepEqual(await names(net, "dungeon"), []);
  });

  test("is still meant by an `every` after it was away, which may not load a save", async (t) => {
    const scenario = [
      "spawn bob",
      "save s.save",
      "every 0.2s load s.save",
      "every 0.2s damage bob 0.5",
      "spawn pig --count 2",
      "every 0.2s travel pig dungeon",
    ];
    const net = await network(t, { "hub.tick": scenario.join("\n") });
    const hub = await net.node("hub");
    await says(hub, /hub.tick:3.*a world of a network cannot `load`/);
    await says(hub, /`travel pig dungeon` did nothing: no world called `dungeon`/);
    const [inDungeon, inHub] = [await admin(await net.node("dungeon")), await admin(hub, 1)];
    await inDungeon.sees("pig2.Health", 100);

    await inHub.command("travel bob dungeon");
    await says(hub, /`damage bob 0.5` did nothing: `bob` has travelled to dungeon/);
    await until(async () => (await inDungeon.command("respawn bob")) === "");
    await inDungeon.command("travel bob hub");
    await until(async () => /= 9\d/.test(await inHub.command("print bob.Health")));
  });

  test("arrives though no notification does", async (t) => {
    const { net, inHub, inDungeon } = await twoWorlds(t);
    await inHub.command("travel bob dungeon");
    await inDungeon.sees("bob.Health", 100);
    await net.database.sql(
      "INSERT INTO tickwell_travellers (uuid, name, world, move, save, writer, writer_epoch) VALUES (gen_random_uuid(), 'ann', 'hub', 1, '', 'dungeon', 1)",
    );
    await inHub.sees("ann.Health", 100);
  });
});

describe("a player", { concurrency: 2 }, () => {
  test("has one row and one name in the network, and is followed by its client", async (t) => {
    const { net, hub, dungeon } = await twoWorlds(t);
    const player = await connect(hub);
    const { name, secret } = player;
    assert.equal(name, "guest-3");
    assert.equal(
      await net.database.sql(`SELECT name FROM tickwell_travellers WHERE secret_hash = sha256('${secret}')`),
      name,
    );
    player.socket.send(player.replica.spend(0, 30));
    player.socket.send(JSON.stringify({ travel: "dungeon" }));
    await until(() => player.last.elsewhere);
    assert.deepEqual(player.last.elsewhere, { type: "elsewhere", world: "dungeon", address: dungeon.url });
    const followed = await connect(dungeon, { secret });
    assert.deepEqual([followed.name, followed.own("Health").value], [name, 70]);

    await dungeon.stop("SIGKILL");
    await net.database.sql("UPDATE tickwell_worlds SET lease_ends = now() WHERE name = 'dungeon'");
    const waiting = await connect(hub, { secret });
    assert.equal(waiting.last.waiting.reason, "guest-3 is in the world dungeon, which is down");
    const next = await net.node("dungeon");
    await until(() => waiting.last.elsewhere?.address === next.url);
    assert.equal((await connect(next, { secret })).own("Health").value, 70);
  });

  test("is spawned anew only once its row is gone", async (t) => {
    const { net, hub, inHub } = await twoWorlds(t, { hubArgs: ["--save-every", "1000"] });
    const first = await connect(hub);
    await inHub.command(`damage ${first.name} 30`);
    await inHub.command(`despawn ${first.name}`);
    assert.equal(await first.closed, "its entity was despawned");
    const second = await connect(hub, { secret: first.secret });
    assert.deepEqual([second.name, second.own("Health").value, await net.row(first.name)], [first.name, 100, "hub 2"]);
  });

  test("who signs in to two worlds at once is spawned in one", async (t) => {
    const { hub, dungeon } = await twoWorlds(t);
    const greeting = { secret: "ab".repeat(16), ownSecret: "yes" };
    const clients = await Promise.all([hub, dungeon].map((node) => connect(node, greeting)));
    assert.deepEqual(clients.map(({ last }) => (last.welcome ?? last.elsewhere).type).sort(), ["elsewhere", "welcome"]);
  });
});
