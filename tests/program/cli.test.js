import Ajv from "ajv";
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { after, folder, program, root, start, tickwell, until, write } from "./support.js";

const stat = "Mod/Server/Entity/Stats/Zeal.json";

test("run exits with the highest status, and --quiet writes only what is printed", (t) => {
  const cwd = folder(t, {
    "ok.tick": "spawn a\ntime\nprint a.Health",
    "no.tick": "expect tick == 1\nprint tick",
    "bad.tick": "dance",
  });
  assert.equal(tickwell(cwd, "run", "ok.tick", "--quiet").stdout, "a.Health = 100\n");
  const failed = tickwell(cwd, "run", "no.tick", "ok.tick", "--quiet", "--threads", "2");
  assert.deepEqual([failed.status, failed.stdout], [1, "tick = 0\na.Health = 100\n"]);
  assert.equal(failed.stderr, "no.tick:1:8: error: expected tick == 1, but it is 0 [expectation]\n");
  const all = JSON.parse(tickwell(cwd, "run", "bad.tick", "no.tick", "ok.tick", "--json").stdout);
  assert.deepEqual([all.status, ...all.scenarios.map(({ status }) => status)], [2, 2, 1, 0]);
  for (const call of [
    ["run", "missing.tick"],
    ["run"],
    ["--nope"],
    ["check", "nowhere"],
    ["run", "ok.tick", "--report", "no.tick"],
    ["inspect", "ok.tick"],
    ["new", "."],
  ])
    assert.equal(tickwell(cwd, ...call).status, 2, call.join(" "));
});

test("the summary lists what moved, role changes, and an NPC that is stuck", (t) => {
  const cwd = folder(t, {
    "Mod/Server/NPC/Roles/Ghost.json": { Type: "Variant", Reference: "Template_Spirit", Modify: { MaxHealth: 7 } },
    "s.tick": "pack Mod\nspawn g Ghost\nwait 1s\ndamage g 2\nrole g Ghost\nwait 1s",
  });
  const { stdout } = tickwell(cwd, "run", "s.tick");
  assert.match(stdout, /g\.Health +7 +7 +5 +7 +█+▁█+\n/);
  assert.match(stdout, /0001-01-01 05:30:31 .* g changed from Ghost to Ghost/);
  assert.match(stdout, /sat in the state start.Default, whose only way out is in the missing file `Template_Spirit`/);
});

test("check fails on errors, and on warnings if it is strict", (t) => {
  const cwd = folder(t, { [stat]: '{"Mxa": 1}' });
  const statuses = () =>
    [[], ["--strict"], ["--strict", "--allow", "unknown-key"], ["--allow", "nonsense"]].map(
      (flags) => tickwell(cwd, "check", "Mod", ...flags).status,
    );
  assert.deepEqual(statuses(), [0, 1, 0, 2]);
  assert.match(
    tickwell(cwd, "check", "Mod").stdout,
    /^Mod\/Server\/Entity\/Stats\/Zeal.json:1:2: warning: .* \[unknown-key\]\n$/,
  );
  assert.equal(JSON.parse(tickwell(cwd, "check", "Mod", "--json").stdout).findings[0].fix, '"Max"');
  write(cwd, { [stat]: "{" });
  assert.deepEqual(statuses(), [1, 1, 1, 2]);
});

test("--watch runs again when a file is saved", async (t) => {
  const cwd = folder(t, { [stat]: { Max: 1 }, "s.tick": "pack Mod\nspawn a\nprint a.Zeal.max" });
  const [run, check] = [start(t, cwd, "run", "s.tick", "--watch", "--quiet"), start(t, cwd, "check", "Mod", "--watch")];
  await until(() => run.output.includes("Watching") && check.output.includes("Watching"));
  write(cwd, { [stat]: { Max: 22, Mni: 0 } });
  await until(() => run.output.includes("a.Zeal.max = 22") && check.output.includes("did you mean `Min`?"));
});

test("inspect shows a save by name", (t) => {
  const cwd = folder(t, { "s.tick": "spawn a\nmodifier put a Health ring add 5\ndamage a 3\nsave w.save" });
  tickwell(cwd, "run", "s.tick");
  const [{ name, stats, modifiers }] = JSON.parse(tickwell(cwd, "inspect", "w.save", "--json").stdout).entities;
  assert.deepEqual([name, stats.Health, stats.Oxygen, modifiers[0].amount], ["a", 97, 100, 5]);
  assert.match(tickwell(cwd, "inspect", "w.save").stdout, /Health = 97\n {2}Health max \+5 \(ring\)/);
});

test("the schemas take the project's packs, and refuse mistakes", (t) => {
  const cwd = folder(t);
  const checks = JSON.parse(tickwell(cwd, "schema").stdout)["json.schemas"].map(({ fileMatch, url }) => ({
    folder: fileMatch[0].split("**")[1],
    schema: JSON.parse(readFileSync(join(cwd, url))),
  }));
  const accepts = (path, value) => {
    const check = checks.find(({ folder }) => path.includes(folder));
    check.validate ??= new Ajv({ strict: false, code: { optimize: false } }).compile(check.schema);
    return check.validate(value);
  };
  for (const file of readdirSync(join(root, "packs"), { recursive: true }).filter((name) => /Server.*json$/.test(name)))
    assert.ok(accepts(file, JSON.parse(readFileSync(join(root, "packs", file)))), file);
  for (const wrong of [
    { Mxa: 1 },
    { Max: "1" },
    { Regenerating: [{ Amount: 1 }] },
    { Regenerating: [{ RegenType: "Additive", Conditions: [{ Id: "Stat" }] }] },
  ])
    assert.ok(!accepts(stat, wrong), JSON.stringify(wrong));
  assert.ok(!accepts("/Server/NPC/Roles/", { Type: "Generic", Instructions: [{ Sensor: { Type: "Age" } }] }));
});

test("the console completes, remembers, and survives a mistake and Ctrl-C", async (t) => {
  const home = folder(t);
  const tmux = (...args) => execFileSync("tmux", ["-u", "-S", join(home, "tmux"), ...args], { encoding: "utf8" });
  const type = async (keys, shown) => {
    tmux("send-keys", ...keys);
    await until(() => shown.test(tmux("capture-pane", "-p")));
  };
  tmux(
    "new-session",
    "-d",
    "-x",
    "120",
    "-y",
    "50",
    "env",
    "-u",
    "LC_ALL",
    "LANG=C",
    `HOME=${home}`,
    program,
    "console",
  );
  try {
    await type([""], /tickwell>/);
    await type(["spa", "Tab", "hero", "Enter"], /spawn hero\ntickwell>/);
    await type(["print hero.Ox", "Tab", "Enter"], /hero.Oxygen = 100\ntickwell>/);
    await type(["Up", "Enter"], /(hero.Oxygen = 100[^]*){2}tickwell>/);
    await type(["damage hreo 1", "Enter"], /\^~~~\n.*hero\ntickwell>/);
    await type(["wait 9000h", "Enter"], /tick \d+ of/);
    await type(["C-c"], /cut short[^]*\ntickwell>/);
    await type(["despawn hero"], /despawn hero/);
    await type(["C-c"], /despawn hero.*\ntickwell>/);
    await type(["print hero.Health", "Enter"], /hero.Health = 100\ntickwell>/);
    await type(["spawn café", "Enter", "print café.Health", "Enter"], /café.Health = 100\ntickwell>/);
    assert.match(readFileSync(join(home, ".tickwell_history"), "utf8"), /spawn\\040hero/);
  } finally {
    tmux("kill-server");
  }
});

test("a path in brackets is a path, and a number with a leading zero is decimal", (t) => {
  const cwd = folder(t, {
    "[v2]/Server/Entity/Stats/Zeal.json": { Max: 9 },
    "[a,b]": "spawn hero\nexpect hero.Zeal.max == 9\nsave w.save",
  });
  assert.equal(tickwell(cwd, "check", "[v2]").status, 0);
  for (const flag of [["--pack", "[v2]"], ["--base=[v2]"]])
    assert.equal(tickwell(cwd, "run", "[a,b]", ...flag).status, 0);
  assert.match(tickwell(cwd, "inspect", "w.save", "--checkpoint", "010").stderr, /no checkpoint 10 here/);
});

test("only a terminal that takes colours gets them", (t) => {
  const cwd = folder(t, { "s.tick": "spawn hero\ndamage hreo 1" });
  const hasEscapes = (setting) => {
    const env = { PATH: process.env.PATH, TERM: "xterm", ...setting };
    return execFileSync("script", ["-qc", `${program} run s.tick`, "/dev/null"], { cwd, env }).includes("\x1b");
  };
  assert.deepEqual([{}, { NO_COLOR: "" }, { NO_COLOR: "1" }, { TERM: "dumb" }].map(hasEscapes), [
    true,
    true,
    false,
    false,
  ]);
});

test("--profile has a row for each system that ran", (t) => {
  const aBlowEachTick = "damage hero 1\nwait 1t\n".repeat(70);
  const cwd = folder(t, { "s.tick": `spawn hero\n${aBlowEachTick}` });
  const { stdout, stderr } = tickwell(cwd, "run", "s.tick", "--json", "--profile");
  assert.equal(JSON.parse(stdout).status, 0);
  assert.match(stderr, /\n {2}regenerate +70 +[\d.]+ +[\d.]+%\n/);
  assert.doesNotMatch(stderr, /No system ran/);
  const shares = [...stderr.matchAll(/([\d.]+)%/g)].map(([, share]) => Number(share));
  assert.ok(Math.abs(shares.reduce((sum, share) => sum + share) - 100) < 1);
});

test("--profile accounts for the ticks that were jumped over", (t) => {
  const cwd = folder(t, { "s.tick": "spawn hero\nwait 70t" });
  const { stderr } = tickwell(cwd, "run", "s.tick", "--profile");
  const ran = Number(stderr.match(/\n {2}regenerate +(\d+) /)[1]);
  const jumped = Number(stderr.match(/No system ran in (\d+) of the world's 70 ticks/)[1]);
  assert.equal(ran + jumped, 70);
});

test("running out of memory names the line", (t) => {
  const cwd = folder(t, { "s.tick": "spawn hero\nspawn p --count 9000000" });
  const { status, stderr } = spawnSync("bash", after("ulimit -v 400000", "run", "s.tick"), { cwd, encoding: "utf8" });
  assert.equal(status, 2);
  assert.match(stderr, /s.tick:2:.*not enough memory/);
});
