// Reading and zooming the charts of a run's report.
import assert from "node:assert/strict";
import { test } from "node:test";
import { browse, chromiumOnly, folder, phone, root, shows, tickwell, until } from "./support.js";

async function reportOf(t, files, scenario = "s.tick", where = {}) {
  const cwd = folder(t, files);
  assert.equal(tickwell(cwd, "run", scenario, "--report", "r.html").status, 0);
  const { open, problems } = await browse(t);
  t.after(() => assert.deepEqual(problems, []));
  return open(`file://${cwd}/r.html`, where);
}

const figureOf = (page, entity) =>
  page.locator("section", { has: page.getByRole("heading", { name: entity }) }).locator("figure");

/** What Chart.js has drawn: the window, the first line's corners and the axes' labels. */
const drawn = (holder) =>
  holder.locator("canvas").evaluate((canvas) => {
    const { scales, data } = window.Chart.getChart(canvas);
    const labels = (axis) => axis.ticks.map(({ label }) => String(label)).filter(Boolean);
    return {
      from: scales.x.min,
      to: scales.x.max,
      line: data.datasets[0]?.data,
      x: labels(scales.x),
      y: labels(scales.y),
      room: scales.y.width,
    };
  });

/** Where a time is on the screen. */
async function spotOf(holder, time) {
  await holder.scrollIntoViewIfNeeded();
  const box = await holder.locator("canvas").boundingBox();
  const x = await holder
    .locator("canvas")
    .evaluate((canvas, time) => window.Chart.getChart(canvas).scales.x.getPixelForValue(time), time);
  return [box.x + x, box.y + Math.min(box.height / 2, 40)];
}

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

const dip = { "s.tick": "spawn a\nwait 30m\nstat set a Health 7\nwait 1s\nstat set a Health 90\nwait 1799s" };

test("a zoomed chart has the value that is held from before, and captions of its own window", async (t) => {
  const page = await reportOf(t, {}, `${root}/packs/farm/week.tick`);
  const [daisy, stray] = [figureOf(page, "daisy"), figureOf(page, "stray")];
  assert.deepEqual((await drawn(daisy)).x.slice(0, 3), ["0 s,day 1", "1 h,day 2", "2 h,day 3"]);
  await drag(page, await spotOf(daisy, 2400), await spotOf(daisy, 3600));
  await shows(daisy, /start 30\s+end 40\s+lowest 30\s+highest 40/);
  await shows(stray, /start 30\s+end 30/);
  const { from, to, line, x } = await drawn(stray);
  assert.deepEqual(line, [
    { x: from, y: 30 },
    { x: to, y: 30 },
  ]);
  assert.ok(x.includes("50 min,day 2") && new Set(x).size === x.length, String(x));
});

test("a dip of a second in an hour is written down, and found by the pointer and the keys", async (t) => {
  const page = await reportOf(t, dip);
  const figure = page.locator("figure");
  await shows(figure, /start 100\s+end 90\s+lowest 7\s+highest 100/);
  await page.mouse.move(...(await spotOf(figure, 1790)));
  await shows(figure, /at 30 min, day 1\s+value 7/);

  await page.mouse.move(0, 0);
  await figure.locator(".chart").focus();
  for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await shows(figure, /at 30 min, day 1\s+value 7/);
  await page.keyboard.press("+");
  await shows(page.locator(".zoom output"), /^15 min to 45 min$/);
  await page.keyboard.press("Shift+ArrowRight");
  await shows(page.locator(".zoom output"), /^22 min 30 s to 52 min 30 s$/);
  for (let zoom = 0; zoom < 12; ++zoom) await page.keyboard.press("+");
  await until(async () => (await drawn(figure)).x.includes("30 min 0.1 s,day 1"));
  await page.keyboard.press("0");
  await shows(page.locator(".zoom output"), /^0 s to 1 h$/);
});

test("a drag zooms on a lane too, and past a chart's edge", async (t) => {
  const page = await reportOf(t, dip);
  const lane = page.locator(".lane", { hasText: "commands" });
  const start = await spotOf(lane, 1800);
  await drag(page, start, [1275, start[1] + 60]);
  await shows(page.locator(".zoom output"), /^(29 min 5\d|30 min).* to 1 h$/);
  assert.equal((await drawn(page.locator("figure"))).to, 3600);
});

test("a large value is exact and has room, and a line ends with its entity", async (t) => {
  const page = await reportOf(t, {
    "Mod/Server/Entity/Stats/Gold.json": { Max: 2e6, InitialValue: 1234497 },
    "s.tick": "pack Mod\nspawn a\nwait 2s\nstat add a Gold 1\nwait 3s\ndespawn a\nwait 1h",
  });
  const figure = page.locator("figure");
  await shows(figure, /start 1234497\s+end 1234498/);
  await until(async () => (await drawn(figure)).room > 55);
  const { y, line } = await drawn(figure);
  assert.ok(y.includes("2000000"));
  assert.equal(line.findLast((point) => !Number.isNaN(point.y)).x, 5);
});

test("a tap shows a value, which stays and moves nothing, and two fingers zoom", chromiumOnly, async (t) => {
  const page = await reportOf(t, dip, "s.tick", phone);
  const figure = page.locator("figure");
  const [x, y] = await spotOf(figure, 1800);
  const before = await figure.locator("canvas").boundingBox();
  await page.touchscreen.tap(x + 6, y);
  await shows(figure, /at 30 min, day 1\s+value 7/);

  const fingers = await page.context().newCDPSession(page);
  const touch = (type, ...places) =>
    fingers.send("Input.dispatchTouchEvent", { type, touchPoints: places.map((x, id) => ({ x, y, id })) });
  const gesture = async (places) => {
    await touch("touchStart", ...places(0));
    for (let step = 1; step <= 6; ++step) await touch("touchMove", ...places(step));
    await touch("touchEnd");
  };
  await gesture((step) => [x + 15 * step]);
  await shows(figure, /value 90/);
  assert.deepEqual([await figure.locator("canvas").boundingBox(), (await drawn(figure)).to], [before, 3600]);
  await gesture((step) => [x - 20 - 15 * step, x + 20 + 15 * step]);
  await until(async () => (await drawn(figure)).from > 600);
});

test("a series that is thinned says so", async (t) => {
  const page = await reportOf(t, {
    "s.tick": "spawn a\nevery 1t stat set a Health 5\nevery 1t stat set a Health 9\nwait 5m",
  });
  await shows(page.locator("figure"), /lowest 5[^]*changed too often/);
  await shows(page.locator("section", { hasText: "Notes" }), /later events of the kind “command” had no room/);
});
