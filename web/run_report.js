// The page of `tickwell run --report`.
import { card, counted, find, html, svg, table, timeText } from "./dom.js";
import { Timeline, stretches } from "./plot.js";

/** @typedef {import("./plot.js").Steps} Steps */
/** @typedef {{from: number, to: number, text: string}} Mark */
/**
 * @typedef {object} Run
 * @property {string} file
 * @property {number} status
 * @property {number} ticks
 * @property {number} elapsed
 * @property {number} otherElapsed
 * @property {string} time
 * @property {{entity: string, name: string, value: Steps, min: Steps, max: Steps, other: Steps}[]} tracks
 * @property {{entity: string, kind: string, name: string, on: Steps}[]} bands
 * @property {{elapsed: number, time: string, kind: string, entity: string, text: string}[]} events
 * @property {{line: number, elapsed: number, text: string, passed: number, failed: number, message: string}[]} expectations
 * @property {{kind: string, count: number}[]} dropped
 * @property {{subject: string, measure: string, own: string, other: string}[]} [differences]
 * @property {{text: string, file: string, line: number, count: number, remedy: string}[]} assumed
 * @property {string[]} notes
 * @property {{file: string, line: number, severity: string, message: string}[]} diagnostics
 */

/** @type {{otherPack: string, runs: Run[]}} */
const report = JSON.parse(find("#data").textContent ?? "");

/** By the kind of event. */
const laneLabels = {
  command: "commands",
  press: "presses",
  hit: "hits taken",
  trigger: "triggers",
  role: "role changes",
  spawn: "spawns",
  death: "deaths",
};

const gameTime = (/** @type {string} */ time) => time.replace("T", " ").replace("Z", "");

/**
 * @param {Timeline} timeline
 * @param {string} label
 * @param {string} kind
 * @param {Mark[]} marks
 */
function lane(timeline, label, kind, marks) {
  if (!marks.length) return null;
  const strip = svg("svg", { viewBox: "0 0 1000 10", preserveAspectRatio: "none" });
  const draw = () => {
    const x = (/** @type {number} */ time) => (1000 * (time - timeline.from)) / (timeline.to - timeline.from);
    strip.replaceChildren(
      ...marks.map(({ from, to, text }) =>
        svg(
          "rect",
          { x: x(from), y: 1, width: Math.max(x(to) - x(from), 0.01), height: 8 },
          svg("title", {}, `${timeText(from)}: ${text}`),
        ),
      ),
    );
  };
  timeline.views.push((zoomed) => zoomed && draw());
  draw();
  return html("div", { class: `lane ${kind}` }, html("span", {}, label), strip);
}

/** @typedef {Pick<Run, "tracks" | "bands" | "events">} Share */

/**
 * Each entity's part of a run, with the world's last.
 * @param {Run} run
 */
function shares(run) {
  const names = [...run.tracks, ...run.bands, ...run.events].map(({ entity }) => entity).filter(Boolean);
  /** @type {Map<string, Share>} */
  const all = new Map([...names, ""].map((name) => [name, { tracks: [], bands: [], events: [] }]));
  for (const track of run.tracks) all.get(track.entity)?.tracks.push(track);
  for (const band of run.bands) all.get(band.entity)?.bands.push(band);
  for (const event of run.events) all.get(event.entity)?.events.push(event);
  return all;
}

/**
 * @param {Run} run
 * @param {Timeline} timeline
 * @param {string} entity Empty for the world itself.
 * @param {Share} share
 */
function entityCard(run, timeline, entity, share) {
  const plots = share.tracks.map((track) =>
    timeline.plot(track.name, [
      { label: "value", steps: track.value, colour: "--accent", style: "filled" },
      { label: report.otherPack, steps: track.other, colour: "--other", style: "dashed" },
      { label: "min", steps: track.min, colour: "--faint", style: "bound" },
      { label: "max", steps: track.max, colour: "--faint", style: "bound" },
    ]),
  );
  const bands = share.bands.map(({ name, kind, on }) =>
    lane(
      timeline,
      name,
      kind,
      stretches(on, run.elapsed).map(([from, to]) => ({ from, to, text: `${name}, for ${timeText(to - from)}` })),
    ),
  );
  const marks = Object.entries(laneLabels).map(([kind, label]) =>
    lane(
      timeline,
      label,
      kind,
      share.events
        .filter((event) => event.kind === kind)
        .map(({ elapsed, text }) => ({ from: elapsed, to: elapsed, text })),
    ),
  );
  const tests = ["passed", "failed"].map((outcome) =>
    lane(
      timeline,
      `expectations ${outcome}`,
      outcome,
      run.expectations
        .filter((line) => !entity && line.failed > 0 === (outcome === "failed"))
        .map(({ elapsed, text }) => ({ from: elapsed, to: elapsed, text })),
    ),
  );
  const parts = [...plots, ...bands, ...marks, ...tests].filter(Boolean);
  return parts.length > 0 && card(entity || "The world", ...parts);
}

/** @param {Run} run */
function heading(run) {
  const failed = run.expectations.filter((line) => line.failed).length;
  const all = counted(run.expectations.length, "expectation");
  const verdict = ["passed", "failed", "failed"][run.status];
  const text = [
    run.expectations.length ? `${all} passed` : "ran to its end",
    `${failed} of ${all} failed`,
    "stopped by an error",
  ][run.status];
  return html(
    "header",
    {},
    html("h1", {}, run.file),
    html("span", { class: `pill ${verdict}` }, text),
    run.assumed.length > 0 && html("span", { class: "pill partial" }, counted(run.assumed.length, "assumption")),
    html(
      "p",
      {},
      `${timeText(run.elapsed)} in ${counted(run.ticks, "tick")}, to ${gameTime(run.time)} in the game. Hover for values, drag to zoom, double-click to zoom out.`,
    ),
  );
}

/** @param {Run} run */
function tables(run) {
  const story = run.events.filter((event) => event.kind === "role" || event.kind === "death");
  const notes = [
    ...run.notes,
    ...run.dropped.map(({ kind, count }) => `${counted(count, `later ${kind} mark`)} had no room in this report.`),
    ...run.diagnostics.map(
      ({ file, line, severity, message }) => `${file ? `${file}:${line}: ` : ""}${severity}: ${message}`,
    ),
  ];
  const outcomes = run.expectations.map(({ line, elapsed, text, failed, message }) => [
    html("span", { class: `pill ${failed ? "failed" : "passed"}` }, failed ? "failed" : "passed"),
    String(line),
    timeText(elapsed),
    html("div", {}, html("code", {}, text), message && html("p", {}, message)),
  ]);
  return [
    outcomes.length > 0 && card("Expectations", table(["", "Line", "After", "Command"], outcomes)),
    story.length > 0 &&
      card(
        "Role changes and deaths",
        table(
          ["Game time", "After", "What happened"],
          story.map((event) => [gameTime(event.time), timeText(event.elapsed), `${event.entity} ${event.text}`]),
        ),
      ),
    notes.length > 0 && card("Notes", html("ul", {}, ...notes.map((note) => html("li", {}, note)))),
  ];
}

/** @param {Run["assumed"]} assumed */
function assumedCard(assumed) {
  const rows = assumed.map(({ text, file, line, count, remedy }) => [
    text,
    file && html("code", {}, `${file}:${line}`),
    count.toLocaleString("en"),
    remedy,
  ]);
  const list = table(["Tickwell did not do all that the game would", "Where", "Times", "To assume less"], rows);
  list.classList.add("rows");
  return card("Assumed", list);
}

/**
 * @param {NonNullable<Run["differences"]>} rows
 * @param {boolean} isWhole
 */
function differencesCard(rows, isWhole) {
  const body = rows.length
    ? table(
        ["", "", "This run", report.otherPack],
        rows.map((row) => [row.subject, row.measure, row.own, row.other]),
      )
    : html(
        "p",
        {},
        isWhole ? "There are none." : "None showed in what was run. There may be some in what was assumed.",
      );
  return card("Differences", body);
}

for (const run of report.runs) {
  const night = run.bands.find((band) => band.kind === "night");
  const timeline = new Timeline(Math.max(run.elapsed, run.otherElapsed), stretches(night?.on ?? [], run.elapsed));
  const cards = [...shares(run)].map(([entity, share]) => entityCard(run, timeline, entity, share));
  find("main").append(
    html(
      "article",
      {},
      heading(run),
      run.differences && differencesCard(run.differences, run.assumed.length === 0),
      run.assumed.length > 0 && assumedCard(run.assumed),
      ...cards,
      ...tables(run),
    ),
  );
}
