// The live page in a network of worlds.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { connect as connectTcp } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { adminAddress, signedIn } from "../program/live_page.js";
import { browse, chromiumOnly, folder, follow, freePort, root, serve, until, write } from "../program/support.js";
import { network } from "./support.js";

test("a page travels with its player, and any world's address leads to it", async (t) => {
  const net = await network(t);
  const [dungeon, hub] = [await net.node("dungeon"), await net.node("hub")];
  const { open, problems } = await browse(t);
  const page = await signedIn(await open(adminAddress(hub)));
  await page.spend("Health", 30);
  await page.click("#travel");
  await page.waitForURL(dungeon.url);
  await page.says("#status.passed", /^guest-1 in dungeon$/);
  await page.has("Health", "70 of 100");
  await page.says("#events", /guest-1 arrived/);

  await page.goto(hub.url);
  await page.waitForURL(dungeon.url);
  await page.click("#travel");
  await page.waitForURL(hub.url);
  await page.says("#status.passed", /^guest-1, admin in hub$/);
  await page.command("travel guest-1 dungeon");
  await page.waitForURL(dungeon.url);

  // The admin's address stays with its world.
  const admin = await open(adminAddress(hub), page);
  await admin.locator("#absence", { hasText: "Your player is in dungeon." }).waitFor();
  await admin.click("text=Join as a second player");
  await (await signedIn(admin)).says("#status.passed", /^guest-2, admin in hub$/);
  assert.deepEqual(problems, []);
});

test("a standby's page leads to the owner", async (t) => {
  const net = await network(t);
  const [owner, standby] = [await net.node("hub"), await net.node("hub")];
  const page = await (await browse(t)).open(standby.url);
  await page.locator("#absence", { hasText: "This is a standby for hub: its owner is" }).locator("a").click();
  await page.waitForURL(owner.url);
  await (await signedIn(page)).says("#status", /^guest-1 in hub$/);
});

/** Runs the block of that page of the docs, with these ports in place of its own. */
async function startNginx(t, cwd, page, ports) {
  const [, block] = /```nginx\n([^]*?)```/.exec(readFileSync(join(root, page), "utf8"));
  const site = block.replace(/\b(443|742\d)\b/g, (port) => (port === "443" ? `127.0.0.1:${ports[port]}` : ports[port]));
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((kind) => `${kind}_temp_path temp;`)
    .join("");
  write(cwd, {
    "nginx.conf": `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${folders}\n${site} }`,
  });
  const certificate =
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=game.example -keyout game.example.key -out game.example.crt";
  execFileSync("openssl", certificate.split(" "), { cwd, stdio: "ignore" });
  const nginx = follow(t, spawn("/usr/sbin/nginx", ["-p", cwd, "-c", "nginx.conf", "-e", "stderr"]));
  const listens = () =>
    new Promise((resolve) => {
      const socket = connectTcp(ports[443], "127.0.0.1", () => resolve(socket.destroy())).on("error", () =>
        resolve(false),
      );
    });
  await until(listens).catch(() => assert.fail(nginx.output));
}

test("behind nginx with TLS, as the docs give it, a page outlives its node", chromiumOnly, async (t) => {
  const net = await network(t);
  const port = await freePort();
  const address = `https://game.localhost:${port}/`;
  const args = ["--allow-host", "game.localhost", "--advertise", address, "--save-every", "0.2"];
  const [owner, standby] = [await net.node("hub", ...args), await net.node("hub", ...args)];
  await startNginx(t, net.cwd, "docs/reference/cluster.md", { 443: port, 7420: standby.port, 7421: owner.port });
  const page = await signedIn(await (await browse(t, { ignoreHTTPSErrors: true })).open(address));
  assert.equal(await page.evaluate(async () => (await fetch("metrics")).status), 403);
  await page.spend("Health", 30);
  await until(async () => (await net.inspect("hub")).entities[0]?.stats.Health === 70);

  await owner.stop("SIGKILL");
  await page.says("#status", /^reconnecting$/);
  await page.says("#status.passed", /^guest-1 in hub$/);
  await page.has("Health", "70 of 100");
  assert.equal(await standby.metric("clients"), 1);
});

test("a server by itself works behind nginx, as the docs give it", chromiumOnly, async (t) => {
  const [cwd, port] = [folder(t), await freePort()];
  const server = await serve(t, cwd, "--allow-host", "game.localhost");
  await startNginx(t, cwd, "docs/reference/server.md", { 443: port, 7420: server.port });
  const page = await (
    await browse(t, { ignoreHTTPSErrors: true })
  ).open(`https://game.localhost:${port}/#token=${server.token}`);
  await (await signedIn(page)).says("#status", /^guest-1, admin$/);
});
