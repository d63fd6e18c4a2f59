import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";
import WebSocket from "ws";
import { Replica } from "../../web/live/replica.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = process.env.TICKWELL ?? join(root, "build/release/bin/tickwell");

/** A folder that goes when the test ends. Values that are not text are written as JSON. */
export function folder(t, files = {}) {
  const path = mkdtempSync(join(tmpdir(), "tickwell-"));
  t.after(() => rmSync(path, { recursive: true, maxRetries: 5 }));
  write(path, files);
  return path;
}

export function write(path, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), typeof content === "string" ? content : JSON.stringify(content));
  }
}

export const tickwell = (cwd, ...args) => spawnSync(program, args, { cwd, encoding: "utf8" });

/** The arguments of a shell that runs `setup`, such as a `ulimit`, and then becomes the program. */
export const after = (setup, ...args) => ["-c", `${setup}; exec "$0" "$@"`, program, ...args];

export async function until(holds) {
  for (
    const deadline = Date.now() + Number(process.env.TICKWELL_PATIENCE ?? 30) * 1000;
    !(await holds());
    await sleep(20)
  )
    if (Date.now() > deadline) throw new Error(`never: ${holds}`);
}

/** Waits until a locator's text matches. */
export async function shows(locator, pattern) {
  const text = async () => (await locator.allInnerTexts()).join("\n");
  await until(async () => pattern.test(await text())).catch(async () => assert.match(await text(), pattern));
}

/** Runs the program in the background until the test ends. */
export const start = (t, cwd, ...args) => follow(t, spawn(program, args, { cwd }));

export function follow(t, child, lastSignal = "SIGKILL") {
  const running = { child, output: "", exited: once(child, "exit") };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (running.output += text));
  running.stop = async (signal) => {
    child.kill(signal);
    return (await running.exited)[0];
  };
  t.after(() => running.stop(lastSignal));
  return running;
}

export const serve = (t, cwd, ...args) => serveAfter(t, cwd, ":", ...args);

export async function serveAfter(t, cwd, setup, ...args) {
  const port = args.includes("--port") ? [] : ["--port", "0"];
  const server = follow(t, spawn("bash", after(setup, "serve", ...port, ...args), { cwd }));
  await until(() => /token=\w{32}/.test(server.output) || server.child.exitCode !== null);
  [, server.url, server.port, server.token] = /(http:\S+:(\d+)\/)#token=(\w+)/.exec(server.output) ?? [];
  server.metric = async (name) => {
    const lines = (await (await fetch(`${server.url}metrics`)).text()).split("\n");
    return Number(
      lines
        .find((line) => line.startsWith(`tickwell_${name} `))
        ?.split(" ")
        .at(-1) ?? 0,
    );
  };
  return server;
}

/** A client on the page's own replica. */
export async function connect(server, greeting = {}) {
  const socket = new WebSocket(`ws://127.0.0.1:${server.port}/ws`);
  const client = {
    socket,
    replica: new Replica(),
    replies: [],
    /** The last of each type. */
    last: {},
    closed: new Promise((resolve) => socket.on("close", (code, reason) => resolve(String(reason)))),
  };
  socket.on("message", (data, binary) => {
    if (binary) return client.replica.receive(data);
    const message = JSON.parse(data);
    client.last[message.type] = message;
    if (message.type === "reply") client.replies.push(message);
    if (["welcome", "names"].includes(message.type)) Object.assign(client, message);
  });
  await once(socket, "open");
  socket.send(JSON.stringify({ zstd: "stored", ...greeting }));
  const { replica, last } = client;
  await until(
    () => replica.entities.size > 0 || last.waiting || last.elsewhere || socket.readyState !== WebSocket.OPEN,
  );
  client.own = (id) => client.replica.stats(client.replica.self).find(({ type }) => type.id === id);
  client.command = async (command) => {
    socket.send(JSON.stringify({ command }));
    await until(() => client.replies.length > 0);
    return client.replies.shift().lines.join("\n");
  };
  return client;
}

/** A port that was free a moment ago. */
export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export const inFirefox = process.env.TICKWELL_BROWSER === "firefox";
export const phone = { viewport: { width: 390, height: 844 }, hasTouch: true };
/** For a test that needs what only Chromium lets a test do. */
export const chromiumOnly = { skip: inFirefox && "Firefox cannot be driven so" };

/** `problems` gets every console error and exception, and every dialog that no test answers. */
export async function browse(t, contextOptions = {}) {
  const executablePath = spawnSync("which", [inFirefox ? "firefox-esr" : "chromium"], {
    encoding: "utf8",
  }).stdout.trim();
  const browser = await (inFirefox
    ? firefox.launch({ channel: "moz-firefox", executablePath })
    : chromium.launch({ executablePath }));
  t.after(() => browser.close());
  const [problems, requests] = [[], []];
  /** `where` is a page, whose storage the new one shares, or the options of a new context. */
  const open = async (url, where = {}) => {
    const page = await (where.context?.() ?? (await browser.newContext({ ...contextOptions, ...where }))).newPage();
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("pageerror", (problem) => problems.push(problem));
    page.on("dialog", (dialog) => page.listenerCount("dialog") === 1 && problems.push(dialog));
    page.on("request", (request) => request.url() !== url && requests.push(request.url()));
    await page.goto(url);
    return page;
  };
  return { open, problems, requests };
}
