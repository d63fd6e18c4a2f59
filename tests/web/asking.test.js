import assert from "node:assert/strict";
import { test } from "node:test";
import { root, shows, tickwell } from "../program/support.js";
import { answer, button, choose, editor, findings, openExample, retype, showFile, visit, zipOf } from "./site.js";

async function writeScenario(page, text) {
  await page.locator(".panel .cm-content").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

test("a duel and the tables run again after an edit, and say what it changed", async (t) => {
  const { page } = await visit(t);
  await openExample(page, "arena");
  await button(page, "Duel").click();
  await shows(answer(page), /Ash_Glaive \(primary\) against Iron_Sentry\s+Killed at 6\.9 s/);
  await page.getByLabel("Against").selectOption("player");
  // The combo is 14, 14 and 30, and so a player's 100 Health take six blows.
  await shows(answer(page), /against a player\s+Killed at [\d.]+ s, with 6 presses/);

  await showFile(page, "Glaive_Sweep");
  await retype(page, "30", "72");
  await shows(
    answer(page),
    /with 3 presses[^]*In the mod as opened: Killed at [\d.]+ s, with 6 presses[^]*The two runs part after/,
  );
  await button(page, "Tables").click();
  await shows(
    answer(page),
    /What the edits changed[^]*14 Slashing, 14 Slashing, 30 Slashing\s+14 Slashing, 14 Slashing, 72 Slashing/,
  );
  await answer(page).getByRole("link", { name: "Cinder_Tome" }).first().click();
  await shows(page.locator(".file h3"), /Cinder_Tome\.json$/);

  await button(page, "Duel").click();
  await showFile(page, "Ash_Glaive");
  await editor(page).press("x");
  await shows(page.locator(".panel [role=alert]"), /the item `Ash_Glaive` was left out/);
});

test("many duels and a sweep give the native program's figures, and can be stopped", async (t) => {
  const { page } = await visit(t);
  await openExample(page, "arena");
  await button(page, "Duel").click();
  await page.getByText("Armour, timing").click();
  await page.getByLabel("Runs, each").fill("900000");
  await page.locator(".working progress[value]").waitFor();
  await button(page, "Stop").click();
  await shows(page.getByRole("alert"), /Stopped, with no answer/);

  await page.getByLabel("Runs, each").fill("20");
  await page.getByLabel("Vary").fill("Iron_Sentry/MaxHealth=50,400");
  await shows(answer(page), /400/);
  const duel = ["duel", "packs/arena", "--weapon", "Ash_Glaive", "--against", "Iron_Sentry", "--runs", "20"];
  const native = tickwell(root, ...duel, "--vary", "Iron_Sentry/MaxHealth=50,400").stdout.replace(/\s+/g, " ");
  const rows = await answer(page).locator("tbody tr").allInnerTexts();
  assert.ok(rows.length > 1);
  for (const row of rows) assert.ok(native.includes(row.trim().replace(/\s+/g, " ")), row);
  await page.getByLabel("Runs, each").fill("1e3");
  await shows(page.getByRole("alert"), /whole number/);
});

test("a scenario is completed and run, and says what it assumed and what it did not follow", async (t) => {
  const { page } = await visit(t);
  await choose(
    page,
    zipOf(t, "Mod.zip", {
      "Server/Entity/Stats/Zeal.json": { InitialValue: 4, Max: 9 },
      "Server/Item/Interactions/Slow.json": { Type: "OfAPlugin" },
    }),
  );
  await button(page, "Scenario").click();
  await shows(answer(page), /hero\.Health = 60/);
  await writeScenario(page, "pack ../Other\nspawn a\nuse a Slow\nprint ");
  await page.keyboard.type("a.ze");
  await shows(page.locator(".cm-tooltip-autocomplete"), /^a\.Zeal$/);
  await page.locator(".cm-tooltip-autocomplete li").click();
  await shows(answer(page), /`pack \.\.\/Other`, was not followed[^]*Assumed[^]*OfAPlugin[^]*a\.Zeal = 4/);
  await writeScenario(page, "spawn a\nuse a Slow\nprint a.Zeal ");
  await page.keyboard.type("a.Stamina", { delay: 50 });
  await page.waitForTimeout(400);
  await page.keyboard.press("Enter");
  await shows(answer(page), /a\.Stamina = 10/);
  await answer(page)
    .getByRole("link", { name: /Slow\.json:2/ })
    .click();
  await shows(page.locator(".file .cm-activeLine"), /OfAPlugin/);

  await showFile(page, "Zeal");
  await retype(page, "4", "6");
  await shows(answer(page), /print\s+a\.Zeal = 6\s+a\.Zeal = 4/);
  await page.getByLabel("Runs, each").fill("3");
  await shows(answer(page), /Against the mod as opened[^]*a\.Zeal, mean\s+6\s+4/);
});

test("`why` leads to the line of a step, of a role and of a built-in rule", async (t) => {
  const { page } = await visit(t);
  await openExample(page, "arena");
  await button(page, "Why").click();
  await page.getByLabel("Stat", { exact: true }).selectOption("Stamina");
  await answer(page)
    .getByTitle(/<built-in>.*Stamina/)
    .last()
    .click();
  await shows(page.locator(".file"), /Stats\/Stamina\.json[^]*not the mod's[^]*"Interval"/);

  await page.getByLabel("Explain").selectOption("a press");
  await shows(answer(page), /DamageEntity/);
  await answer(page)
    .getByTitle(/^arena\//)
    .last()
    .click();
  await shows(page.locator(".file h3"), /^Server\/Item\//);
  await page.getByLabel("Explain").selectOption("an NPC");
  await answer(page)
    .getByRole("link", { name: /Iron_Sentry\.json/ })
    .first()
    .click();
  await shows(editor(page), /MaxHealth/);
});

test("running out of memory gives a message, and loses no edit", async (t) => {
  const { page } = await visit(t);
  const stats = Array.from({ length: 2000 }, (_, index) => [
    `Server/Entity/Stats/S${index}.json`,
    { InitialValue: 1, Min: 0, Max: 77, Regenerating: [{ Interval: 1, Amount: 1, RegenType: "Additive" }] },
  ]);
  await choose(page, zipOf(t, "Mod.zip", Object.fromEntries(stats)));
  await findings(page).waitFor();
  await showFile(page, "S0.json");
  await retype(page, "77", "88");
  await button(page, "Scenario").click();
  await writeScenario(page, "spawn crowd --count 1000000\nwait 2t");
  await page
    .locator(".panel")
    .getByText(/memory/)
    .first()
    .waitFor({ timeout: 120_000 });
  await writeScenario(page, "spawn a\nprint a.S0.max");
  await shows(answer(page), /a\.S0\.max = 88/);
});
