import Ajv from "ajv";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, program, root, start, tickwell, until, write } from "./support.js";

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
    accepts: new Ajv({ strict: false }).compile(JSON.parse(readFileSync(join(cwd, url)))),
  }));
  const accepts = (path, value) => checks.find((check) => path.includes(check.folder)).accepts(value);
  for (const packs of ["packs", "tests/packs"])
    for (const file of readdirSync(join(root, packs), { recursive: true }).filter((name) => /Server.*json$/.test(name)))
      assert.ok(accepts(file, JSON.parse(readFileSync(join(root, packs, file)))), file);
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
  const tmux = (...args) => execFileSync("tmux", ["-S", join(home, "tmux"), ...args], { encoding: "utf8" });
  const type = async (keys, shown) => {
    tmux("send-keys", ...keys);
    await until(() => shown.test(tmux("capture-pane", "-p")));
  };
  tmux("new-session", "-d", "-x", "120", "-y", "50", "env", `HOME=${home}`, program, "console");
  try {
    await type([""], /tickwell>/);
    await type(["spa", "Tab", "hero", "Enter"], /spawn hero\ntickwell>/);
    await type(["print hero.Ox", "Tab", "Enter"], /hero.Oxygen = 100\ntickwell>/);
    await type(["Up", "Enter"], /(hero.Oxygen = 100[^]*){2}tickwell>/);
    await type(["damage hreo 1", "Enter"], /\^~~~\n.*hero\ntickwell>/);
    await type(["wait 9000h", "Enter"], /tick \d+ of/);
    await type(["C-c"], /cut short.*\ntickwell>/);
  } finally {
    tmux("kill-server");
  }
});
