// The page of `tickwell report`.
import { card, counted, find, html, svg, table } from "./dom.js";
import { Timeline } from "./plot.js";

/** @typedef {{goal: string, afterDamage: boolean, outcome: string, curve: import("./plot.js").Steps}} Trial */
/** @typedef {{id: string, min: number, max: number, initial: number, raisedBy: number, trials: Trial[]}} Stat */
/**
 * @type {{title: string, stats: Stat[],
 *   influences: {kind: string, id: string, when: string, stat: string, change: string}[],
 *   roles: {id: string, missing: string, health: number}[], changes: {from: string, to: string, when: string}[]}}
 */
const survey = JSON.parse(find("#data").textContent ?? "");

/** @param {Stat} stat */
function statPlot(stat) {
  const moving = stat.trials.filter((trial) => trial.curve.length > 2);
  if (!moving.length) return null;
  const timeline = new Timeline(1.05 * Math.max(...moving.map((trial) => trial.curve.at(-2) ?? 0)));
  return timeline.plot(
    stat.id,
    moving.map(({ goal, afterDamage, curve }) => ({
      label: `${goal} ${afterDamage ? "after damage" : "at rest"}`,
      steps: curve,
      colour: goal === "fill" ? "--accent" : "--other",
      style: afterDamage ? "dashed" : undefined,
    })),
  );
}

function statsCard() {
  const rows = survey.stats.map(({ id, min, max, initial, raisedBy, trials }) => [
    html("b", {}, id),
    `${min} to ${max}${raisedBy ? ` (tried with ${raisedBy} more)` : ""}`,
    String(initial),
    ...trials.map((trial) => trial.outcome),
  ]);
  return card(
    "Stats",
    html("p", {}, "From one bound to the other, on a player who stands still in Adventure mode."),
    table(["Stat", "Range", "Starts at", "Fills in", "After damage", "Drains in", "After damage"], rows),
    ...survey.stats.map(statPlot),
  );
}

/**
 * @param {string} title
 * @param {string} kind
 */
function influencesCard(title, kind) {
  const own = survey.influences.filter((row) => row.kind === kind);
  const rows = own.map((row, index) => [
    own[index - 1]?.id !== row.id && html("b", {}, row.id),
    row.when,
    row.stat,
    row.change,
  ]);
  return rows.length > 0 && card(title, table(["Id", "When", "Stat", "Change"], rows));
}

/** Each role goes one column to the right of the first that becomes it, and each branch gets a row. */
function layOutRoles() {
  /** @type {Map<string, {column: number, row: number}>} */
  const places = new Map();
  let row = 0;
  /** @type {(id: string, column: number) => void} */
  const place = (id, column) => {
    places.set(id, { column, row });
    const firstRow = row;
    for (const change of survey.changes) if (change.from === id && !places.has(change.to)) place(change.to, column + 1);
    if (row === firstRow) ++row;
  };
  const roots = survey.changes.filter(({ from }) => !survey.changes.some(({ to }) => to === from));
  for (const { from } of [...roots, ...survey.changes]) if (!places.has(from)) place(from, 0);
  return places;
}

function roleGraph() {
  const places = layOutRoles();
  const width = 32 + 8 * Math.max(...[...places.keys()].map((id) => id.length));
  const corner = (/** @type {string} */ id) => [
    8 + (places.get(id)?.column ?? 0) * (width + 64),
    26 + (places.get(id)?.row ?? 0) * 64,
  ];
  const arrows = survey.changes.map(({ from, to, when }) => {
    const [[x1, y1], [x2, y2]] = [corner(from), corner(to)];
    const forward = `M${x1 + width} ${y1 + 18}C${x1 + width + 32} ${y1 + 18} ${x2 - 32} ${y2 + 18} ${x2 - 2} ${y2 + 18}`;
    const back = `M${x1 + width / 2 + 12} ${y1}C${x1 + width / 2} ${y1 - 28} ${x2 + width / 2} ${y2 - 28} ${x2 + width / 2 - 12} ${y2 - 2}`;
    return svg("path", { d: x2 > x1 ? forward : back, "marker-end": "url(#head)" }, svg("title", {}, when));
  });
  const boxes = [...places.keys()].map((id) => {
    const [x, y] = corner(id);
    const known = survey.roles.some((role) => role.id === id);
    return svg(
      "g",
      { class: known ? "" : "elsewhere" },
      svg("rect", { x, y, width, height: 36, rx: 8 }),
      svg("text", { x: x + width / 2, y: y + 23 }, id),
    );
  });
  const [right, bottom] = [0, 1].map((axis) => Math.max(...[...places.keys()].map((id) => corner(id)[axis])));
  const head = svg(
    "marker",
    { id: "head", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 6, markerHeight: 6, orient: "auto" },
    svg("polygon", { points: "0,0 8,4 0,8" }),
  );
  return html(
    "div",
    { class: "scroll" },
    svg("svg", { class: "graph", width: right + width + 8, height: bottom + 48 }, head, ...arrows, ...boxes),
  );
}

function rolesCard() {
  const changes = survey.changes.map(({ from, to, when }) => [from, to, when || "nothing"]);
  const roles = survey.roles.map(({ id, health, missing }) => [
    html("b", {}, id),
    String(health),
    missing ? `partial: no pack has ${missing}` : "whole",
  ]);
  return card(
    "Roles",
    changes.length > 0 && roleGraph(),
    changes.length > 0 && table(["Role", "Becomes", "A new one waits for"], changes),
    table(["Role", "Health", "Built"], roles),
  );
}

const influential = new Set(survey.influences.map((row) => `${row.kind} ${row.id}`));
find("main").append(
  html(
    "article",
    {},
    html(
      "header",
      {},
      html("h1", {}, survey.title),
      html(
        "p",
        {},
        `${counted(survey.stats.length, "stat")} and ${counted(survey.roles.length, "role")}. Items and effects that touch a stat: ${influential.size}.`,
      ),
    ),
    survey.stats.length > 0 && statsCard(),
    influencesCard("Items", "item"),
    influencesCard("Effects", "effect"),
    survey.roles.length > 0 && rolesCard(),
  ),
);
