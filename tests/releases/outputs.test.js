// Holds today's program to release 1's files and outputs. `./dev verify releases` unpacks and builds that release.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, program } from "../program/support.js";

const source = process.env.RELEASE_SOURCE;
const releasedProgram = process.env.RELEASE_PROGRAM;

const run = (binary, args) => spawnSync(binary, args, { cwd: source, encoding: "utf8", maxBuffer: 1 << 28 });

/** Each member's path and type, with all of a list's items under one path. */
function membersOf(value, path = "", found = new Set()) {
  if (value !== null) found.add(`${path}: ${Array.isArray(value) ? "list" : typeof value}`);
  if (value !== null && typeof value === "object")
    for (const [key, inner] of Object.entries(value))
      membersOf(inner, `${path}/${Array.isArray(value) ? "*" : key}`, found);
  return found;
}

function assertNoMemberIsLost(...args) {
  const [then, now] = [releasedProgram, program].map((binary) => run(binary, [...args, "--json"]));
  assert.equal(now.status, then.status, now.stderr);
  const [before, after] = [then, now].map(({ stdout }) => membersOf(JSON.parse(stdout)));
  assert.ok(before.size > 3);
  assert.deepEqual(
    [...before].filter((member) => !after.has(member)),
    [],
  );
}

const scenarios = ["packs", "tests/scenarios"].flatMap((top) =>
  readdirSync(join(source, top), { recursive: true })
    .filter((path) => path.endsWith(".tick"))
    .map((path) => join(top, path)),
);
assert.ok(scenarios.length > 10);

for (const scenario of scenarios)
  test(`${scenario} passes and prints the same`, () => {
    const [then, now] = [releasedProgram, program].map((binary) => run(binary, ["run", scenario, "--quiet"]));
    assert.deepEqual([now.status, now.stdout], [0, then.stdout], now.stderr);
  });

test("run has lost no member", (t) => {
  const broken = folder(t, { "no.tick": "spawn a\nexpect a.Health == 1\nprint tick", "bad.tick": "dance" });
  const short = scenarios.filter((path) => !/week|no-drift/.test(path));
  assertNoMemberIsLost("run", ...short, join(broken, "no.tick"), join(broken, "bad.tick"));
  assertNoMemberIsLost("run", "packs/arcana/caster.tick");
});

test("check has lost no member", (t) => {
  const mod = folder(t, { "Server/Entity/Stats/A.json": '{"Mxa": 1}', "Server/Entity/Stats/B.json": "{" });
  assertNoMemberIsLost("check", mod);
});

test("inspect has lost no member", () => assertNoMemberIsLost("inspect", "tests/fixtures/format-1.save"));
