import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { placeAt } from "../../web/page/editor/json_place.js";
import { chromiumOnly, phone, shows } from "../program/support.js";
import {
  answer,
  button,
  choose,
  downloaded,
  editor,
  findings,
  openExample,
  retype,
  showFile,
  visit,
  zipOf,
} from "./site.js";

const zeal = "Server/Entity/Stats/Zeal.json";
const stat = (key) => `\uFEFF{\r\n  "InitialValue": 5,\r\n  "$Comment": "🙂", "Min": 0, "${key}": 10\r\n}\r\n`;
const mod = (key) => ({ "manifest.json": {}, [zeal]: stat(key), "Common/Icons/é.png": Buffer.from([137, 80, 0, 255]) });

/** Each entry's name and date, its packed size and its bytes, as Python reads them. */
function entriesOf(zip) {
  const script = `import json, sys, zipfile
with zipfile.ZipFile(sys.argv[1]) as archive:
    print(json.dumps({each.filename: [each.date_time, each.compress_size, archive.read(each).hex()] for each in archive.infolist()}))`;
  return JSON.parse(execFileSync("python3", ["-c", script, zip]));
}

test("findings follow the keys, open their line and mend it, in a file as Windows saves it", async (t) => {
  const { page } = await visit(t);
  await choose(page, zipOf(t, "Mod.zip", mod("Maxx")));
  await page.locator(".finding", { hasText: "`Maxx`" }).first().click();
  await shows(page.locator(".cm-activeLine"), /Maxx/);
  await shows(page.locator(".file .cm-lintRange"), /"Maxx"/);
  await button(page, 'Write "Max"').click();
  await shows(findings(page), /No mistakes found/);
  await shows(editor(page), /"🙂", "Min": 0, "Max": 10/);

  await retype(page, "Min", "min");
  await shows(findings(page), /`min`/);
  await button(page, "Fix all that are certain").click();
  await shows(findings(page), /No mistakes found[^]*Mended 1 finding in 1 file/);
  await retype(page, "10", "]");
  await shows(findings(page), /1 error[^]*Zeal\.json:3/);
  await showFile(page, "manifest");
  await showFile(page, "Zeal");
  await editor(page).press("Control+z");
  await shows(editor(page), /"Max": 10/);
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Revert").click();
  await shows(findings(page), /`Maxx`/);
});

test("a download has the edits with their line ends, and every other entry as it was", chromiumOnly, async (t) => {
  const { page } = await visit(t);
  const zip = zipOf(t, "Mod.zip", { ...mod("Maxx"), "old.txt": "a", "gone.txt": "b" });
  await choose(page, zip);
  await findings(page).waitFor();
  assert.deepEqual(readFileSync(await downloaded(page, "Download mod")), readFileSync(zip));

  await showFile(page, "Zeal");
  await retype(page, "Maxx", "Max");
  assert.equal(readFileSync(await downloaded(page, "Download file"), "utf8"), stat("Max"));
  await showFile(page, "old.txt");
  page.once("dialog", (dialog) => dialog.accept("docs\\new.txt"));
  await button(page, "Rename").click();
  await showFile(page, "gone.txt");
  await button(page, "Delete").click();
  await shows(page.locator(".file"), /This file is deleted/);

  const [before, after] = [entriesOf(zip), entriesOf(await downloaded(page, "Download mod"))];
  assert.deepEqual(Object.keys(after).sort(), ["Common/Icons/é.png", zeal, "docs/new.txt", "manifest.json"]);
  for (const name of ["Common/Icons/é.png", "manifest.json"]) assert.deepEqual(after[name], before[name]);
  assert.deepEqual([after[zeal][2], after["docs/new.txt"][2]], [Buffer.from(stat("Max")).toString("hex"), "61"]);
});

test("a new file is checked, and its keys and words are completed by what its Type allows", async (t) => {
  const { page } = await visit(t);
  await openExample(page, "arena");
  page.once("dialog", (dialog) => dialog.accept("Server/Item/Interactions/Zap.json"));
  await button(page, "New").click();
  await page.locator(".file .cm-focused").waitFor();
  const complete = async (typed, offered) => {
    await page.keyboard.type(typed);
    await shows(page.locator(".cm-tooltip-autocomplete [aria-selected]"), offered);
    // CodeMirror takes no key for a list that has only just opened.
    await page.waitForTimeout(200);
    await page.keyboard.press("Enter");
  };
  await complete('"Typ', /^Type$/);
  await complete("ChangeStat", /^ChangeStat$/);
  await complete(', "StatMod', /^StatModifiers$/);
  await shows(editor(page), /^\{\s+"Type": "ChangeStat", "StatModifiers":\s+\}\s*$/);
  await shows(findings(page), /Zap\.json:3/);
});

test("a new file goes inside the folder around the pack, and so hides nothing", async (t) => {
  const { page } = await visit(t);
  await choose(page, zipOf(t, "Mod.zip", { [`MyMod/${zeal}`]: stat("Maxx") }));
  page.once("dialog", (dialog) => dialog.accept("Server/Entity/Stats/Calm.json"));
  await button(page, "New").click();
  await editor(page).press("x");
  await shows(findings(page), /MyMod\/Server\/Entity\/Stats\/Calm\.json[^]*`Maxx`/);
});

test("mending all leaves a file alone that is typed in meanwhile", async (t) => {
  const slowly = `addEventListener("message", ({ data }) => {
    for (const end = Date.now() + 1500; data.request.ask === "fixes" && Date.now() < end; );
  });`;
  const { page } = await visit(t, {}, slowly);
  await choose(page, zipOf(t, "Mod.zip", mod("max")));
  await showFile(page, "Zeal");
  await button(page, "Fix all that are certain").click();
  await retype(page, "10", "9");
  await shows(page.locator(".panel"), /You changed 1 more meanwhile/);
  await shows(editor(page), /"max": 9/);
});

test("a place in JSON is found while the text is not valid", () => {
  const at = (text) => placeAt(text.replace("|", ""), text.indexOf("|"));
  const keys = (text) => at(text).frames.map(({ isList, key }) => (isList ? "[]" : key));
  assert.deepEqual(keys('{"A": [1, {"B": "x", "C|'), ["A", "[]", undefined]);
  assert.deepEqual(keys('{"A": {"x": "}"} /* { */, "B": |}'), ["B"]);
  assert.equal(at('{"|", "Type": "Simple"}').frames[0].members.get("Type"), "Simple");
});

test("on a phone in the dark, a finding leads to its line and no screen is too wide", chromiumOnly, async (t) => {
  const { page } = await visit(t, { ...phone, colorScheme: "dark" });
  const fits = async () => assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 390);
  await choose(page, zipOf(t, "A_Mod_With_A_Name_That_Is_Longer_Than_Any_Phone.zip", mod("Maxx")));
  await page.locator(".finding").first().tap();
  await shows(page.locator(".cm-activeLine:visible"), /\S/);
  const colours = await editor(page).evaluate((content) => [
    getComputedStyle(content).color,
    getComputedStyle(content.closest(".editor")).backgroundColor,
  ]);
  const [text, behind] = colours.map((colour) => Number(/\d+/.exec(colour)[0]));
  assert.ok(text > 200 && behind < 50);
  await fits();
  for (const tab of ["Tables", "Scenario", "Why"]) {
    await button(page, tab).tap();
    await answer(page).locator(".card").first().waitFor();
    await fits();
  }
});

test("the keyboard alone opens a mod, reaches a finding and leaves the editor", async (t) => {
  const { page } = await visit(t);
  const tabTo = async (pattern) => {
    for (let presses = 0; presses < 40; ++presses) {
      await page.keyboard.press("Tab");
      if (pattern.test(await page.evaluate(() => document.activeElement.closest("button")?.textContent ?? ""))) return;
    }
    assert.fail(`Tab never reached ${pattern}`);
  };
  await button(page, "arcana").waitFor();
  await tabTo(/^arcana$/);
  await page.keyboard.press("Enter");
  await findings(page).waitFor();
  await tabTo(/\.json$/);
  await page.keyboard.press("Enter");
  await editor(page).focus();
  await page.keyboard.type("x");
  await shows(findings(page), /1 error/);
  await page.keyboard.press("Shift+Tab");
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Revert");
  await button(page, /^Findings/).focus();
  await tabTo(/^error/);
  await page.keyboard.press("Enter");
  await page.locator(".file .cm-focused").waitFor();
});
