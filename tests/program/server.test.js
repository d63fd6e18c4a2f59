import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { get } from "node:http";
import { connect as connectTcp } from "node:net";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { connect, folder, follow, serve, until, write } from "./support.js";

test("it starts with nothing, and answers only its own site", async (t) => {
  const server = await serve(t, folder(t));
  const status = async (path, headers) =>
    (await once(get(server.url + path, { headers }), "response"))[0].resume().statusCode;
  const upgrade = {
    Connection: "Upgrade",
    Upgrade: "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
  };
  assert.deepEqual([await status(""), await status("healthz"), await status("nothing")], [200, 200, 404]);
  assert.equal(await status("", { Host: "other.example" }), 403);
  assert.equal(await status("ws", { ...upgrade, Origin: "http://other.example" }), 403);
  await until(async () => (await server.metric("tick_seconds_count")) > 5);
  assert.equal(await server.stop("SIGINT"), 0);
});

test("a client past a limit is dropped with a reason, and nobody else is", async (t) => {
  const server = await serve(t, folder(t));
  const bystander = await connect(server);
  const offences = {
    "commands need the token": ({ socket }) => socket.send('{"command": "time dusk"}'),
    "not a JSON object": ({ socket }) => socket.send("[".repeat(4000)),
    "a frame is too large": ({ socket }) => socket.send(Buffer.from("garbage, and more of it")),
    "too many requests": ({ socket, replica }) => Array.from({ length: 1000 }, () => socket.send(replica.spend(0, 0))),
    "too large a message": ({ socket }) => socket.send(Buffer.alloc(5000)),
  };
  for (const [reason, offend] of Object.entries(offences)) {
    const client = await connect(server);
    offend(client);
    assert.equal((await client.closed) || "too large a message", reason);
    await until(async () => (await server.metric(`dropped_clients_total{reason="${reason}"}`)) === 1);
  }
  assert.equal(await (await connect(server, { token: "guess" })).closed, "wrong token");
  bystander.socket.send(bystander.replica.spend(0, 10));
  await until(() => bystander.own("Health").confirmed === 90);
  assert.equal(await server.metric("clients"), 1);
});

test("a client that never reads is dropped when its queue is full", async (t) => {
  const churn = ["Health", "Immunity", "SignatureCharges"].flatMap((stat) =>
    ["put", "remove"].map(
      (verb) => `every 1t modifier ${verb} crowd ${stat} ${"k".repeat(200)} ${verb === "put" ? "add 1" : ""}`,
    ),
  );
  const server = await serve(t, folder(t, { "s.tick": ["spawn crowd --count 99", ...churn].join("\n") }), "s.tick");
  (await connect(server)).socket.pause();
  await until(async () => (await server.metric('dropped_clients_total{reason="too slow a reader"}')) === 1);
  assert.equal(await server.metric("clients"), 0);
});

test("the admin sees private stats, and names no file", async (t) => {
  const cwd = folder(t, { "s.tick": "spawn npc\nevery 1t stat subtract npc Oxygen 50" });
  const server = await serve(t, cwd, "s.tick");
  const [admin, player] = [await connect(server, { token: server.token }), await connect(server)];
  const npcStats = ({ replica, names }) =>
    replica.stats(Number(Object.keys(names).find((id) => names[id] === "npc"))).map(({ type }) => type.id);
  assert.deepEqual(
    [npcStats(admin).includes("Oxygen"), npcStats(player).includes("Oxygen"), npcStats(player).includes("Health")],
    [true, false, true],
  );
  assert.match(await admin.command("why npc Oxygen"), /npc.Oxygen is \d+/);
  for (const command of ["save x", "every 1t save x", "load x", "wait 1h"])
    assert.match(await admin.command(command), /running server/);
  assert.ok(!existsSync(`${cwd}/x`));
  await admin.command("despawn npc");
  await until(() => server.output.includes("`npc` was despawned") && player.replica.entities.size === 2);
});

test("it carries on from its last checkpoint, and a secret gets its entity back", async (t) => {
  const cwd = folder(t);
  let server = await serve(t, cwd, "--save", "w.save", "--save-every", "0.1");
  let client = await connect(server);
  const { secret } = client;
  client.socket.send(client.replica.spend(0, 30));
  await until(() => client.own("Health").confirmed === 70);
  const written = await server.metric("checkpoints_total");
  await until(async () => (await server.metric("checkpoints_total")) >= written + 2);
  await server.stop("SIGKILL");

  server = await serve(t, cwd, "--save", "w.save");
  assert.equal((await connect(server, { secret: "0".repeat(32) })).own("Health").value, 100);
  client = await connect(server, { secret });
  client.socket.send(client.replica.spend(0, 30));
  await until(() => client.own("Health").confirmed === 40);
  assert.equal(await server.stop("SIGTERM"), 0);

  server = await serve(t, cwd, "--save", "w.save");
  client = await connect(server, { secret });
  assert.equal(client.own("Health").value, 40);
  await connect(server, { secret });
  assert.equal(await client.closed, "signed in elsewhere");

  write(cwd, { "notes.txt": "mine" });
  assert.equal((await serve(t, cwd, "--save", "notes.txt")).child.exitCode, 2);
  assert.equal(readFileSync(`${cwd}/notes.txt`, "utf8"), "mine");
});

test("--watch reloads packs, and outlives a broken one", async (t) => {
  const file = "Mod/Server/Entity/Stats/Zeal.json";
  const cwd = folder(t, { [file]: { InitialValue: 9, Max: 9 } });
  const server = await serve(t, cwd, "--pack", "Mod", "--watch");
  const client = await connect(server);
  write(cwd, { [file]: "{" });
  await until(() => server.output.includes("as they were"));
  write(cwd, { [file]: { Max: 4 } });
  await until(() => client.own("Zeal").value === 4);
  assert.equal(await server.stop("SIGTERM"), 0);
});

test("it says when it falls behind", async (t) => {
  const server = await serve(t, folder(t));
  server.child.kill("SIGSTOP");
  setTimeout(() => server.child.kill("SIGCONT"), 700);
  await until(() => server.output.includes("falling behind"));
  assert.ok((await server.metric("skipped_ticks_total")) > 0);
});

test("health checks may use HEAD, or HTTP/1.0 with no Host", async (t) => {
  const server = await serve(t, folder(t));
  const ask = (request) => {
    const socket = connectTcp(server.port, "127.0.0.1");
    socket.write(`${request}\r\n\r\n`);
    return text(socket);
  };
  assert.match(await ask("GET /healthz HTTP/1.0"), /^HTTP\/1.\d 200 [^]*\r\n\r\nok\n$/);
  assert.match(
    await ask("HEAD /healthz HTTP/1.1\r\nHost: localhost"),
    /^HTTP\/1.1 200 [^]*Length: 3\r\n(.+\r\n)*\r\n$/,
  );
  assert.match(await ask("GET /healthz HTTP/1.1"), /^HTTP\/1.1 403/);
});

test("a large first message arrives, and a server that stops says so", async (t) => {
  const modifiers = Array.from({ length: 250 }, (_, n) => `modifier put crowd Health ${"k".repeat(200)}${n} add 1`);
  const server = await serve(t, folder(t, { "s.tick": ["spawn crowd --count 99", ...modifiers].join("\n") }), "s.tick");
  const client = await connect(server);
  await until(() => client.replica.entities.size === 100);
  assert.ok((await server.metric("sent_bytes_total")) > 4 << 20);
  const closed = once(client.socket, "close");
  await server.stop("SIGTERM");
  assert.equal((await closed)[0], 1001);
});

test("--watch reads packs on another thread than the tick's", async (t) => {
  const file = "Mod/Server/Entity/Stats/Zeal.json";
  const cwd = folder(t, { [file]: { Max: 9 } });
  const server = await serve(t, cwd, "--pack", "Mod", "--watch");
  const trace = follow(t, spawn("strace", ["-f", "-o", `${cwd}/calls`, "-e", "trace=openat", "-p", server.child.pid]));
  await until(() => trace.output.includes("attached"));
  write(cwd, { [file]: { Max: 44 } });
  await until(() => server.output.includes("reloaded"));
  await trace.stop("SIGTERM");
  const [, thread] = /^(\d+) .*Zeal.json/m.exec(readFileSync(`${cwd}/calls`, "utf8"));
  assert.notEqual(Number(thread), server.child.pid);
});
