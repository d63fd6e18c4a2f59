// The live page when its tab, its connection or its server goes away.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { adminAddress, signedIn } from "./live_page.js";
import { FaultyProxy } from "./proxy.js";
import { browse, folder, serve, write } from "./support.js";

const stat = (id) => `Mod/Server/Entity/Stats/${id}.json`;

test("a closed tab comes back as the same player, also after another world was served there", async (t) => {
  const cwd = folder(t);
  let server = await serve(t, cwd, "--save", "w.save");
  const { open } = await browse(t);
  const first = await signedIn(await open(server.url));
  await first.spend("Health", 30);
  await first.says("#pending", /^$/);
  await first.close();

  for (const [file, health] of [
    ["other.save", 100],
    ["w.save", 70],
  ]) {
    await server.stop("SIGTERM");
    server = await serve(t, cwd, "--save", file, "--port", server.port);
    const again = await signedIn(await open(server.url, first));
    await again.has("Health", `${health} of 100`);
    await again.close();
  }
});

test("a second tab takes the player over, and the first can join as another", async (t) => {
  const server = await serve(t, folder(t));
  const { open } = await browse(t);
  const first = await signedIn(await open(server.url));
  const second = await signedIn(await open(server.url, first));
  await first.says("#absence", /guest-1 is now played in another tab/);
  await first.click("text=Join as a second player");
  await first.says("#status", /^guest-2$/);
  await second.says("#status", /^guest-1$/);
});

test("a server that is frozen is noticed, and the clock stops", async (t) => {
  const server = await serve(t, folder(t));
  const page = await signedIn(await (await browse(t)).open(server.url));
  server.child.kill("SIGSTOP");
  await page.says("#absence", /Nothing has arrived for \d s/);
  const clock = await page.innerText(".time");
  assert.match(clock, /as last heard/);
  await page.spend("Health", 1);
  await page.says("#spend", /Not sent, since the server cannot be reached/);
  await page.says("#absence", /Nothing has arrived for 1[2-9] s/);
  assert.equal(await page.innerText(".time"), clock);
  server.child.kill("SIGCONT");
  await page.says("#status.passed", /^guest-1$/);
  await page.has("Health", "100 of 100");
});

test("a connection that is cut comes back, and withdraws what was predicted", async (t) => {
  const server = await serve(t, folder(t));
  const proxy = await FaultyProxy.start(t, server.port);
  const page = await signedIn(await (await browse(t)).open(`http://127.0.0.1:${proxy.port}/`));
  proxy.silence();
  await page.spend("Health", 30);
  await page.has("Health", "70 of 100");
  proxy.cut();
  await page.says("#absence", /The connection is lost/);
  await page.has("Health", "100 of 100");
  await page.says("#spend", /no answer came/i);
  proxy.release();
  await page.says("#status.passed", /^guest-1$/);
  await page.spend("Health", 5);
  await page.says("#pending", /^$/);
  await page.has("Health", "95 of 100");
});

test("after a restart the admin is told why it is a player, and its selection is kept by id", async (t) => {
  const cwd = folder(t, { [stat("Zeal")]: { InitialValue: 9, Max: 9 } });
  const first = await serve(t, cwd, "--pack", "Mod");
  const page = await signedIn(await (await browse(t)).open(adminAddress(first)));
  await page.click('[data-stat="Zeal"]');
  await first.stop("SIGTERM");
  await page.says("#absence", /The connection is lost: the server is stopping/);
  write(cwd, { [stat("Awe")]: { Max: 3 } });
  await serve(t, cwd, "--pack", "Mod", "--watch", "--port", first.port);
  await page.has("Awe", "0 of 3");
  await page.says("#notice", /does not know the admin's token.*You go on as a player/);
  await page.says('#stat h3, .stat[aria-pressed="true"]', /^Zeal\s+9 of 9\nguest-1.Zeal$/);

  rmSync(join(cwd, stat("Zeal")));
  await page.says("#stat", /^The packs no longer have Zeal. Choose a stat/);

  await page.goto("about:blank");
  await sleep(100);
  await page.goto(adminAddress(first));
  await page.says("#notice", /You go on as a player/);
  await page.says("#status.passed", /^guest-1$/);
});
