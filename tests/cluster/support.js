// A PostgreSQL of the test's own, and nodes on it.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { connect, folder, freePort, program, serve, until } from "../program/support.js";

const run = promisify(execFile);
const tools = execFileSync("pg_config", ["--bindir"], { encoding: "utf8" }).trim();
const idOfPostgres = (flag) => Number(execFileSync("id", [flag, "postgres"]));
// PostgreSQL refuses to run as root.
const user = process.getuid() === 0 ? { uid: idOfPostgres("-u"), gid: idOfPostgres("-g") } : {};

export const password = "not-for-logs";
export const addressOn = (port) => `postgresql://tickwell:${password}@127.0.0.1:${port}/postgres?sslmode=disable`;

export async function startPostgres(t) {
  const home = mkdtempSync(join(tmpdir(), "tickwell-postgres-"));
  if (user.uid) chownSync(home, user.uid, user.gid);
  const [data, port] = [join(home, "data"), await freePort()];
  const tool = (name, ...args) => run(join(tools, name), args, { cwd: home, ...user });
  const options = `-p ${port} -c listen_addresses=127.0.0.1 -k ${home}`;
  const database = {
    port,
    url: addressOn(port),
    start: () => tool("pg_ctl", "start", "-D", data, "--log", join(home, "log"), "--options", options),
    /** The mode `immediate` is a crash. */
    stop: (mode = "fast") => tool("pg_ctl", "stop", "-D", data, "--mode", mode),
    sql: async (query) =>
      (await run(join(tools, "psql"), [database.url, "-XAtq", "-v", "ON_ERROR_STOP=1", "-c", query])).stdout.trim(),
  };
  t.after(async () => {
    await database.stop("immediate").catch(() => {});
    rmSync(home, { recursive: true });
  });
  writeFileSync(join(home, "password"), password, { mode: 0o644 });
  await tool(
    "initdb",
    "-D",
    data,
    "-U",
    "tickwell",
    "--pwfile=password",
    "--auth=scram-sha-256",
    "-E",
    "UTF8",
    "--no-locale",
    "--no-sync",
  );
  await database.start();
  return database;
}

export const isReady = (node) =>
  fetch(`${node.url}readyz`, { signal: AbortSignal.timeout(1000) }).then(
    ({ ok }) => ok,
    () => false,
  );

/** A database, and a folder with these files. A world's scenario is `WORLD.tick`, if there is one. */
export async function network(t, files = {}) {
  const nodes = [];
  // They go before their database and their folder do.
  t.after(() => Promise.all(nodes.map((node) => node.stop("SIGKILL"))));
  const [database, cwd] = [await startPostgres(t), folder(t, files)];
  const json = async (...args) =>
    JSON.parse((await run(program, [...args, "--db", database.url, "--json"], { maxBuffer: 1 << 28 })).stdout);
  return {
    database,
    cwd,
    async node(world, ...args) {
      const scenario = `${world}.tick` in files ? [`${world}.tick`] : [];
      const address = args.includes("--db") ? [] : ["--db", database.url];
      const node = await serve(t, cwd, ...scenario, ...address, "--world", world, ...args);
      nodes.push(node);
      return node;
    },
    worlds: async () => (await json("worlds")).worlds,
    inspect: (world, ...args) => json("inspect", "--world", world, ...args),
    /** A traveller's row, as "WORLD MOVE" or "WORLD MOVE gone". */
    row: (name) =>
      database.sql(
        `SELECT concat_ws(' ', world, move, CASE WHEN gone THEN 'gone' END) FROM tickwell_travellers WHERE name = '${name}'`,
      ),
  };
}

/** Signs in to a node as its admin, once it serves and knows of that many other worlds. */
export async function admin(node, otherWorlds = 0) {
  await until(() => isReady(node));
  const client = await connect(node, { token: node.token, look: "" });
  assert.ok(client.admin);
  await until(() => client.last.pulse?.worlds.length >= otherWorlds);
  /** Waits until a subject has this value. */
  client.sees = async (subject, value) => {
    const [wanted, read] = [`${subject} = ${value}`, () => client.command(`print ${subject}`)];
    await until(async () => (await read()) === wanted).catch(async () => assert.equal(await read(), wanted));
  };
  return client;
}

export async function checkpointed(node) {
  const written = await node.metric("checkpoints_total");
  await until(async () => (await node.metric("checkpoints_total")) >= written + 2);
}

export const says = (node, pattern) =>
  until(() => pattern.test(node.output)).catch(() => assert.match(node.output, pattern));
