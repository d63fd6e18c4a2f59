import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connect, root, serve, tickwell } from "../program/support.js";
import { admin, network, says } from "./support.js";

const fixtures = join(root, "tests/fixtures");
const pack = ["--pack", join(fixtures, "format-1")];
/** That of guest-1 in release-1-served.save, which release 1 wrote while that player had 70 of Health. */
const secret = "77ca3db70f24604f8fad2ee1a1ba7979";

for (const file of ["format-1.save", "release-1-served.save"])
  test(`${file} is imported whole, with fresh UUIDs, and is left as it was`, async (t) => {
    const net = await network(t);
    copyFileSync(join(fixtures, file), join(net.cwd, "w.save"));
    await net.node("hub", ...pack, "--save", "w.save");
    const [before, after] = [
      JSON.parse(tickwell(net.cwd, "inspect", "w.save", "--json").stdout),
      await net.inspect("hub"),
    ];

    const gist = ({ ticks, elapsed, time, entities }) => ({
      ticks,
      elapsed,
      time,
      entities: entities.map((entity) => ({ ...entity, uuid: "" })),
    });
    assert.deepEqual(gist(after), gist(before));
    assert.equal(
      new Set([...before.entities, ...after.entities].map(({ uuid }) => uuid)).size,
      2 * before.entities.length,
    );
    assert.deepEqual(readFileSync(join(net.cwd, "w.save")), readFileSync(join(fixtures, file)));
  });

test("an imported player keeps its secret, of which the database has only the hash", async (t) => {
  const net = await network(t);
  copyFileSync(join(fixtures, "release-1-served.save"), join(net.cwd, "w.save"));
  let hub = await net.node("hub", ...pack, "--save", "w.save");
  const player = await connect(hub, { secret });
  assert.deepEqual([player.name, player.own("Health").value], ["guest-1", 70]);
  assert.equal(
    await net.database.sql(`SELECT name FROM tickwell_travellers WHERE secret_hash = sha256('${secret}')`),
    "guest-1",
  );
  const inHub = await admin(hub);
  assert.equal(inHub.name, "guest-3");
  await inHub.sees("goose2.role", "Goose");
  await inHub.command("damage guest-1 5");

  await hub.stop("SIGTERM");
  hub = await net.node("hub", ...pack, "--save", "w.save");
  await says(hub, /the database has hub already, so w.save is not imported/);
  assert.equal((await connect(hub, { secret })).own("Health").value, 65);

  const twin = await net.node("twin", ...pack, "--save", "w.save");
  await says(twin, /`guest-1` has the secret of the network's `guest-1`, who keeps it/);
  assert.equal((await connect(twin, { secret })).last.elsewhere.world, "hub");
});

test("a player whose name the network has already gets another, and a missing file founds no world", async (t) => {
  const net = await network(t);
  const alone = await serve(t, net.cwd, "--save", "w.save");
  const player = await connect(alone);
  assert.match((await net.node("dungeon", "--save", "w.save")).output, /a running server keeps its world in this file/);
  await alone.stop("SIGTERM");
  assert.equal((await net.node("dungeon", "--save", "typo.save")).child.exitCode, 2);

  assert.equal((await connect(await net.node("hub"))).name, player.name);
  const dungeon = await net.node("dungeon", "--save", "w.save");
  await says(dungeon, /the network has a `guest-1` already, so this one is now `guest-2`/);
  assert.equal((await connect(dungeon, { secret: player.secret })).name, "guest-2");
});
