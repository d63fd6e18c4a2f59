// What the live page shows of a world, and what can be done there.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { adminAddress, signedIn } from "./live_page.js";
import { browse, chromiumOnly, connect, folder, phone, root, serve, until, write } from "./support.js";

const stat = (id) => `Mod/Server/Entity/Stats/${id}.json`;

/** A server, and its admin's page. */
async function served(t, files, args, context) {
  const cwd = folder(t, files);
  const server = await serve(t, cwd, ...args);
  const { open, problems } = await browse(t);
  const visit = async (address = server.url, where = context) => signedIn(await open(address, where));
  return { cwd, server, problems, visit, admin: await visit(adminAddress(server)) };
}

test("two pages share a world, each with its own secrets and predictions", async (t) => {
  const { admin, visit, problems } = await served(t, { [stat("Mana")]: { InitialValue: 50, Max: 50 } }, [
    "--pack",
    "Mod",
  ]);
  const [first, second] = [await visit(), await visit()];
  await admin.command(`damage ${first.name} 25`);
  await second.choose(first.name);
  await second.has("Health", "75 of 100");
  assert.equal(await second.locator('[data-stat="Mana"]').count(), 0);
  await second.says("#selected", /Only it and the admin see .*\d+ more stats/);
  assert.ok(await first.isDisabled("#command"));

  await first.fill("#latency", "2000");
  await first.spend("Mana", 60);
  await first.has("Mana", "0 of 50");
  await first.has("Mana", "50 of 50");
  await first.says("#spend", /Refused: it needs 60 of Mana, and has 50/);
  await first.says("#stat .keys", /lowest 50/);
  await first.fill("#latency", "0");
  await first.spend("Mana", 20);
  await admin.choose(first.name);
  await admin.has("Mana", "30 of 50");
  await admin.click("#stat summary");
  await admin.says("#stat pre", new RegExp(`${first.name}.Health is 75`));

  assert.equal(await first.getAttribute("#sky", "data-part"), "day");
  await admin.command("time dusk");
  for (const page of [first, second]) await page.says('#sky[data-part="night"] #clock', /^19:/);
  assert.deepEqual(problems, []);
});

test("every stat has a row, with its whole name and its exact numbers", async (t) => {
  const { cwd, admin, visit } = await served(t, { [stat("Zeal")]: { InitialValue: 9, Max: 9 } }, [
    "--pack",
    "Mod",
    "--watch",
  ]);
  const player = await visit();
  const long = "Thaumaturgical_Resonance_Of_The_Northern_Reaches";
  const rows = [
    ["Rage", { InitialValue: 0, Max: 100 }, "0 of 100"],
    ["Half", { InitialValue: 0.5, Max: 1 }, "0.5 of 1"],
    ["Chill", { InitialValue: -20, Min: -100, Max: 0 }, "-20 of -100 to 0"],
    ["Trace", { InitialValue: 0.04, Max: 2 }, "0.04 of 2"],
    [long, { InitialValue: 1, Max: 1234687 }, "1 of 1234687"],
  ];
  write(cwd, Object.fromEntries(rows.map(([id, file]) => [stat(id), file])));
  for (const page of [admin, player]) for (const [id, , text] of rows) await page.has(id, text);
  const label = player.locator(`[data-stat="${long}"] > span`).first();
  assert.equal(await label.innerText(), long);
  assert.ok(await label.evaluate((element) => element.scrollWidth <= element.clientWidth));
  await player.spend("Zeal", 9);
  await player.has("Zeal", "0 of 9");
});

test("300 entities are counted, paged and searched, and a quiet list is not painted again", async (t) => {
  const scenario = `pack "${root}/packs/farm"\nspawn calf Wild_Calf --count 299\nspawn guest-star Barn_Troll\ntime pause`;
  const { server, admin } = await served(t, { "s.tick": scenario }, ["s.tick"]);
  const names = () => admin.locator("#entities b").allInnerTexts();
  const calves = (first, count) => Array.from({ length: count }, (_, index) => `calf${first + index}`);
  await admin.reload();
  await admin.says("#extent", /^1 to 100 of 301 entities$/);
  assert.deepEqual(await names(), calves(1, 100));

  await until(async () => (await admin.locator("#entities .bar").count()) === 100);
  await sleep(2500);
  const changes = await admin.evaluate(async () => {
    let count = 0;
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver((records) => (count += records.length)).observe(
      document.querySelector("#entities"),
      everything,
    );
    await new Promise((resolve) => setTimeout(resolve, 1000));
    return count;
  });
  assert.equal(changes, 0);

  for (const first of [101, 201, 301]) {
    await admin.click('[aria-label="Next page"]');
    await admin.says("#extent", new RegExp(`^${first} to`));
  }
  assert.deepEqual(await names(), ["guest-star"]);
  await admin.fill("#search", "CALF29");
  await admin.says("#extent", /^11 found among 301$/);
  assert.deepEqual(await names(), ["calf29", ...calves(290, 10)]);
  await admin.fill("#search", "troll");
  await admin.choose("guest-star");
  await admin.says("#selected h2", /guest-star Barn_Troll/);

  // A client that does not choose is shown it too.
  await admin.command("despawn calf");
  const client = await connect(server);
  await until(() => Object.values(client.names).includes("guest-star"));
});

const isOnScreen = (page, selector) =>
  page.locator(selector).evaluate((element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + width / 2, top + height - 2));
  });

for (const [device, context, options] of [
  ["desktop", { viewport: { width: 1280, height: 720 } }, {}],
  ["phone", phone, chromiumOnly],
])
  test(`on a ${device} the chart and the controls stay in sight`, options, async (t) => {
    const stats = Array.from({ length: 40 }, (_, index) => [stat(`Extra${index}`), { Max: 5 }]);
    const files = { "s.tick": "pack Mod\nspawn crowd --count 300", ...Object.fromEntries(stats) };
    const { admin } = await served(t, files, ["s.tick"], context);
    await admin.click('[data-stat="Extra9"]');
    for (const selector of ["#spend button", "#stat .chart", "#status"])
      assert.ok(await isOnScreen(admin, selector), selector);
    assert.ok(
      await admin.evaluate(
        () =>
          document.documentElement.scrollHeight <= innerHeight && document.documentElement.scrollWidth <= innerWidth,
      ),
    );
    assert.ok((await admin.locator('[data-stat="Extra9"]').boundingBox()).height >= 44);
    await admin.tab("Console");
    assert.ok(await isOnScreen(admin, "#command"));

    await admin.tab("Selected");
    const labels = await admin.evaluate(() =>
      window.Chart.getChart(document.querySelector("canvas")).scales.x.ticks.flatMap(({ label }) => label),
    );
    assert.match(labels.join(), /^(\d*[05] s,?){2,}$/);
  });

test("the status can be read, in light and in dark", chromiumOnly, async (t) => {
  const { admin } = await served(t, {}, []);
  const luminance = (colour) => {
    const [red, green, blue] = colour.match(/\d+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  for (const colorScheme of ["light", "dark"]) {
    await admin.emulateMedia({ colorScheme });
    const colours = await admin
      .locator("#status")
      .evaluate((pill) => [getComputedStyle(pill).color, getComputedStyle(pill).backgroundColor]);
    for (const colour of colours) assert.match(colour, /^rgb\(/);
    const [dark, light] = colours.map(luminance).sort((a, b) => a - b);
    assert.ok((light + 0.05) / (dark + 0.05) >= 4.5);
  }
});

test("gear, effects and cooldowns show, and a press is predicted", async (t) => {
  const blink = {
    Cooldown: { Id: "Blink", Cooldown: 30 },
    Interactions: [
      {
        Type: "StatsCondition",
        Costs: { Zeal: 4 },
        Next: { Type: "ChangeStat", StatModifiers: { Zeal: -4 }, Next: { Type: "ApplyEffect", EffectId: "Haste" } },
      },
    ],
  };
  const files = {
    "s.tick": `edition 2\nrolls middle\npack Mod\npack "${root}/packs/arena"\nspawn dummy`,
    [stat("Zeal")]: { InitialValue: 3, Max: 9 },
    "Mod/Server/Entity/Effects/Haste.json": { Duration: 50 },
    "Mod/Server/Item/Items/Wand.json": { Weapon: {}, Interactions: { Ability2: blink, Use: "Nowhere" } },
  };
  const { admin, visit, problems } = await served(t, files, ["s.tick"]);
  const player = await visit();
  await admin.command(`equip ${player.name} weapon Wand`);
  await admin.says("#log", /weapon Wand\ndone$/);
  await player.says("#gear", /Wand weapon/);
  await player.click('[data-button="Use"]:has-text("root missing")');
  await player.says("#buttons", /Refused: no pack has Nowhere/);
  await player.click('[data-button="Ability2"]');
  await player.says("#buttons", /Refused: .*Zeal/);

  await admin.command(`stat set ${player.name} Zeal 9`);
  await player.has("Zeal", "9 of 9");
  await sleep(500);
  await player.fill("#latency", "2000");
  await player.click('[data-button="Ability2"]');
  const predicted = await player.innerText("#selected");
  for (const pattern of [/5 of 9/, /Haste (50|49)\.\d s/, /Ability2\s+(30|29)\.\d s/, /1 predicted/])
    assert.match(predicted, pattern);
  await player.says("#cooldowns", /Blink \d\d\.\d s/);
  await player.says("#pending", /^$/);
  await player.has("Zeal", "5 of 9");
  assert.equal(await player.locator("#effects .chip").count(), 1);
  await player.fill("#latency", "0");
  await player.press('[data-button="Ability2"]', "Enter");
  await player.says("#buttons", /Refused: .*cool/);

  for (const command of [`equip ${player.name} utility Cinder_Tome`, "effect add dummy Haste"])
    await admin.command(command);
  await player.says("#gear", /Cinder_Tome/);
  await admin.command(`stat maximize ${player.name} Mana`);
  await player.choose("dummy");
  await sleep(500);
  await player.click('[data-button="Ability1"]');
  await player.has("Health", "[1-9]\\d of 100");
  await admin.choose("dummy");
  await admin.says("#effects", /Haste/);
  await player.click("#me");
  await player.says("#cooldowns", /Cinder .*1 of 2 charges/);
  assert.deepEqual(problems, []);
});

test("the dead are told why they cannot spend, and can respawn", async (t) => {
  const { admin, visit } = await served(t, {}, []);
  const player = await visit();
  await admin.command(`damage ${player.name} 500`);
  await player.has("Health", "0 of 100");
  await player.spend("Oxygen", 1);
  await player.says("#spend", /Refused: it is dead/);
  await player.click("#respawn");
  await player.has("Health", "100 of 100");
  assert.equal(await player.locator("#respawn").count(), 0);
});

test("a broken file is shown with its line and cause, each time that it is saved", async (t) => {
  const { cwd, server, admin, visit } = await served(t, { [stat("Zeal")]: { Max: 9 } }, ["--pack", "Mod", "--watch"]);
  const player = await visit();
  for (const times of [1, 2]) {
    write(cwd, { [stat("Fresh")]: `{\n"Max": <b>${" ".repeat(times)}}` });
    await until(() => server.output.match(/Fresh.json:2.*\n.*reloaded the packs, but/g)?.length === times);
    await admin.says("#problems", /Mod\/Server\/Entity\/Stats\/Fresh.json:2: \w.*left out/);
    await player.says("#problems li", /^Fresh.json:2: /);
  }
  write(cwd, { [stat("Fresh")]: { Max: 1 }, [stat("Zeal")]: "\n\n{" });
  await player.says("#problems li", /^Zeal.json:3: .*goes on with the packs as they were\)$/m);
  write(cwd, { [stat("Zeal")]: { Max: 4 } });
  await player.has("Zeal", "0 of 4");
  await player.locator("#problems").waitFor({ state: "detached" });
});

test("a spawn that the save replaces is named, and so is an edit that is not read", async (t) => {
  const cwd = folder(t, { "s.tick": "spawn old --count 2" });
  await (await serve(t, cwd, "s.tick", "--save", "w.save")).stop("SIGTERM");
  write(cwd, { "s.tick": "spawn old --count 3\nspawn fresh" });
  const server = await serve(t, cwd, "s.tick", "--save", "w.save", "--watch");
  const lacks = /the saved world replaces what this scenario spawns, and lacks `fresh`.* 1 of the 3 in `old`/;
  assert.match(server.output, lacks);
  const page = await signedIn(await (await browse(t)).open(server.url));
  await page.says("#problems", lacks);
  write(cwd, { "s.tick": "spawn another" });
  await page.says("#problems", /s.tick: this scenario has changed, and is only read when the server starts/);
});

test("the console has help, a history, and the output of what it repeats", async (t) => {
  const { admin } = await served(t, { "s.tick": "spawn <i>npc</i>" }, ["s.tick"]);
  await admin.command("help");
  await admin.says("#log", /spawn NAME \[ROLE\]/);
  await admin.command("every 1s print <i>npc</i>.Health");
  await admin.says("#log", /(<i>npc<\/i>.Health = 100\n?){2}/);
  await admin.fill("#command", "half typ");
  const after = async (key) => (await admin.press("#command", key), admin.inputValue("#command"));
  const seen = [];
  for (const key of ["ArrowUp", "ArrowUp", "ArrowUp", "ArrowDown", "ArrowDown"])
    seen.push((await after(key)).slice(0, 5));
  assert.deepEqual(seen, ["every", "help", "help", "every", "half "]);
  await admin.command("despawn <i>npc</i>");
  await admin.says("#log", /`<i>npc<\/i>` was despawned/);
  assert.equal(await admin.locator("i:not(.bar i)").count(), 0);
});

test("a page that is opened later has the recent events, and counts the older ones", async (t) => {
  const scenario = `pack "${root}/packs/farm"\nspawn herd Wild_Calf --count 150\nspawn daisy Wild_Calf\nrole herd Aurochs\nwait 1s\nrole daisy Tame_Calf\nwait 1s`;
  const { admin } = await served(t, { "s.tick": scenario }, ["s.tick"]);
  await admin.says(
    "#events",
    /guest-1 joined\n\d\d:\d\d\s+daisy changed from Wild_Calf to Tame_Calf\n[^]*herd150 changed[^]*Not kept: 52 earlier events/,
  );
  await admin.click('#events button:text-is("daisy")');
  await admin.says("#selected h2", /daisy Tame_Calf/);
});
