// Nothing that the program writes costs its user a file.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, lstatSync, readFileSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { after, folder, program, start, tickwell, until, write } from "./support.js";

const stat = "Mod/Server/Entity/Stats/Zeal.json";
const read = (cwd, file) => readFileSync(join(cwd, file), "latin1");

test("an output never replaces an input, or another output", (t) => {
  const cwd = folder(t, {
    [stat]: { Max: 9 },
    "first.tick": "spawn hero\nsave w.save",
    "s.txt": "pack Mod\nload w.save",
    "old.bin": "PK\x03\x04",
  });
  tickwell(cwd, "run", "first.tick");
  symlinkSync(stat, join(cwd, "link.html"));
  const inputs = ["s.txt", "./Mod/../s.txt", "first.tick", stat, "link.html", "w.save", "old.bin"];
  for (const file of inputs) {
    const before = read(cwd, file);
    const calls = ["--report", "--csv", "--junit"].map((flag) => ["run", "s.txt", flag, file]);
    if (!file.endsWith(".txt")) calls.push(["report", "Mod", "-o", file]);
    for (const call of calls) assert.match(tickwell(cwd, ...call).stderr, /would overwrite/, call.join(" "));
    assert.equal(read(cwd, file), before);
  }
  assert.match(tickwell(cwd, "run", "s.txt", "--csv", "a", "--junit", "./a").stderr, /another output/);
  write(cwd, { "saves.tick": "spawn hero\nsave new.save" });
  assert.match(tickwell(cwd, "run", "saves.tick", "--csv", "new.save").stderr, /overwrite a save/);
  assert.equal(tickwell(cwd, "inspect", "new.save").status, 0);
});

test("a write that fails leaves the old file, and nothing else", (t) => {
  const cwd = folder(t, { "s.tick": "spawn hero", "r.html": "the old report" });
  const { status, stderr } = spawnSync("bash", after("ulimit -f 8", "run", "s.tick", "--report", "r.html"), { cwd });
  assert.equal(status, 2);
  assert.match(String(stderr), /r.html.*cannot write this file: File too large/);
  assert.equal(read(cwd, "r.html"), "the old report");
  assert.deepEqual(readdirSync(cwd).sort(), ["r.html", "s.tick"]);
});

test("a replaced file keeps its link and its permissions, and a pipe is written as it is", (t) => {
  const cwd = folder(t, { "s.tick": "spawn hero\ndamage hero 5", "real.csv": "old" });
  chmodSync(join(cwd, "real.csv"), 0o640);
  symlinkSync("real.csv", join(cwd, "link.csv"));
  tickwell(cwd, "run", "s.tick", "--csv", "link.csv");
  assert.ok(lstatSync(join(cwd, "link.csv")).isSymbolicLink());
  assert.equal(statSync(join(cwd, "real.csv")).mode & 0o777, 0o640);
  assert.match(read(cwd, "real.csv"), /"Health",0.0000,95/);
  const piped = spawnSync("bash", ["-c", '"$0" run s.tick --quiet --csv /dev/stdout | cat', program], { cwd });
  assert.equal(String(piped.stdout), read(cwd, "real.csv"));
});

test("a first save is synced, then renamed, and then its folder is synced", (t) => {
  const cwd = folder(t, { "s.tick": "spawn hero\nsave w.save" });
  spawnSync("strace", ["-y", "-o", "calls", "-e", "trace=fsync,/^rename", program, "run", "s.tick"], { cwd });
  const lastCalls = read(cwd, "calls").split("\n").slice(-5, -2);
  assert.match(lastCalls[0], /^fsync\(\d+<.*\.new>\)/);
  assert.match(lastCalls[1], /^rename.*w\.save"/);
  assert.match(lastCalls[2], /^fsync\(\d+<.*\/tickwell-\w+>\)/);
});

test("a run that is stopped writes what it has, and says where it was", async (t) => {
  const lines = ["spawn hero", "every 1s stat subtract hero Stamina 3", "wait 2s", "expect hero.Health == 0"];
  const cwd = folder(t, { "s.tick": [...lines, "wait 1000000000t"].join("\n") });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    const run = start(t, cwd, "run", "s.tick", "--report", `${signal}.html`);
    await until(() => run.output.includes("s.tick:4"));
    await run.stop(signal);
    assert.equal(run.child.signalCode, signal);
    assert.match(read(cwd, `${signal}.html`), /Stamina[^]*stopped at this line|stopped at this line[^]*Stamina/);
  }
});

test("a CSV that was thinned says so", (t) => {
  const churn = "spawn hero\nevery 2t stat set hero Health 1\nwait 1t\nevery 2t stat set hero Health 2";
  const cwd = folder(t, { "long.tick": `${churn}\nwait 40000t`, "short.tick": `${churn}\nwait 400t` });
  assert.match(tickwell(cwd, "run", "long.tick", "--csv", "o.csv").stderr, /o.csv: note: 1 of its series/);
  assert.equal(tickwell(cwd, "run", "short.tick", "--csv", "o.csv").stderr, "");
});
