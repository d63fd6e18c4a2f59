// A served world is never lost.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync, statSync } from "node:fs";
import { connect as connectTcp } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { connect, folder, follow, serve, serveAfter, tickwell, until } from "./support.js";

const saved = (cwd, file = "w.save") => JSON.parse(tickwell(cwd, "inspect", file, "--json").stdout);
const names = (cwd) => saved(cwd).entities.map(({ name }) => name);

async function spawnAsAdmin(server, name) {
  const admin = await connect(server, { token: server.token });
  await admin.command(`spawn ${name}`);
  return admin;
}

test("a save has one server at a time, and no run writes to it meanwhile", async (t) => {
  const cwd = folder(t, { "s.tick": "save w.save" });
  const first = await serve(t, cwd, "--save", "w.save");
  const second = await serve(t, cwd, "--save", "./w.save");
  assert.equal(second.child.exitCode, 2);
  assert.match(tickwell(cwd, "run", "s.tick").stderr, /s.tick:1.*a running server keeps its world/);
  await first.stop("SIGKILL");
  assert.equal(await (await serve(t, cwd, "--save", "w.save")).stop("SIGTERM"), 0);
  assert.deepEqual(readdirSync(cwd).sort(), ["s.tick", "w.save"]);
});

test("SIGHUP saves, a scenario's save line does not undo that, and the file is private", async (t) => {
  const cwd = folder(t, { "s.tick": "spawn first\nsave w.save" });
  tickwell(cwd, "run", "s.tick");
  chmodSync(join(cwd, "w.save"), 0o644);
  let server = await serve(t, cwd, "s.tick", "--save", "w.save");
  await spawnAsAdmin(server, "later");
  assert.equal(await server.stop("SIGHUP"), 0);
  server = await serve(t, cwd, "s.tick", "--save", "w.save");
  await until(() => /s.tick:2.*this line is skipped/.test(server.output));
  await server.stop("SIGTERM");
  assert.ok(names(cwd).includes("later"));
  assert.equal(statSync(join(cwd, "w.save")).mode & 0o777, 0o600);
});

test("a checkpoint of a file that is not there is refused", async (t) => {
  const cwd = folder(t);
  const { status, stderr } = tickwell(cwd, "serve", "--port", "0", "--save", "w.save", "--checkpoint", "2");
  assert.equal(status, 2);
  assert.match(stderr, /no such save file/);
  assert.deepEqual(readdirSync(cwd), []);
});

test("clients cannot use up the descriptors that saving needs", async (t) => {
  const cwd = folder(t);
  const server = await serveAfter(t, cwd, "ulimit -n 64", "--save", "w.save", "--save-every", "0.1");
  await spawnAsAdmin(server, "later");
  const sockets = Array.from({ length: 80 }, () => connectTcp(server.port, "127.0.0.1").on("error", () => {}));
  t.after(() => sockets.forEach((socket) => socket.destroy()));
  await Promise.all(sockets.map((socket) => once(socket, "connect")));
  const { checkpoint } = saved(cwd);
  await until(() => saved(cwd).checkpoint >= checkpoint + 2);
  assert.equal(await server.stop("SIGTERM"), 0);
  assert.doesNotMatch(server.output, /error/);
  assert.ok(names(cwd).includes("later"));
});

test("a save that a backup holds gets a file beside it, which the next start takes up", async (t) => {
  const cwd = folder(t);
  let server = await serve(t, cwd, "--save", "w.save");
  await spawnAsAdmin(server, "later");
  const backup = follow(t, spawn("sqlite3", ["w.save"], { cwd }));
  backup.child.stdin.write("BEGIN; SELECT count(*) FROM checkpoints;\n");
  await until(() => backup.output !== "");
  assert.equal(await server.stop("SIGTERM"), 0);
  await until(() => /saved .*w.save.rescue at tick/.test(server.output));
  await backup.stop("SIGKILL");

  server = await serve(t, cwd, "--save", "w.save");
  await server.stop("SIGTERM");
  assert.ok(names(cwd).includes("later"));
  assert.deepEqual(readdirSync(cwd), ["w.save"]);
});

test("a server that runs out of memory goes on as it was", async (t) => {
  const cwd = folder(t);
  const server = await serveAfter(t, cwd, "ulimit -v 400000", "--save", "w.save");
  const admin = await spawnAsAdmin(server, "later");
  assert.match(await admin.command("spawn p --count 9000000"), /not enough memory.*last good state/);
  assert.equal(await admin.command("print later.Health"), "later.Health = 100");
  assert.equal(await server.stop("SIGTERM"), 0);
  assert.deepEqual(names(cwd).sort(), ["guest-1", "later"]);
});
