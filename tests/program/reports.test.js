import assert from "node:assert/strict";
import { test } from "node:test";
import { browse, folder, root, tickwell } from "./support.js";

const evil = "<script>alert(1)<!--";
const pack = (name, amount) => ({
  [`${name}/Server/Entity/Stats/${evil}.json`]: {
    Max: 100,
    Regenerating: [{ Interval: 1, Amount: amount, RegenType: "Additive" }],
  },
});

test("a run's report draws everything offline, and names stay text", async (t) => {
  const script = `pack New\nspawn </script>\nflag </script> gliding on\ntime dusk\nwait 10s\ndamage </script> 100\nwait 1s\nexpect </script>.${evil} == 1`;
  const cwd = folder(t, { ...pack("New", 5), ...pack("Old", 2), "s.tick": script });
  assert.equal(tickwell(cwd, "run", "s.tick", "--report", "r.html", "--vs", "Old").status, 1);
  const { open, problems, requests } = await browse(t);
  const page = await open(`file://${cwd}/r.html`);
  const figure = page.locator("figure", { hasText: evil });
  assert.match(await figure.innerText(), /value 55[^]*Old 22[^]*max 100/);
  const canvas = figure.locator("canvas");
  await canvas.hover({ position: { x: 52 + ((await canvas.boundingBox()).width - 52) / 2, y: 40 } });
  assert.match(await figure.innerText(), /at 5\.\d+ s[^]*value 30/);
  const lanes = await page.locator(".lane span").allInnerTexts();
  for (const lane of ["gliding", "dead", "commands", "deaths", "night", "expectations failed"])
    assert.ok(lanes.includes(lane), lane);
  assert.match(await page.locator("section", { hasText: "Differences" }).innerText(), /end\s+55\s+22/);
  assert.equal(await page.locator("header .pill").innerText(), "1 of 1 expectation failed");
  assert.deepEqual([problems, requests], [[], []]);
});

test("a pack's report has times, influences and the graph of roles", async (t) => {
  const cwd = folder(t, pack("Mod", 5));
  assert.equal(tickwell(cwd, "report", "Mod", `${root}/packs/arcana`, `${root}/packs/farm`, "-o", "r.html").status, 0);
  const { open, problems, requests } = await browse(t);
  const page = await open(`file://${cwd}/r.html`);
  assert.match(await page.locator("tr", { hasText: evil }).innerText(), /19\.03 s\s+19\.03 s\s+never/);
  assert.match(await page.locator("tr", { hasText: "Nightshade" }).innerText(), /-48 in 8 pulses/);
  assert.deepEqual([await page.locator(".graph rect").count(), await page.locator(".graph path").count()], [6, 4]);
  assert.deepEqual([problems, requests], [[], []]);
});

test("a pack's tables sort, and mark what is partial", async (t) => {
  const cwd = folder(t, { "Mod/Server/Item/Items/Wand.json": { Interactions: { Use: { Interactions: ["Gone"] } } } });
  assert.equal(tickwell(cwd, "report", "Mod", `${root}/packs/arena`, "-o", "r.html").status, 0);
  const { open, problems } = await browse(t);
  const page = await open(`file://${cwd}/r.html`);
  const weapons = page.locator("section", { hasText: "Pressed as often" });
  const order = () => weapons.locator("td:first-child").allInnerTexts();
  await weapons.getByRole("button", { name: "A second" }).click();
  assert.deepEqual(await order(), ["Cinder_Tome", "Ash_Glaive"]);
  await weapons.getByRole("button", { name: "A second" }).click();
  assert.deepEqual(await order(), ["Ash_Glaive", "Cinder_Tome"]);
  const wand = page.locator("tr", { hasText: "Wand" });
  await wand.getByText("partial").click();
  assert.match(await wand.innerText(), /unknown[^]*no pack has the interaction `Gone`/);
  assert.deepEqual(problems, []);
});

test("a duel's report has lanes for the fight, and its scenario runs from anywhere", async (t) => {
  const cwd = folder(t);
  const duel = ["duel", `${root}/packs/arena`, "--weapon", "Ash_Glaive", "--against", "Iron_Sentry"];
  assert.equal(JSON.parse(tickwell(cwd, ...duel, "--json", "--report", "r.html").stdout).seconds, 6.9);
  const { open, problems } = await browse(t);
  const lanes = await (await open(`file://${cwd}/r.html`)).locator(".lane span").allInnerTexts();
  for (const lane of ["presses", "hits taken", "primary cooldown", "busy"]) assert.ok(lanes.includes(lane), lane);
  assert.deepEqual(problems, []);

  const elsewhere = folder(t, { "d.tick": tickwell(cwd, ...duel, "--scenario").stdout });
  assert.match(tickwell(elsewhere, "run", "d.tick", "--quiet", "--strict").stdout, /foe.died_at = 6.9\n/);
});

test("what a run assumed is in its summary, JSON and page, and fails --strict", async (t) => {
  const cwd = folder(t, {
    "Mod/Server/Item/Interactions/Slow.json": { Type: "Simple", RunTime: 2 },
    "s.tick": "pack Mod\nspawn a\nuse a Slow\nuse a Slow",
  });
  const summary = tickwell(cwd, "run", "s.tick", "--report", "r.html", "--vs", "Mod").stdout;
  assert.match(summary, /`RunTime` was not followed.*Slow.json:1, 2 times[^]*`edition 2`/);
  assert.doesNotMatch(summary, /the same|No stat moved\./);
  const [assumed] = JSON.parse(tickwell(cwd, "run", "s.tick", "--json").stdout).scenarios[0].assumed;
  assert.deepEqual([assumed.kind, assumed.subject, assumed.line, assumed.count], ["field", "RunTime", 1, 2]);
  assert.equal(tickwell(cwd, "run", "s.tick", "--strict").status, 1);
  assert.equal(tickwell(cwd, "run", "s.tick", "--strict", "--edition", "2").status, 0);
  const page = await (await browse(t)).open(`file://${cwd}/r.html`);
  assert.match(await page.locator("section", { hasText: "To assume less" }).innerText(), /RunTime/);
});
