// The page of many runs, of a sweep and of a diff: tables, histograms and curves.
import { card, find, html, numberText, sortableTable } from "./dom.js";
import { themed } from "./plot.js";

/** @typedef {{title: string, labels: string[], counts: number[]}} Histogram */
/** @typedef {{label: string, points: {x: number, y: number, low: number, high: number}[]}} Line */
/** @typedef {{title: string, xLabel: string, lines: Line[]}} Curves */
/**
 * @typedef {object} Part
 * @property {string} title
 * @property {string} alignment
 * @property {{cells: string[]}[]} rows
 * @property {string[]} remarks
 * @property {Histogram[]} histograms
 * @property {Curves[]} curves
 */

/** @type {{title: string, summary: string, parts: Part[]}} */
const report = JSON.parse(find("#data").textContent ?? "");

/**
 * @param {string} title
 * @param {object} more
 */
function axis(title, more) {
  const color = themed("--faint");
  const grid = { color: themed("--line"), drawBorder: false };
  return { grid, title: { display: title !== "", text: title, color }, ticks: { color, maxTicksLimit: 8 }, ...more };
}

/**
 * @param {string} title
 * @param {() => object} configure It is called again when the colours change.
 */
function figure(title, configure) {
  const canvas = html("canvas", { role: "img", "aria-label": title });
  let chart = new Chart(canvas, configure());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    chart.destroy();
    chart = new Chart(canvas, configure());
  });
  return html("figure", {}, html("h3", {}, title), html("div", { class: "chart tall" }, canvas));
}

/** @param {Histogram} histogram */
function histogramFigure({ title, labels, counts }) {
  return figure(title, () => ({
    type: "bar",
    data: {
      labels,
      datasets: [{ label: "runs", data: counts, backgroundColor: themed("--accent"), categoryPercentage: 1 }],
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      plugins: { legend: false },
      scales: { x: axis("", { grid: { display: false } }), y: axis("runs", {}) },
    },
  }));
}

/**
 * A line, and behind it the band of its intervals.
 * @param {Line} line
 * @param {number} index
 * @param {Line[]} all
 */
function lineSets({ label, points }, index, all) {
  const hue = 220 + (300 * index) / all.length;
  const colour = (/** @type {number} */ alpha) => `hsla(${hue}, 70%, 55%, ${alpha})`;
  const edge = (/** @type {"low" | "high"} */ side) => ({
    data: points.map((point) => ({ x: point.x, y: point[side] })),
    pointRadius: 0,
    pointHitRadius: 0,
    borderWidth: 0,
  });
  return [
    { label, data: points, borderColor: colour(1), backgroundColor: colour(1), borderWidth: 2 },
    edge("low"),
    { ...edge("high"), fill: "-1", backgroundColor: colour(0.15) },
  ];
}

/** @param {Curves} curves */
function curvesFigure({ title, xLabel, lines }) {
  const isLine = (/** @type {{datasetIndex: number}} */ item) => item.datasetIndex % 3 === 0;
  const label = (/** @type {{raw: {y: number}}} */ item) => numberText(item.raw.y);
  return figure(title, () => ({
    type: "line",
    data: { datasets: lines.flatMap(lineSets) },
    options: {
      animation: false,
      maintainAspectRatio: false,
      plugins: {
        legend: { display: lines.length > 1, labels: { filter: isLine, color: themed("--faint") }, onClick: null },
        tooltip: { filter: isLine, callbacks: { label } },
      },
      scales: { x: axis(xLabel, { type: "linear", bounds: "data" }), y: axis("", {}) },
    },
  }));
}

/** @param {Part} part */
function partTable({ rows: [headings, ...rows], alignment }) {
  const keyed = rows.map(({ cells }) =>
    cells.map((cell, column) => {
      if (alignment[column] !== ">") return { cell, key: cell };
      const number = parseFloat(cell);
      return { cell, key: Number.isNaN(number) ? null : number };
    }),
  );
  const whole = sortableTable(headings.cells, keyed);
  whole.classList.add("rows", "plain");
  return whole;
}

/** @param {Part} part */
function partCard(part) {
  const contents = [
    ...(part.rows.length > 1 ? [partTable(part)] : []),
    ...part.remarks.map((remark) => html("p", {}, remark)),
    ...part.curves.map(curvesFigure),
    ...part.histograms.map(histogramFigure),
  ];
  return contents.length > 0 && card(part.title, ...contents);
}

const heading = html("header", {}, html("h1", {}, report.title), html("p", {}, report.summary));
find("main").append(html("article", {}, heading, ...report.parts.map(partCard)));
