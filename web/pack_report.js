// The page of `tickwell report`.
import { card, counted, find, html, numberText, sortableTable, svg, table, timeText } from "./dom.js";
import { Timeline } from "./plot.js";

/** @typedef {{goal: string, afterDamage: boolean, outcome: string, curve: import("./plot.js").Steps}} Trial */
/** @typedef {{id: string, min: number, max: number, initial: number, raisedBy: number, trials: Trial[]}} Stat */
/**
 * @typedef {{owner: string, name: string, blows: string, cost: string, does: string, gaps: string[],
 *   damage: number | null, period: number | null, rate: number | null}} Move
 */
/**
 * @type {{title: string, stats: Stat[], weapons: Move[], uses: Move[], attacks: Move[],
 *   armor: {id: string, slot: string, stats: string, resistances: string, enhancements: string, gaps: string[]}[],
 *   untried: {id: string, gaps: string[]}[], inert: string[],
 *   influences: {kind: string, id: string, when: string, stat: string, change: string, gaps: string[]}[],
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

const idCell = (/** @type {string} */ id) => ({ cell: html("b", {}, id), key: id });
const textCell = (/** @type {string} */ text) => ({ cell: text, key: text || null });

/**
 * @param {number | null} value
 * @param {(value: number) => string} format
 */
function numberCell(value, format = numberText) {
  return { cell: value === null ? "–" : format(value), key: value };
}

/** @param {string[]} gaps */
function gapsCell(gaps) {
  const list = html("ul", {}, ...gaps.map((gap) => html("li", {}, gap)));
  const partial = html("details", {}, html("summary", { class: "partial" }, "partial"), list);
  return { cell: gaps.length ? partial : html("span", { class: "passed" }, "whole"), key: gaps.length };
}

/**
 * @param {string} title
 * @param {string} explanation
 * @param {string[]} headings
 * @param {Parameters<typeof sortableTable>[1]} rows
 */
function tableCard(title, explanation, headings, rows) {
  if (!rows.length) return null;
  const list = sortableTable(headings, rows);
  list.classList.add("rows");
  return card(title, explanation && html("p", {}, explanation), list);
}

/**
 * @param {string} title
 * @param {string} explanation
 * @param {string[]} firstHeadings
 * @param {Move[]} moves
 */
function blowsCard(title, explanation, firstHeadings, moves) {
  const headings = [...firstHeadings, "Damage", "Period", "A second", "Cost", "What it does", "Run"];
  const rows = moves.map((move) => [
    idCell(move.owner),
    textCell(move.name),
    numberCell(move.damage),
    numberCell(move.period, timeText),
    numberCell(move.rate),
    textCell(move.cost),
    textCell([move.blows, move.does].filter(Boolean).join("; ")),
    gapsCell(move.gaps),
  ]);
  return tableCard(title, explanation, headings, rows);
}

function usesCard() {
  const rows = survey.uses.map((move) => [
    idCell(move.owner),
    textCell(move.name),
    textCell(move.does || (move.gaps.length ? "unknown" : "changes no stat")),
    textCell(move.cost),
    numberCell(move.period, timeText),
    gapsCell(move.gaps),
  ]);
  const headings = ["Item", "Button", "One use", "Cost", "At most every", "Run"];
  return tableCard("Consumables and spells", "Effects are followed to their end.", headings, rows);
}

function armorCard() {
  const rows = survey.armor.map(({ id, slot, resistances, enhancements, stats, gaps }) => [
    idCell(id),
    ...[slot, resistances, enhancements, stats].map(textCell),
    gapsCell(gaps),
  ]);
  const explanation = "A flat amount counts first, and then the share.";
  return tableCard("Armour", explanation, ["Item", "Slot", "Saves", "Adds to damage", "Stats", "Run"], rows);
}

/**
 * @param {string} title
 * @param {string} kind
 */
function influencesCard(title, kind) {
  const rows = survey.influences
    .filter((row) => row.kind === kind)
    .map(({ id, when, stat, change, gaps }) => [idCell(id), ...[when, stat, change].map(textCell), gapsCell(gaps)]);
  return tableCard(title, "", ["Id", "When", "Stat", "Change", "Run"], rows);
}

function untriedCard() {
  const rows = survey.untried.map(({ id, gaps }) => [idCell(id), textCell(gaps.join("; "))]);
  const explanation =
    "These may do more than is shown. Give the game's Assets.zip with --base to fill what is missing.";
  const untried = tableCard("Not run in full", explanation, ["Id", "Why"], rows);
  untried?.querySelector(".rows")?.classList.remove("rows");
  return untried;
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
        `${counted(survey.stats.length, "stat")} and ${counted(survey.roles.length, "role")}. Click a table's heading to sort it.`,
      ),
    ),
    survey.stats.length > 0 && statsCard(),
    blowsCard(
      "Weapons",
      "Pressed as often as they may be, on a player with no armour. Figures are means over a combo, with costs always met.",
      ["Item", "Button"],
      survey.weapons,
    ),
    armorCard(),
    usesCard(),
    influencesCard("Items that are held", "item"),
    influencesCard("Effects", "effect"),
    untriedCard(),
    survey.inert.length > 0 && card("Tried in full, and changed no stat", html("p", {}, survey.inert.join(", "))),
    survey.roles.length > 0 && rolesCard(),
    blowsCard(
      "NPCs' attacks",
      "The period is the longer of the chain and the mean pause. A role's own Timeouts and aiming add to it.",
      ["Role", "Attack"],
      survey.attacks,
    ),
  ),
);
