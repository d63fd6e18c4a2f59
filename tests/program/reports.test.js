import assert from "node:assert/strict";
import { test } from "node:test";
import { browse, folder, phone, root, shows, tickwell } from "./support.js";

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
  await shows(figure, /value\s+start 0\s+end 55[^]*max bound 100[^]*Old\s+start 0\s+end 22/);
  const chart = figure.locator(".chart");
  await chart.hover({ position: { x: 44 + ((await chart.boundingBox()).width - 44) / 2, y: 40 } });
  await shows(figure, /at 5\.\d+ s\s+value 30/);
  const lanes = await page.locator(".lane > span").allInnerTexts();
  for (const lane of ["gliding", "dead", "commands", "deaths", "night", "expectations failed"])
    assert.ok(lanes.includes(`${lane}, in both`), lane);
  assert.match(await page.locator("section", { hasText: "Differences" }).innerText(), /end\s+55\s+22/);
  assert.equal(await page.locator("header .pill").first().innerText(), "1 of 1 expectation failed");
  assert.deepEqual([problems, requests], [[], []]);
});

test("a pack's report has times, influences and the graph of roles", async (t) => {
  const cwd = folder(t, pack("Mod", 5));
  assert.equal(tickwell(cwd, "report", "Mod", `${root}/packs/arcana`, `${root}/packs/farm`, "-o", "r.html").status, 0);
  const { open, problems, requests } = await browse(t);
  const page = await open(`file://${cwd}/r.html`);
  assert.match(await page.locator("tr", { hasText: evil }).innerText(), /19\.03 s\s+19\.03 s\s+never/);
  assert.match(await page.locator("tr", { hasText: "Nightshade" }).innerText(), /-48 in 8 pulses/);
  assert.deepEqual([await page.locator(".graph .role").count(), await page.locator(".graph path").count()], [6, 4]);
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
  const lanes = await (await open(`file://${cwd}/r.html`)).locator(".lane > span").allInnerTexts();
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

test("--vs says when the runs part, and draws both versions' effects, marks and bounds", async (t) => {
  const freeze = (name, Duration) => ({
    [`${name}/Server/Entity/Effects/Freeze.json`]: { Duration },
    [`${name}/Server/Entity/Stats/Zeal.json`]: { Max: Duration },
    [`${name}/Server/Entity/Effects/Doom.json`]: {
      Duration: 20,
      DamageCalculatorCooldown: Duration,
      StatModifiers: { Health: -100 },
    },
  });
  const cwd = folder(t, {
    ...freeze("New", 12),
    ...freeze("Old", 3),
    "s.tick": "pack New\nspawn a\neffect add a Freeze\neffect add a Doom\nwait 20s",
  });
  const summary = tickwell(cwd, "run", "s.tick", "--vs", "Old", "--report", "r.html").stdout;
  assert.match(summary, /The two runs part after 0 s[^]*a +effect Freeze, in all +12 s +3 s/);
  const page = await (await browse(t)).open(`file://${cwd}/r.html`);
  await shows(page.locator("tr", { hasText: "effect Freeze" }), /on\s+off\s+after 3 s/);
  await shows(page.locator("figure", { hasText: "Zeal" }), /max bound 12[^]*max bound in Old 3/);
  const lanes = await page.locator(".lane > span").allInnerTexts();
  for (const lane of ["Freeze", "Freeze, in Old", "deaths", "deaths, in Old"]) assert.ok(lanes.includes(lane), lane);
});

test("--vs a missing or broken pack gives that run's error, and no differences", async (t) => {
  const stat = "Server/Entity/Stats/Zeal.json";
  const cwd = folder(t, {
    [`New/${stat}`]: { Max: 9 },
    [`Broken/${stat}`]: "{",
    "s.tick": "pack New\nspawn a\nexpect a.Zeal == 0",
  });
  const { open } = await browse(t);
  for (const [other, cause] of [
    ["Gone", /no such folder/],
    ["Broken", /`Zeal` was left out/],
  ]) {
    const run = tickwell(cwd, "run", "s.tick", "--vs", other, "--report", "r.html", "--json");
    const [{ compared, differences, otherError }] = JSON.parse(run.stdout).scenarios;
    assert.deepEqual([run.status, compared, differences], [2, false, []]);
    assert.match(otherError.message, cause);
    const page = await open(`file://${cwd}/r.html`);
    await shows(page.locator("section", { hasText: "Differences" }), cause);
    assert.deepEqual(
      [await page.locator("header .passed").count(), await page.getByText("First differs").count()],
      [0, 0],
    );
  }
});

test("a report has what was printed and explained, how often a line held, and whom it leaves out", async (t) => {
  const cwd = folder(t, {
    "s.tick": "spawn a\nspawn crowd --count 9\nevery 1s expect a.Health > 0\nwait 5s\nprint a.Health\nwhy a Stamina",
  });
  tickwell(cwd, "run", "s.tick", "--report", "r.html");
  const page = await (await browse(t)).open(`file://${cwd}/r.html`);
  await shows(page.locator("section", { hasText: "Printed" }), /5 s\s+a\.Health = 100\s+5 s\s+a\.Stamina is 10/);
  await shows(page.locator("tr", { hasText: "expect a.Health" }), /3\s+1 s\s+5\s+0$/);
  await shows(page.locator("section", { hasText: "Notes" }), /covers 4 of 10 entities/);
});

test("several scenarios have a summary on top, which leads to the one that failed", async (t) => {
  const script = (health) => `spawn a\ndamage a 1\nwait 1s\nexpect a.Health == ${health}`;
  const cwd = folder(t, { "a.tick": script(99), "b.tick": script(99), "c.tick": script(5) });
  tickwell(cwd, "run", "a.tick", "b.tick", "c.tick", "--report", "r.html");
  const page = await (await browse(t)).open(`file://${cwd}/r.html`);
  assert.equal(await page.locator(".pill").first().innerText(), "1 failed");
  await page.locator(".pill").first().click();
  await shows(page.locator(":target h1"), /^c\.tick$/);
});

test("a pack's report says what is left out or missing, and when a role changes", async (t) => {
  const Instructions = [
    { Sensor: { Type: "Time", Period: [6, 19] }, Actions: [{ Type: "Role", Role: "Day_Moth" }] },
    { Reference: "Component_Flee" },
  ];
  const cwd = folder(t, {
    "Mod/Server/NPC/Roles/Moth.json": { Type: "Generic", MaxHealth: 5, Instructions },
    "Mod/Server/NPC/Roles/Day_Moth.json": { Type: "Generic", MaxHealth: 5 },
    "Mod/Server/Item/Items/Cracked.json": "{",
  });
  tickwell(cwd, "report", "Mod", "-o", "r.html");
  const page = await (await browse(t)).open(`file://${cwd}/r.html`);
  await shows(
    page.locator("section", { hasText: "did not load" }),
    /`Cracked` was left out because of Mod\/.*Cracked.json:1/,
  );
  await shows(page.locator("tr", { hasText: "Component_Flee" }), /Moth\s+5\s+partial: it lacks 1 file/);
  await shows(
    page.locator("section", { hasText: "Role changes" }).locator("tbody"),
    /Day_Moth\s+between 06:00 and 19:00/,
  );
  assert.match(await page.locator(".graph .label").textContent(), /between 06:00 and 19:00/);
});

test("on a phone each name is beside its numbers, nothing is cut off, and a table filters", async (t) => {
  const cwd = folder(t);
  tickwell(cwd, "report", `${root}/packs/arena`, `${root}/packs/farm`, "-o", "r.html");
  const page = await (await browse(t)).open(`file://${cwd}/r.html`, phone);
  const edges = await page
    .locator("td, .graph")
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().right));
  assert.ok(edges.length > 50 && Math.max(...edges) <= 390);
  const name = await page.locator("td", { hasText: "Barn_Troll_Enraged" }).first().boundingBox();
  assert.ok(name.height < 30, "a name has one line");

  const roles = page.locator("section", { hasText: "Built" });
  await roles.getByRole("searchbox").fill("troll");
  await shows(roles.locator("output"), /^2 of 7 rows$/);
  assert.deepEqual(await roles.locator("td:nth-child(2)").allInnerTexts(), ["200", "320"]);
});
