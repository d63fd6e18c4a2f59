import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { browse, folder, root, start, tickwell, until } from "./support.js";

const evil = "<img src=x onerror=alert(1)>";
const club = (damage) => {
  const blow = {
    Type: "DamageEntity",
    DamageCalculator: { BaseDamage: { Physical: damage }, RandomPercentageModifier: 0.5 },
  };
  const swing = { Type: "Selector", RunTime: 0.5, HitEntity: { Interactions: [blow] } };
  return { Interactions: { Primary: { Interactions: [swing] } } };
};
const pointer =
  "Club/Interactions/Primary/Interactions/0/HitEntity/Interactions/0/DamageCalculator/BaseDamage/Physical";
const fight = {
  "p/Server/Item/Items/Club.json": club(10),
  "s.tick": `edition 2\npack p\nspawn a\nspawn b\nequip a weapon Club\nattack a b
wait until b.alive == false within 60s\nprint b.died_at a.dealt b.killer\nexpect a.hits <= 11`,
};
const read = (cwd, name) => readFileSync(join(cwd, name), "utf8");

test("many runs give the same on any number of threads", (t) => {
  const cwd = folder(t, fight);
  const [one, two] = ["1", "2"].map((threads) =>
    tickwell(cwd, "run", "s.tick", "--runs", "300", "--threads", threads, "--json", "--csv", `${threads}.csv`),
  );
  assert.equal(one.status, 1, one.stderr);
  assert.equal(one.stdout, two.stdout);
  assert.equal(read(cwd, "1.csv"), read(cwd, "2.csv"));

  const rows = read(cwd, "1.csv").trim().split("\r\n").slice(1);
  const dealt = rows.map((row) => Number(row.split(",")[4]));
  const { points, expectations } = JSON.parse(one.stdout);
  assert.equal(rows.length, 300);
  assert.ok(Math.abs(points[0].answers[1].mean - dealt.reduce((sum, each) => sum + each) / 300) < 1e-9);

  const failing = `seed ${expectations.find(({ failed }) => failed > 0).seed}\n${fight["s.tick"]}`;
  assert.equal(tickwell(folder(t, { ...fight, "s.tick": failing }), "run", "s.tick").status, 1);
});

test("a duel takes runs and sweeps, and leaves the files alone", (t) => {
  const cwd = folder(t, fight);
  const before = read(cwd, "p/Server/Item/Items/Club.json");
  const duel = ["duel", "p", "--weapon", "Club", "--against", "player", "--json", "--vary", `${pointer}=10,25`];
  const hits = (...more) =>
    JSON.parse(tickwell(cwd, ...duel, ...more).stdout).points.map(({ answers }) =>
      answers.find(({ subject }) => subject === "hits"),
    );
  assert.deepEqual(
    hits().map(({ mean }) => mean),
    [10, 4],
  );
  assert.ok(hits("--runs", "50").every(({ runs, spread }) => runs === 50 && spread > 0));
  assert.equal(read(cwd, "p/Server/Item/Items/Club.json"), before);
});

test("flags that many runs would ignore are refused", (t) => {
  const cwd = folder(t, fight);
  for (const more of [
    ["--watch"],
    ["--profile"],
    ["--vs", "p"],
    ["--junit", "j.xml"],
    ["s.tick"],
    ["--vary", "Club/X=1"],
  ])
    assert.equal(tickwell(cwd, "run", "s.tick", ...more, "--runs", "2").status, 2, more[0]);
});

test("Ctrl-C gives the runs so far", async (t) => {
  const cwd = folder(t, fight);
  const running = start(t, cwd, "run", "s.tick", "--runs", "1000000", "--csv", "r.csv");
  const busyTicks = () => Number(readFileSync(`/proc/${running.child.pid}/stat`, "utf8").split(" ")[13]);
  await until(() => busyTicks() > 20);
  await running.stop("SIGINT");
  await until(() => running.output.includes("of 1000000"));
  const [, done] = /only the first (\d+) of 1000000/.exec(running.output);
  assert.equal(read(cwd, "r.csv").trim().split("\r\n").length, Number(done) + 1);
});

test("the pages of runs, sweeps and diffs draw offline, and names stay text", async (t) => {
  const cwd = folder(t, {
    ...fight,
    "q/Server/Item/Items/Club.json": club(12),
    [`q/Server/Entity/Stats/${evil}.json`]: {},
  });
  tickwell(cwd, "run", "s.tick", "--runs", "50", "--report", "runs.html");
  tickwell(cwd, "run", "s.tick", "--runs", "5", "--vary", `${pointer}=10..14`, "--report", "sweep.html");
  assert.equal(tickwell(cwd, "diff", "p", "q", "--report", "diff.html").status, 0);
  const { open, problems, requests } = await browse(t);
  for (const name of ["runs", "sweep"])
    assert.deepEqual(await (await open(`file://${cwd}/${name}.html`)).locator("figure h3").allInnerTexts(), [
      "b.died_at",
      "a.dealt",
    ]);
  const text = await (await open(`file://${cwd}/diff.html`)).locator("main").innerText();
  assert.match(text, /damage a second\s+20\s+24/);
  assert.ok(text.includes(evil));
  assert.deepEqual([problems, requests], [[], []]);
});

test("diff finds nothing between a pack and itself, and refuses one that is not there", () => {
  const same = JSON.parse(tickwell(root, "diff", "packs/arena", "packs/arena", "--json").stdout);
  assert.ok(same.unchanged > 0);
  assert.deepEqual([same.assets, same.consequences, same.files], [[], [], []]);
  assert.equal(tickwell(root, "diff", "packs/arena", "packs/none").status, 2);
});
