// Measures the page and the package. It takes a mod's folder; docs/performance.md gives the method.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { folder, program, root } from "../program/support.js";
import { filesOf, writeLargeBase } from "./large_base.js";
import { answer, button, drop, editor, findings, openExample, showFile, site, visit, zipOf } from "./site.js";

const mod = resolve(process.argv[2] ?? join(root, "packs/arena"));
const rounds = 5;

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
const row = (name, value, unit) => console.log(`${name.padEnd(60)} ${value.toFixed(2).padStart(9)} ${unit}`);

async function medianOf(measure, count = rounds) {
  const values = [];
  while (values.length < count) values.push(await measure(values.length));
  return median(values);
}

/** Seconds from the first event of that type until something matches the selector anew, and has been drawn. */
async function timeInPage(page, type, selector, act) {
  await page.evaluate(
    ([type, selector]) => {
      window.timing = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(`${selector} never came`)), 60_000);
        let [start, wasAbsent] = [undefined, false];
        addEventListener(type, () => (start = performance.now()), { once: true, capture: true });
        const observer = new MutationObserver(() => {
          if (!document.querySelector(selector)) return (wasAbsent = true);
          if (!wasAbsent || start === undefined) return;
          observer.disconnect();
          requestAnimationFrame(() => resolve((performance.now() - start) / 1000));
        });
        observer.observe(document.body, { subtree: true, childList: true, attributes: true });
      });
    },
    [type, selector],
  );
  await act();
  return page.evaluate(() => window.timing);
}

/** Of every process of the browser, with what they share counted once. */
function browserMegabytes() {
  const ids = execFileSync("pgrep", ["chromium"], { encoding: "utf8" }).trim().split("\n");
  const kilobytes = (id) => {
    try {
      return Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, "utf8"))[1]);
    } catch {
      return 0;
    }
  };
  return ids.reduce((sum, id) => sum + kilobytes(id), 0) / 1000;
}

async function typeKeys(page, name) {
  await showFile(page, "Server/Item/Items/");
  await editor(page).focus();
  await findings(page).waitFor();
  const press = () => timeInPage(page, "keydown", ".findings[aria-busy=false]", () => page.keyboard.press("Space"));
  row(name, await medianOf(press, 15), "s");
}

await test("the first load", () => {
  const bytes = readdirSync(site).reduce((sum, name) => sum + gzipSync(readFileSync(join(site, name))).length, 0);
  row("the whole site, with gzip", bytes / 1e6, "MB");
});

await test("opening, typing and a large base", async (t) => {
  const zip = zipOf(t, `${basename(mod)}.zip`, Object.fromEntries(filesOf(mod)));
  const { open, server, page } = await visit(t);
  const dropOn = async (each, path) => {
    await each.waitForTimeout(1500);
    return timeInPage(each, "drop", ".findings[aria-busy=false]", () => drop(each, each.locator(".drop"), path));
  };
  for (const [kind, path] of Object.entries({ zip, folder: mod })) {
    const firstDrop = async () => {
      const fresh = await open(server.url);
      return dropOn(fresh, path).finally(() => fresh.context().close());
    };
    row(`from dropping the ${kind} to its findings`, await medianOf(firstDrop), "s");
  }
  await dropOn(page, zip);
  await typeKeys(page, "from a key to new findings");

  const base = join(folder(t), "Assets.zip");
  writeLargeBase(base);
  let peak = browserMegabytes();
  row("the whole browser before the base", peak, "MB");
  const watching = setInterval(() => (peak = Math.max(peak, browserMegabytes())), 500);
  const add = () => page.getByLabel("Add a base").setInputFiles(base);
  row(
    "adding the large base, until the new findings",
    await timeInPage(page, "change", ".findings[aria-busy=false]", add),
    "s",
  );
  clearInterval(watching);
  row("the whole browser at its peak", peak, "MB");
  await typeKeys(page, "from a key to new findings, with the large base");
});

await test("a week and many duels", async (t) => {
  const prefix = folder(t);
  execFileSync("npm", [
    "install",
    "--offline",
    "--loglevel=error",
    "--prefix",
    prefix,
    join(root, "build/npm", readdirSync(join(root, "build/npm"))[0]),
  ]);
  const seconds = (command, args) =>
    medianOf(() => {
      const start = performance.now();
      execFileSync(command, args, { cwd: root });
      return (performance.now() - start) / 1000;
    });
  const { page } = await visit(t);
  const inPage = (ask) => medianOf((round) => timeInPage(page, "input", ".answer[aria-busy=false]", () => ask(round)));
  const compare = async (name, args, pageSeconds) => {
    const native = await seconds(program, args);
    row(`${name}, native`, native, "s");
    row(`${name}, in Node`, (await seconds(join(prefix, "node_modules/.bin/tickwell"), args)) / native, "times that");
    row(`${name}, in the page`, pageSeconds / native, "times that");
  };

  await openExample(page, "arena");
  await button(page, "Duel").click();
  await page.getByText("Armour, timing").click();
  await answer(page).locator(".card").first().waitFor();
  const duels = await inPage((round) => page.getByLabel("Runs, each").fill(String(10_000 + round)));
  await compare(
    "10,000 duels",
    "duel packs/arena --weapon Ash_Glaive --against Iron_Sentry --runs 10000 --threads 1".split(" "),
    duels,
  );

  await button(page, "Open another").click();
  await openExample(page, "farm");
  await button(page, "Scenario").click();
  await page.locator("select").selectOption("week.tick");
  await answer(page).getByText("expectations passed").first().waitFor();
  await page.locator(".panel .cm-content").focus();
  const week = await inPage(() => page.keyboard.press("Space"));
  await compare("the farm's week", ["run", "packs/farm/week.tick", "--report", join(prefix, "week.html")], week);

  const herd = "spawn calf Wild_Calf --count 50000\nwait 7days\n";
  writeFileSync(join(prefix, "herd.tick"), herd);
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(herd);
  await answer(page).getByText("of 50000 entities").waitFor({ timeout: 120_000 });
  const herdWeek = await inPage(() => page.keyboard.press("Space"));
  await compare(
    "a week of 50,000 calves",
    ["run", join(prefix, "herd.tick"), "--pack", "packs/farm", "--report", join(prefix, "herd.html")],
    herdWeek,
  );
});
