import assert from "node:assert/strict";
import { test } from "node:test";
import { browse, folder, serve, until } from "./support.js";

test("two pages share a world, each with its own secrets and predictions", async (t) => {
  const cwd = folder(t, { "Mod/Server/Entity/Stats/Mana.json": { InitialValue: 50, Max: 50 } });
  let server = await serve(t, cwd, "--pack", "Mod", "--save", "w.save");
  const { open, problems } = await browse(t);
  const amount = (page, name, stat) => page.locator(`[data-name="${name}"] [data-stat="${stat}"] .amount`);
  const shows = (page, name, stat, text) =>
    amount(page, name, stat)
      .filter({ hasText: new RegExp(`^${text}$`) })
      .waitFor();
  const admin = await open(`${server.url}#token=${server.token}`);
  await shows(admin, "guest-1", "Mana", "50 / 50");
  const [first, second] = [await open(server.url), await open(server.url)];
  const command = async (text) => {
    await admin.fill("#command", text);
    await admin.press("#command", "Enter");
  };
  const [one, two] = await Promise.all([first, second].map((page) => page.locator("#status.passed").innerText()));

  await command(`damage ${one} 25`);
  await shows(second, one, "Health", "75 / 100");
  await shows(first, two, "Health", "100 / 100");
  await shows(first, one, "Mana", "50 / 50");
  assert.deepEqual([await amount(first, two, "Mana").count(), await amount(second, one, "Mana").count()], [0, 0]);
  assert.ok(await first.isDisabled("#command"));

  await first.selectOption("#spent", "Mana");
  await first.fill("#latency", "2000");
  await first.fill("#cost", "60");
  await first.click("#spend button");
  await shows(first, one, "Mana", "0 / 50");
  await shows(first, one, "Mana", "50 / 50");
  await first.fill("#latency", "0");
  await first.fill("#cost", "20");
  await first.click("#spend button");
  await shows(admin, one, "Mana", "30 / 50");
  await amount(admin, one, "Health").click();
  await admin.locator("#why", { hasText: `${one}.Health is 75` }).waitFor();

  assert.equal(await first.getAttribute("#sky", "data-part"), "day");
  await command("time dusk");
  for (const page of [first, second])
    await page.locator('#sky[data-part="night"] #clock', { hasText: "19:" }).waitFor();
  await (await open(`${server.url}#token=wrong`)).locator("#status", { hasText: "refused: wrong token" }).waitFor();
  assert.deepEqual(problems, []);

  await server.stop("SIGTERM");
  await first.locator("#status", { hasText: "reconnecting" }).waitFor();
  server = await serve(t, cwd, "--pack", "Mod", "--save", "w.save", "--port", server.port);
  await until(async () => (await first.innerText("#status")) === one && (await server.metric("clients")) === 3);
  await shows(first, one, "Mana", "30 / 50");
});
