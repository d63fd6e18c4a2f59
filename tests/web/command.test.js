// The package for Node, installed from its file outside the checkout, against the native program.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { windowsArguments, windowsPath } from "../../apps/wasm/npm/windows.js";
import { folder, follow, program, root, until, write } from "../program/support.js";
import { filesOf } from "./large_base.js";
import { zipOf } from "./site.js";

const home = mkdtempSync(join(tmpdir(), "tickwell-npm-"));
after(() => rmSync(home, { recursive: true }));
const [archive] = readdirSync(join(root, "build/npm"));
execFileSync("npm", ["install", "--offline", "--loglevel=error", "--prefix", home, join(root, "build/npm", archive)]);
const command = join(home, "node_modules/.bin/tickwell");

const run = (which, cwd, args) => spawnSync(which, args, { cwd, encoding: "utf8", maxBuffer: 2 ** 28 });

/** All that some calls print and leave behind, in a folder that has our packs. */
function traceOf(t, which, files, calls) {
  const cwd = folder(t, files);
  cpSync(join(root, "packs"), cwd, { recursive: true });
  const results = calls.map((call) => {
    const { status, stdout, stderr } = run(which, cwd, call.split(" "));
    return { call, status, stdout: stdout.replaceAll(cwd, ""), stderr };
  });
  return { results, files: filesOf(cwd).map(([path, bytes]) => [path, String(bytes)]) };
}

function assertAlike(t, files, calls) {
  const [packaged, native] = [command, program].map((which) => traceOf(t, which, files, calls));
  assert.deepEqual(packaged.results, native.results);
  assert.deepEqual(packaged.files, native.files);
  return native.results.map(({ status }) => status);
}

test("it has no install script, no dependency and no native code", () => {
  const installed = join(home, "node_modules/tickwell");
  const { scripts, dependencies } = JSON.parse(readFileSync(join(installed, "package.json")));
  assert.deepEqual([scripts, dependencies], [undefined, undefined]);
  assert.deepEqual(
    readdirSync(installed).filter((name) => !/\.(m?js|wasm|json|md|txt)$/.test(name)),
    [],
  );
});

test("each command prints, writes and ends as the native program does", (t) => {
  const zip = zipOf(t, "Arena.zip", Object.fromEntries(filesOf(join(root, "packs/arena"))));
  const files = {
    "Slip/Server/Entity/Stats/Zèle.json": '{"InitialValue":1,"Min":0,"max":5}',
    "fails.tick": "spawn a\nexpect a.Health == 1",
  };
  const duel = "duel arena --weapon Ash_Glaive --against Iron_Sentry";
  const calls = {
    "--version": 0,
    "run --help": 0,
    "run --nonsense": 2,
    "new Fresh": 0,
    "new Fresh/.": 2,
    "schema arcana": 0,
    [`names ${zip} -o names.txt`]: 0,
    "check Slip --strict --json --sarif s.sarif": 1,
    "check Slip --fix": 0,
    [`check ${zip}`]: 0,
    "check Gone": 2,
    "run Fresh/courage.tick --csv c.csv --report r.html": 0,
    "run farm/week.tick --vs farm --json": 0,
    "run fails.tick": 1,
    "run fails.tick --csv gone/c.csv": 2,
    [duel]: 0,
    [`${duel} --scenario`]: 0,
    [`${duel} --runs 50 --vary Iron_Sentry/MaxHealth=50,90 --json`]: 0,
    "diff arena arcana --report d.html": 0,
    "report arena farm -o p.html": 0,
  };
  assert.deepEqual(assertAlike(t, files, Object.keys(calls)), Object.values(calls));
});

test("it gives the pinned hash, and passes every scenario that needs no save file", () => {
  const folders = readdirSync(join(root, "tests/scenarios")).map((name) => join("tests/scenarios", name));
  const all = folders.flatMap((each) => readdirSync(join(root, each)).map((name) => join(each, name)));
  const scenarios = all.filter(
    (path) => path.endsWith(".tick") && !/^(save|load) /m.test(readFileSync(join(root, path), "utf8")),
  );
  const { status, stderr } = run(command, root, ["run", "--quiet", "tests/world/determinism.tick", ...scenarios]);
  assert.equal(status, 0, stderr);
});

test("of what comes from the C library, powers give the same stats, and sunlight differs only in its last digit", (t) => {
  const power = (index) => [
    `Powers/Server/NPC/Roles/R${index}.json`,
    { Type: "Generic", MaxHealth: { Compute: `(1 + ${index} / 37) ** (${index} / 61)` } },
  ];
  const indices = [...Array(300).keys()];
  const files = {
    ...Object.fromEntries(indices.map(power)),
    "powers.tick": [
      "pack Powers",
      ...indices.map((index) => `spawn n${index} R${index}\nprint n${index}.Health.max`),
    ].join("\n"),
    "sun.tick": "every 3t print time.sunlight\nwait 1day",
  };
  assert.deepEqual(assertAlike(t, files, ["run powers.tick --quiet"]), [0]);

  const sunlight = (which) => run(which, folder(t, files), ["run", "sun.tick", "--quiet"]).stdout.match(/\S+$/gm);
  const [packaged, native] = [command, program].map(sunlight);
  const gaps = native.map((value, index) => Math.abs(value - packaged[index]));
  t.diagnostic(`${gaps.filter(Boolean).length} of ${gaps.length} differ, by at most ${Math.max(...gaps)}`);
  assert.ok(gaps.length === 28_800 && Math.max(...gaps) < 1e-15);
});

test("the docs' job for a mod's CI passes a new pack, and fails it after a slip", (t) => {
  const cwd = folder(t);
  run(command, cwd, ["new", "."]);
  cpSync(join(root, "build/npm", archive), join(cwd, "tools/tickwell.tgz"));
  const steps = [...readFileSync(join(root, "docs/guides/mod-ci.md"), "utf8").matchAll(/- run: (.*)/g)].map(
    ([, step]) => step,
  );
  const statuses = () => steps.map((step) => run("bash", cwd, ["-c", `npm_config_offline=true ${step}`]).status);
  assert.deepEqual(statuses(), [0, 0, 0]);
  write(cwd, { "Server/Entity/Stats/Zeal.json": { InitialValue: 1, Min: 0, Max: 5, Shard: true } });
  assert.deepEqual(statuses(), [0, 1, 0]);
});

test("what it lacks, it refuses by name", (t) => {
  const cwd = folder(t, { "s.tick": "spawn a\nsave world.save" });
  for (const name of ["serve", "console", "worlds", "inspect", "replay"]) {
    const { status, stderr } = run(command, cwd, [name, "s.tick", "--port", "1"]);
    assert.equal(status, 2);
    assert.match(stderr, new RegExp(`\`tickwell ${name}\` is only in the native program`));
  }
  const { status, stderr } = run(command, cwd, ["run", "s.tick", "--threads", "2"]);
  assert.equal(status, 2);
  assert.match(stderr, /has one thread[^]*s\.tick:2.*save files are only in the native program/);
});

test("a slow reader loses no output, and one that leaves early is no crash", (t) => {
  const cwd = folder(t, { "s.tick": "every 1t print tick\nwait 50000t" });
  const piped = (rest) => run("bash", cwd, ["-c", `"$0" run s.tick --quiet ${rest}`, command]);
  assert.equal(piped("| (sleep 2; wc -l)").stdout, "50000\n");
  assert.equal(piped("> out.txt; echo more >> out.txt; wc -l < out.txt").stdout, "50001\n");
  assert.equal(piped("--csv /dev/stdout | tail -1").stdout, "scenario,entity,stat,elapsed,value\r\n");
  const early = piped("| head -1");
  assert.equal(early.stdout, "tick = 1\n");
  assert.doesNotMatch(early.stderr, /at .*\.mjs/);
});

test("Ctrl-C stops a run and keeps what ran, and --watch sees a saved file", async (t) => {
  const stat = "Mod/Server/Entity/Stats/Zeal.json";
  const cwd = folder(t, {
    "s.tick": "spawn a\nevery 1t stat add a Stamina -1\nevery 1000t print tick\nwait 1000day",
    [stat]: "{",
  });
  const running = follow(t, spawn(command, ["run", "s.tick", "--csv", "c.csv"], { cwd }));
  await until(() => running.output.includes("tick ="));
  await running.stop("SIGINT");
  assert.equal(running.child.signalCode, "SIGINT");
  assert.match(readFileSync(join(cwd, "c.csv"), "utf8"), /"Stamina"/);

  const watching = follow(t, spawn(command, ["check", "Mod", "--watch"], { cwd }));
  await until(() => watching.output.includes("1 error"));
  write(cwd, { [stat]: { InitialValue: 1, Min: 0, Max: 5 } });
  await until(() => watching.output.includes("No mistakes found"));
});

test("Windows' paths and wildcards reach the engine as it needs them", (t) => {
  assert.equal(windowsPath("/C:/work/D:/mods/My Mod"), "D:/mods/My Mod");
  assert.equal(windowsPath("/C:"), "C:/");
  assert.equal(windowsPath("//server/share/mod"), "//server/share/mod");
  const cwd = folder(t, { "tests/b.TICK": "", "tests/a.tick": "", "tests/atick": "" });
  const given = ["--base", "C:\\Games\\Assets.zip", `${cwd}\\tests\\*.tick`, "none*"];
  assert.deepEqual(windowsArguments(given), [
    "--base",
    "C:/Games/Assets.zip",
    `${cwd}/tests/a.tick`,
    `${cwd}/tests/b.TICK`,
    "none*",
  ]);
});
