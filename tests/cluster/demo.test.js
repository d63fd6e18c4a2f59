import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, follow, program, root, serve, tickwell } from "../program/support.js";
import { admin, isReady, says, startPostgres } from "./support.js";

const addressOf = (demo, label) => {
  const [, url, port, token] = new RegExp(`^${label} +(http:\\S+:(\\d+)/)#token=(\\w+)`, "m").exec(demo.output);
  return { url, port, token };
};

test("the demo serves three nodes, keeps its worlds, and leaves nothing running", async (t) => {
  const home = folder(t);
  chmodSync(home, 0o755);
  const env = { ...process.env, TICKWELL: program, TICKWELL_DEMO: home };
  for (const isFirstTime of [true, false]) {
    const child = spawn("scripts/cluster_demo.sh", ["0"], { cwd: root, env });
    const demo = follow(t, child, "SIGTERM");
    await says(demo, /Ctrl-C stops everything/);
    const [hub, dungeon, standby] = ["hub", "dungeon", "standby"].map((label) => addressOf(demo, label));
    assert.deepEqual(await Promise.all([hub, dungeon, standby].map(isReady)), [true, true, false]);
    if (isFirstTime) assert.equal(await (await admin(hub, 1)).command("travel pilgrim dungeon"), "");
    await (await admin(dungeon)).sees("pilgrim5.alive", true);

    const [, sockets] = /host=([^&]+)/.exec(demo.output);
    await demo.stop("SIGINT");
    assert.equal(spawnSync("pgrep", ["-f", sockets]).status, 1);
  }
});

test("the commands of docs/cluster.md work", async (t) => {
  const database = await startPostgres(t);
  const [, block] = /```console\n([^]*?)\n```/.exec(readFileSync(join(root, "docs/cluster.md"), "utf8"));
  let output = "";
  for (const line of block.split("\n")) {
    const [, command, ...args] = line
      .replace(/postgresql:\S+/, database.url)
      .replace(/--port \d+/, "--port 0")
      .split(/ +/);
    if (command !== "serve") output += tickwell(root, command, ...args).stdout;
    else assert.ok((await serve(t, root, ...args)).url);
  }
  assert.match(output, /dungeon +http\S+ +1 +1 .*\n +hub +http\S+ +1 +6 [^]*daisy \S+: Wild_Calf/);
});
