import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import { folder, root, tickwell, write } from "./support.js";

const item = (name) => `My Mod/Server/Item/Items/${name}.json`;

test("--fix changes nothing in a dry run, and nothing the second time", (t) => {
  const before = '\uFEFF{\r\n\t"maxstack": "4",\r\n\t"Glow": 1,\r\n}';
  const cwd = folder(t, { [item("A")]: before });
  const text = () => readFileSync(join(cwd, item("A")), "utf8");
  assert.match(
    tickwell(cwd, "check", "My Mod", "--fix", "--dry-run").stderr,
    /would replace `"maxstack"`[^]*would mend 3/,
  );
  assert.equal(text(), before);
  for (const count of [3, 0]) {
    const { status, stdout, stderr } = tickwell(cwd, "check", "My Mod", "--fix");
    assert.equal(text(), '\uFEFF{\r\n\t"MaxStack": 4,\r\n\t"Glow": 1\r\n}');
    assert.deepEqual([status, stdout.includes("`Glow`"), stderr.includes(`Mended ${count} `)], [0, true, true]);
  }
});

test("a baseline accepts today's findings wherever they move, and no new one", (t) => {
  const cwd = folder(t, { [item("A")]: { MaxStack: "one" }, "notes.txt": "mine" });
  const check = (pack, ...more) => tickwell(cwd, "check", pack, "--baseline", "known.txt", ...more);
  assert.match(check("My Mod").stderr, /known.txt was written, and accepts 1 finding/);
  write(cwd, { [item("A")]: '{\n"Scale": 2,\n"MaxStack": "one"}' });
  renameSync(join(cwd, "My Mod"), join(cwd, "Moved"));
  assert.equal(check("Moved").status, 0);
  write(cwd, { "Moved/Server/Item/Items/A.json": { Scale: "big" } });
  assert.match(check("Moved").stderr, /1 error[^]*has 1 more that --update-baseline would drop/);
  assert.equal(check("Moved", "--update-baseline").status, 0);
  assert.equal(tickwell(cwd, "check", "Moved", "--baseline", "notes.txt", "--update-baseline").status, 2);
  assert.equal(readFileSync(join(cwd, "notes.txt"), "utf8"), "mine");
});

test("what lies past a file's limit of findings is not accepted in silence", (t) => {
  const keys = Object.fromEntries(Array.from({ length: 101 }, (_, index) => [`Glow${index}`, 1]));
  const cwd = folder(t, { [item("A")]: keys });
  const check = (...more) => tickwell(cwd, "check", "My Mod", "--strict", "--baseline", "known.txt", ...more);
  const { status, stdout } = check();
  assert.equal(status, 1);
  assert.match(stdout, /warning.*the rest cannot be accepted/);
  assert.equal(check("--allow", "limit").status, 0);
});

test("a game of one's own has a baseline that moves with it, and no --fix", (t) => {
  const cwd = folder(t, { "Space/Server/Entity/Stats/Health.json": { Max: 9, InitialValue: 9, Glow: 1 } });
  const check = (pack, ...more) => tickwell(cwd, "check", pack, "--standalone", "--strict", ...more);
  assert.match(check("Space", "--baseline", "known.txt").stderr, /accepts 1 finding/);
  assert.equal(check("./Space/", "--baseline", "known.txt").status, 0);
  assert.match(check("Space", "--fix").stderr, /excludes/);
});

test("findings of one cause are grouped, and the last line says what was not checked", (t) => {
  const files = Object.fromEntries([..."ABCDE"].map((name) => [item(name), { Glow: 1, Parent: "Of_The_Game" }]));
  const cwd = folder(t, { ...files, "My Mod/Server/Weathers/Rain.json": {} });
  const { stdout, stderr } = tickwell(cwd, "check", "My Mod");
  assert.equal(stdout.match(/`Glow`/g).length, 1);
  assert.match(stdout, /The same in 4 more places:\n.*B.json:1\n.*C.json:1\n.*D.json:1\n.*E.json:1\n/);
  assert.match(stderr, /5 warnings[^]*\nNot checked: 1 name that only a base can resolve; .*`Weathers`.*\n$/);
});

test("names stand in for a base", (t) => {
  const cwd = folder(t, { "Game/Server/Item/Items/Stick.json": {}, [item("A")]: { Parent: "Twig" } });
  assert.equal(tickwell(cwd, "names", "Game", "-o", "game.names").status, 0);
  assert.equal(tickwell(cwd, "check", "My Mod").status, 0);
  assert.match(tickwell(cwd, "check", "My Mod", "--names", "game.names").stdout, /error: no pack has the item `Twig`/);
});

test("the SARIF has the types of its standard", (t) => {
  const cwd = folder(t, { [item("é")]: { MaxStack: "one", Glow: 1, Parent: "Of_The_Game" } });
  assert.equal(tickwell(cwd, "check", "My Mod", "--sarif", "out.sarif").status, 1);
  const text = readFileSync(join(cwd, "out.sarif"), "utf8");
  const { artifactLocation, region } = JSON.parse(text).runs[0].results[0].locations[0].physicalLocation;
  assert.equal(artifactLocation.uri, "My%20Mod/Server/Item/Items/%C3%A9.json");
  assert.deepEqual(region, { startLine: 1, startColumn: 13, endColumn: 18 });

  const compiles = (json) => {
    write(cwd, {
      "log.ts": `import type { Log } from "${root}/node_modules/@types/sarif";\nexport const log: Log = ${json};`,
    });
    return (
      spawnSync(join(root, "node_modules/.bin/tsc"), ["--noEmit", "--strict", "--lib", "es5", "log.ts"], { cwd })
        .status === 0
    );
  };
  assert.deepEqual([compiles(text), compiles(text.replace('"level"', '"grade"'))], [true, false]);
});

test("the editor's schemas know the game's keys", (t) => {
  const cwd = folder(t);
  assert.equal(tickwell(cwd, "schema").status, 0);
  const validator = (name) =>
    new Ajv({ strict: false }).compile(JSON.parse(readFileSync(join(cwd, `.tickwell/${name}.schema.json`), "utf8")));
  const [isItem, isRole] = [validator("item"), validator("role")];
  assert.ok(
    isItem({ MaxStack: 1, $Comment: "fine", Interactions: { Use: { Interactions: [{ Type: "OfAPlugin", X: 1 }] } } }),
  );
  for (const wrong of [
    { MaxStack: "one" },
    { Glow: 1 },
    { Interactions: { Use: { Interactions: [{ Type: "Parallel", Next: "A" }] } } },
  ])
    assert.ok(!isItem(wrong), JSON.stringify(wrong));
  const roles = join(root, "packs/farm/Server/NPC/Roles");
  for (const name of readdirSync(roles)) assert.ok(isRole(JSON.parse(readFileSync(join(roles, name), "utf8"))), name);
  assert.ok(!validator("drops")({ Container: 3 }));
});
