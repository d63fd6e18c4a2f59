import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { test } from "node:test";
import { folder, follow, program, root } from "../program/support.js";
import { admin, isReady, says } from "./support.js";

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
