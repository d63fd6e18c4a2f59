// The package under Node for Windows, in Wine. `./dev verify windows` runs this, and gives it that node.exe.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { closeSync, existsSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { folder, root, write } from "../program/support.js";
import { filesOf } from "./large_base.js";
import { zipOf } from "./site.js";

const node = resolve(process.argv[2]);
const onDrive = (path) => `Z:${path.replaceAll("/", "\\")}`;

test("it takes Windows' paths", (t) => {
  const cwd = folder(t);
  execFileSync("tar", ["-xf", join(root, "build/npm", readdirSync(join(root, "build/npm"))[0])], { cwd });
  // Node cannot use a pipe that Wine was given.
  const tickwell = (...args) => {
    const output = openSync(join(cwd, "output"), "w");
    const { status } = spawnSync("wine", [node, "package\\tickwell.js", ...args], {
      cwd,
      stdio: ["ignore", output, output],
    });
    closeSync(output);
    return `${readFileSync(join(cwd, "output"), "utf8")}status ${status}`;
  };

  assert.match(tickwell("new", "My Mods\\Zèle"), /status 0$/);
  write(cwd, { "My Mods/Zèle/Server/Entity/Stats/Zeal.json": { InitialValue: 1, Min: 0, max: 5 } });
  assert.match(tickwell("check", onDrive(join(cwd, "My Mods/Zèle")), "--fix"), /Zeal\.json:1: replaced[^]*status 0$/);
  assert.match(tickwell("run", "My Mods\\Zèle\\*.tick", "--report", onDrive(join(cwd, "r.html"))), /passed\nstatus 0$/);
  assert.ok(existsSync(join(cwd, "r.html")));
  assert.match(tickwell("check", "C:\\Gone"), /C:\/Gone: error: no pack here[^]*status 2$/);

  const zip = onDrive(zipOf(t, "Arena.zip", Object.fromEntries(filesOf(join(root, "packs/arena")))));
  const duel = tickwell("duel", zip, "--weapon", "Ash_Glaive", "--against", "Iron_Sentry", "--scenario");
  write(cwd, { "elsewhere/duel.tick": duel.replace(/status 0$/, "") });
  assert.match(tickwell("run", "elsewhere\\duel.tick", "--quiet"), /foe.died_at = 6.9\nstatus 0$/);
  assert.match(tickwell("run", onDrive(join(root, "tests/world/determinism.tick")), "--quiet"), /status 0$/);
});
