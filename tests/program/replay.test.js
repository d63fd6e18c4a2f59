// A served world is recorded, and played again.
import assert from "node:assert/strict";
import { readFileSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connect, folder, serve, serveAfter, tickwell, until, write } from "./support.js";

const rot = (amount) =>
  JSON.stringify({ Infinite: true, DamageCalculatorCooldown: 0.1, StatModifiers: { Oxygen: -amount } });
const files = {
  "Mod/Server/Entity/Effects/Rot.json": rot(1),
  "s.tick": "pack Mod\nspawn hero\nevery 3t damage hero 1",
};
const replayed = (cwd, ...args) => JSON.parse(tickwell(cwd, "replay", "w.rec", "--json", ...args).stdout);

async function record(t, cwd) {
  const server = await serve(t, cwd, "s.tick", "--record", "w.rec");
  const admin = await connect(server, { token: server.token });
  await admin.command("spawn latecomer");
  await admin.command("effect add latecomer Rot");
  const size = statSync(join(cwd, "w.rec")).size;
  await until(() => statSync(join(cwd, "w.rec")).size > size + 1500);
  assert.equal(await server.stop("SIGTERM"), 0);
}

test("a recording replays without its packs, and is charted with its names", async (t) => {
  const cwd = folder(t, files);
  await record(t, cwd);
  write(cwd, { "Mod/Server/Entity/Effects/Rot.json": rot(2) });
  assert.equal(statSync(join(cwd, "w.rec")).mode & 0o777, 0o600);

  const run = tickwell(cwd, "replay", "w.rec", "--report", "w.html", "--csv", "w.csv");
  assert.equal(run.status, 0, run.stdout + run.stderr);
  assert.match(run.stdout, /has every recorded hash[^]*hero.Health[^]*latecomer.Oxygen/);
  assert.match(readFileSync(join(cwd, "w.html"), "utf8"), /latecomer/);

  tickwell(cwd, "replay", "w.rec", "--from", "4", "--to", "7", "--save", "then.save");
  const then = JSON.parse(tickwell(cwd, "inspect", "then.save", "--json").stdout);
  assert.deepEqual([then.ticks, then.entities[0].stats.Health], [7, 98]);

  assert.equal(replayed(cwd, "--pack", "Mod").divergence.section, "stats");
  assert.equal(tickwell(cwd, "replay", "w.rec", "--pack", "Mod").status, 1);
});

test("a recording is never overwritten, and one that was cut short says so", async (t) => {
  const cwd = folder(t, files);
  await record(t, cwd);
  assert.match(tickwell(cwd, "serve", "--port", "0", "--record", "w.rec").stderr, /never replaces/);
  assert.match(tickwell(cwd, "run", "s.tick", "--csv", "w.rec").stderr, /would overwrite a recording/);
  assert.match(tickwell(cwd, "replay", "s.tick").stderr, /s.tick.*not a Tickwell recording/);
  assert.match(tickwell(cwd, "replay", "w.rec", "--to", "99999").stderr, /no stretch from 0 to 99999/);

  truncateSync(join(cwd, "w.rec"), statSync(join(cwd, "w.rec")).size - 3);
  assert.match(tickwell(cwd, "replay", "w.rec").stdout, /the recording is not whole/);
});

test("a full disk ends the recording, and not the server", async (t) => {
  const cwd = folder(t, files);
  const server = await serveAfter(t, cwd, "ulimit -f 5", "s.tick", "--record", "w.rec");
  await until(() => /no longer recorded/.test(server.output));
  assert.equal(await server.stop("SIGTERM"), 0);
  assert.equal(replayed(cwd).divergence, null);
});
