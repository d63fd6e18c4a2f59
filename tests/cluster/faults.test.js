// The fault test. Each kind of fault comes at least once, and they go on for FAULT_SECONDS, in an order from FAULT_SEED.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Ring, travellers, worlds } from "./ring.js";

const [seconds, seed] = [Number(process.env.FAULT_SECONDS ?? 0), process.env.FAULT_SEED ?? "1"];
const longerThanALease = 13_000;

/** A write of a node that was not the owner by then. This is the database's own word, not the nodes'. */
const audit = `
  CREATE TABLE audit (world text, epoch bigint, owners_epoch bigint, what text);
  CREATE FUNCTION audit() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO audit SELECT name, (to_jsonb(NEW) ->> TG_ARGV[1])::bigint, epoch, TG_TABLE_NAME
      FROM tickwell_worlds WHERE name = to_jsonb(NEW) ->> TG_ARGV[0];
    RETURN NEW;
  END $$;
  CREATE TRIGGER audit AFTER INSERT OR UPDATE ON tickwell_travellers FOR EACH ROW EXECUTE FUNCTION audit('writer', 'writer_epoch');
  CREATE TRIGGER audit AFTER INSERT ON tickwell_checkpoints FOR EACH ROW EXECUTE FUNCTION audit('world', 'epoch')`;

const orGiveUp = (promise) => Promise.race([promise, sleep(4000)]);

async function restart(post, signal) {
  await post.node.stop(signal);
  await post.start();
}

/** The owner wakes with writes in hand. Its travellers are left where they are meanwhile, so that those would apply. */
async function freeze(post, ring, heldAt) {
  await orGiveUp(post.proxy.holdAt(heldAt));
  await sleep(300);
  post.node.child.kill("SIGSTOP");
  ring.paused.add(post.world);
  await sleep(longerThanALease);
  post.proxy.release();
  post.node.child.kill("SIGCONT");
  await sleep(1000);
  ring.paused.delete(post.world);
}

const faultsOfOwners = {
  kill: (post) => restart(post, "SIGKILL"),
  "clean stop": (post) => restart(post, "SIGTERM"),
  "freeze before a transaction": (post, ring) => freeze(post, ring, "BEGIN"),
  "freeze with the lock": (post, ring) => freeze(post, ring, "COMMIT"),
  cut: ({ proxy }) => proxy.cut(),
  "lose the answer to a move": ({ proxy }) => orGiveUp(proxy.loseAnswerToCommit("pg_notify")),
  "lose the answer to a checkpoint": ({ proxy }) =>
    orGiveUp(proxy.loseAnswerToCommit("INSERT INTO tickwell_checkpoints")),
  async silence({ proxy }) {
    proxy.silence();
    await sleep(longerThanALease);
    proxy.release();
  },
};

const outage = (mode, time) => async (database) => {
  await database.stop(mode);
  await sleep(time);
  await database.start();
};
const faultsOfTheDatabase = {
  restart: outage("fast", 0),
  crash: outage("immediate", 1000),
  "long outage": outage("immediate", longerThanALease),
};

/** Numbers from 0 to 1, which depend only on the seed and this name. */
function randomness(name) {
  let count = 0;
  return () => createHash("sha256").update(`${seed} ${name} ${count++}`).digest().readUInt32LE() / 2 ** 32;
}

/** All of them in a random order, and then again until the deadline. */
function* deck(faults, random, deadline) {
  for (let round = 0; ; ++round) {
    const order = Object.entries(faults)
      .map((entry) => [random(), entry])
      .sort(([a], [b]) => a - b);
    for (const [, entry] of order) {
      if (round > 0 && Date.now() > deadline) return;
      yield entry;
    }
  }
}

test("no traveller is lost, doubled or set back, and no old owner writes", async (t) => {
  const ring = await Ring.start(t);
  const { database } = ring.net;
  await database.sql(audit);
  await sleep(3000);

  const [deadline, counts] = [Date.now() + seconds * 1000, {}];
  const play = async (faults, random, rest, target) => {
    for (let next; !(next = faults.next()).done;) {
      const [name, fault] = next.value;
      counts[name] = (counts[name] ?? 0) + 1;
      await fault(await target(), ring);
      await sleep(rest * (1 + random()));
    }
  };
  const ofOwners = deck(faultsOfOwners, randomness("owners"), deadline);
  const playDatabase = async (until) =>
    play(
      deck(faultsOfTheDatabase, randomness("database"), until),
      randomness("rests"),
      until ? 20_000 : 2000,
      () => database,
    );
  // An outage hides the other faults, so in the short schedule it has its turn after them.
  await Promise.all([
    ...worlds.map((world) => play(ofOwners, randomness(world), 1500, () => ring.owner(world))),
    seconds > 0 && playDatabase(deadline),
  ]);
  if (seconds === 0) await playDatabase(0);

  const entities = await ring.settle();
  const rows = (await database.sql("SELECT name, world, move FROM tickwell_travellers"))
    .split("\n")
    .map((line) => line.split("|"));
  const [writes, epochs] = (await database.sql("SELECT count(*), count(DISTINCT (world, epoch)) FROM audit"))
    .split("|")
    .map(Number);
  const moves = rows.reduce((sum, [, , move]) => sum + Number(move), 0);
  t.diagnostic(`${moves} moves and ${writes} writes in ${epochs} epochs, with ${JSON.stringify(counts)}`);

  assert.equal(await database.sql("SELECT * FROM audit WHERE epoch <> owners_epoch"), "", "an old owner has written");
  assert.deepEqual(ring.complaints, [], "a traveller was set back");
  for (const name of travellers) {
    const [, world = "a", move = 0] = rows.find((row) => row[0] === name) ?? [];
    const found = entities.filter((entity) => entity.name.split("-")[0] === name);
    assert.deepEqual(
      found.map((entity) => [entity.world, entity.loaded]),
      [[world, true]],
      `${name} is not in exactly one world`,
    );
    // The counter is raised before each move.
    assert.ok(found[0].stats.Counter >= Math.max(move, ring.floors.get(name).counter), `${name} was set back`);
  }
  assert.ok(moves > 2 * travellers.length && epochs > 2 * worlds.length, "too little has happened");
  for (const post of ring.posts) assert.doesNotMatch(post.output, /Sanitizer|terminate called|internal error/);
});
