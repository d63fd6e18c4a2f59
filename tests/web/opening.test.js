// Opening a mod and a base, and finding them again.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chromiumOnly, folder, inFirefox, root, shows, tickwell } from "../program/support.js";
import { writeLargeBase } from "./large_base.js";
import {
  answer,
  button,
  choose,
  drop,
  editor,
  findings,
  openExample,
  retype,
  showFile,
  site,
  visit,
  zipOf,
} from "./site.js";

const zeal = "Server/Entity/Stats/Zeal.json";
const slip = { "manifest.json": {}, [zeal]: { InitialValue: 5, Min: 0, Maxx: 10 } };

test("a zip, a jar and a folder give the native program's findings, and nothing leaves the computer", async (t) => {
  const { page, server } = await visit(t);
  await shows(page.locator("main"), /Nothing leaves your computer/);
  const cwd = folder(t, { [`Mod/${zeal}`]: slip[zeal], "Mod/manifest.json": {}, "Mod/.git/HEAD": "x" });
  const expected = JSON.parse(tickwell(cwd, "check", "Mod", "--json").stdout).findings;
  assert.ok(expected.length > 0);
  const windowsNames = { "Mod\\manifest.json": {}, [`Mod\\${zeal.replaceAll("/", "\\")}`]: slip[zeal] };

  for (const [label, path] of [
    ["Choose a zip or jar", zipOf(t, "Mod.zip", windowsNames)],
    ["Choose a zip or jar", zipOf(t, "Mod.jar", { ...slip, "org/Main.class": "x" })],
    ["Choose a folder", join(cwd, "Mod")],
  ]) {
    // A test cannot choose a folder there.
    if (inFirefox && label.endsWith("folder")) continue;
    await page.getByLabel(label).setInputFiles(path);
    await findings(page).waitFor();
    const listed = await page.locator(".finding span").allInnerTexts();
    assert.deepEqual(listed.sort(), expected.map(({ severity, message }) => `${severity} ${message}`).sort());
    if (label.endsWith("folder")) await shows(page.locator(".tree"), /Not read, and not in a download: \.git/);
    await button(page, "Open another").click();
  }
  const own = ["", ...readdirSync(site)].map((name) => `GET /some/folder/${name}`);
  assert.deepEqual(
    server.asked.filter((request) => !own.includes(request)),
    [],
  );
});

test("a drop opens a folder or a zip, also over an open mod, and two at once are refused", chromiumOnly, async (t) => {
  const { page } = await visit(t);
  await drop(page, page.locator(".drop"), join(root, "packs/arena"));
  await shows(findings(page), /No mistakes found/);
  await showFile(page, "Ash_Glaive");
  const zip = zipOf(t, "Mod.zip", slip);
  await drop(page, editor(page), zip);
  await shows(findings(page), /Maxx/);
  await drop(page, page.locator(".panel"), zip, join(root, "packs/farm"));
  await shows(page.getByRole("alert"), /That was 2 things/);
});

test("what is no mod gets a message that says what is in it", async (t) => {
  const { page } = await visit(t);
  const whole = readFileSync(zipOf(t, "Mod.zip", slip));
  const damaged = Buffer.from(whole).fill(7, 110, 120);
  const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
  for (const [given, message] of [
    [
      zipOf(t, "Photos.zip", { "a/1.png": "", "a/2.png": "", "Mod.zip": whole }),
      /no pack here.*3 files: 2 \.png, 1 \.zip\. At its top: Mod\.zip, a\/\. Take the archive out/,
    ],
    [file("Mod.rar", "Rar!\x1a\x07"), /Mod\.rar: a pack is a folder, or a whole \.zip or \.jar.*starts with “Rar!”/],
    [file("Cut.zip", whole.subarray(0, 90)), /Cut\.zip: .* this is neither.*90 bytes/],
    [file("Empty.zip", ""), /It is empty/],
    [
      file("Damaged.zip", damaged),
      /Damaged\.zip\/Server\/Entity\/Stats\/Zeal\.json: this entry of the archive is damaged/,
    ],
    [zipOf(t, "Bomb.zip", { [zeal]: " ".repeat(17 * 2 ** 20) }), /Zeal\.json: a file may have at most 16 MiB/],
  ]) {
    await choose(page, given);
    await shows(page.getByRole("alert"), message);
  }
});

test("names and text from a mod stay text", async (t) => {
  const { page } = await visit(t);
  const evil = "<img src=x onerror=alert(1)>";
  await choose(
    page,
    zipOf(t, "(a+[.zip", { [`Server/Entity/Stats/${evil}.json`]: { Max: 5, [evil]: 1 }, ["__proto__"]: "x" }),
  );
  await shows(findings(page), /<img src=x/);
  await button(page, "Tables").click();
  await answer(page).getByRole("link", { name: evil }).first().click();
  await shows(editor(page), /onerror/);
  assert.equal(await page.locator("img:not(.cm-widgetBuffer)").count(), 0);
});

/** It runs in the engine's worker. */
function countReads() {
  const { prototype } = self.FileReaderSync;
  const [read, reads] = [prototype.readAsArrayBuffer, new BroadcastChannel("reads")];
  prototype.readAsArrayBuffer = function (blob) {
    reads.postMessage(blob.size);
    return read.call(this, blob);
  };
}

test("of a base of 4 GB only the data is read, and it is there on the next visit", async (t) => {
  const base = join(folder(t), "Assets.zip");
  writeLargeBase(base);
  assert.ok(statSync(base).size > 2 ** 32);
  const { page } = await visit(t, {}, `(${countReads})();`);
  await page.evaluate(() => {
    window.bytesRead = 0;
    window.reads = Object.assign(new BroadcastChannel("reads"), {
      onmessage: ({ data }) => (window.bytesRead += data),
    });
  });
  await page.getByLabel("Add a base").setInputFiles(base);
  await button(page, "arena").click();
  await page.getByText("with 60,101 files").waitFor({ timeout: 120_000 });
  await button(page, "Open another").click();
  const bytesRead = await page.evaluate(() => window.bytesRead);
  assert.ok(bytesRead > 1e6 && bytesRead < 40e6, `${bytesRead} bytes`);

  await page.locator(".notices [role=status]").waitFor({ state: "hidden" });
  await page.reload();
  await choose(
    page,
    zipOf(t, "Mod.zip", {
      "Server/Item/Items/Pike.json": { Parent: "Ash_Glaive_7" },
      "Server/Item/Items/Rod.json": { Parent: "Cinder_Tom_7" },
    }),
  );
  await shows(findings(page), /^1 error[^]*no pack has the item `Cinder_Tom_7`/);
  await button(page, "Duel").click();
  await page.getByLabel("Against").selectOption("Iron_Sentry_7");
  await shows(answer(page), /Pike \(primary\) against Iron_Sentry_7\s+Killed/);
  await button(page, "Remove the base").click();
  await shows(page.getByRole("alert"), /no pack has the role `Iron_Sentry_7`/);
});

test("a reload, a closed tab and another mod lose no edit, and only one tab edits at a time", async (t) => {
  const { page, open, server } = await visit(t);
  await choose(page, zipOf(t, "Mod.zip", slip));
  await showFile(page, "Zeal");
  await retype(page, "10", "1234");
  await page.reload();
  await shows(editor(page), /1234/);

  const second = await open(server.url, page);
  await shows(page.getByRole("alert"), /opened in another tab/);
  await shows(editor(second), /1234/);
  await retype(second, "1234", "56");
  await second.close();
  await openExample(page, "farm");
  await button(page, "Open another").click();
  await button(page, "Mod.zip").click();
  await shows(editor(page), /"Maxx": 56/);
});

test("a browser that has no room for an edit says so, and asks before another mod takes its place", async (t) => {
  const { page } = await visit(t);
  await openExample(page, "arena");
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await showFile(page, "manifest");
  await editor(page).press("x");
  await shows(page.getByRole("alert"), /does not keep your work \(QuotaExceededError\)/);
  page.once("dialog", (dialog) => dialog.dismiss());
  await button(page, "Open another").click();
  await shows(editor(page), /x/);
});

test("after one visit it works with no network", async (t) => {
  const { page, server } = await visit(t);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => true));
  server.stop();
  await page.reload();
  await openExample(page, "arena");
  await button(page, "Duel").click();
  await shows(answer(page), /Killed at 6\.9 s/);
});

test("opened from a file, it says what it needs", async (t) => {
  const { open } = await visit(t);
  await shows((await open(`file://${site}/index.html`)).locator("main"), /needs JavaScript and a web server/);
});
