// Step charts over time, on Chart.js.
import { html, numberText, timeText } from "./dom.js";

/** @typedef {number[]} Steps Times and values in turn. */
/** @typedef {{label: string, steps: Steps, colour: string, style?: "filled" | "dashed" | "bound"}} Line */

/** The room for the value axis, which a lane above a chart leaves too. */
const axisWidth = 52;

/** @param {string} name A custom property of style.css. */
export function themed(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(name).trim();
}

/**
 * @param {Steps} steps
 * @param {number} time
 */
function valueAt(steps, time) {
  let value;
  for (let index = 0; index < steps.length && steps[index] <= time; index += 2) value = steps[index + 1];
  return value;
}

/**
 * The stretches in which a series of 1 and 0 is 1.
 * @param {Steps} steps
 * @param {number} end
 */
export function stretches(steps, end) {
  const found = [];
  for (let index = 0; index < steps.length; index += 2)
    if (steps[index + 1]) found.push([steps[index], steps[index + 2] ?? end]);
  return found;
}

/** Charts that share a time axis, a cursor, and a zoom by dragging. */
export class Timeline {
  /**
   * @param {number} end
   * @param {number[][]} nights
   */
  constructor(end, nights = []) {
    this.from = 0;
    this.to = this.end = Math.max(end, 0.1);
    this.nights = nights;
    /** @type {number | undefined} */
    this.cursor = undefined;
    /** @type {number | undefined} */
    this.dragStart = undefined;
    /** @type {((zoomed: boolean) => void)[]} */
    this.views = [];
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.refresh(true));
  }

  /** @param {boolean} zoomed */
  refresh(zoomed) {
    for (const view of this.views) view(zoomed);
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  zoom(from, to) {
    [this.from, this.to] = [from, to];
    this.refresh(true);
  }

  /**
   * @param {string} title
   * @param {Line[]} lines They may grow; `zoom` draws them again.
   */
  plot(title, lines) {
    const canvas = html("canvas", { role: "img", "aria-label": `${title} over time` });
    const readout = html("span", { class: "readout" });
    const chart = new Chart(canvas, {
      type: "line",
      data: { datasets: [] },
      plugins: [{ id: "timeline", beforeDraw: () => this.#shade(chart) }],
      options: {
        animation: false,
        events: [],
        maintainAspectRatio: false,
        parsing: false,
        layout: { autoPadding: false, padding: { top: 8 } },
        plugins: { legend: false, tooltip: false },
      },
    });
    const view = (/** @type {boolean} */ zoomed) => {
      if (zoomed) this.#configure(chart, lines);
      else chart.draw();
      const time = this.cursor ?? this.end;
      const values = lines.flatMap((line) => {
        const value = valueAt(line.steps, time);
        return value === undefined
          ? []
          : [
              html(
                "span",
                { class: `key ${line.style ?? ""}`, style: `--key: var(${line.colour})` },
                `${line.label} `,
                html("b", {}, numberText(value)),
              ),
            ];
      });
      readout.replaceChildren(html("span", {}, this.cursor === undefined ? "" : `at ${timeText(time)}`), ...values);
    };
    this.views.push(view);
    this.#follow(canvas, chart);
    view(true);
    return html(
      "figure",
      {},
      html("figcaption", {}, html("h3", {}, title), readout),
      html("div", { class: "chart" }, canvas),
    );
  }

  /**
   * @param {Chart} chart
   * @param {Line[]} lines
   */
  #configure(chart, lines) {
    chart.data.datasets = lines.map(({ steps, colour, style }) => {
      const data = [];
      for (let index = 0; index < steps.length; index += 2) data.push({ x: steps[index], y: steps[index + 1] });
      if (steps.length) data.push({ x: this.end, y: steps.at(-1) });
      const borderDash = { bound: [2, 3], dashed: [6, 4], filled: [], plain: [] }[style ?? "plain"];
      return {
        data,
        stepped: true,
        pointRadius: 0,
        borderDash,
        borderWidth: style === "bound" ? 1 : 2,
        borderColor: themed(colour),
        fill: style === "filled" && "start",
        backgroundColor: `${themed(colour)}22`,
      };
    });
    const room = Math.max(4, Math.min(innerWidth, 1120) / 130);
    const stepSize = [0.01, 0.1, 0.5, 1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600, 86400].find(
      (step) => (this.to - this.from) / step <= room,
    );
    const [color, grid] = [themed("--faint"), { color: themed("--line"), drawBorder: false }];
    chart.options.scales = {
      x: {
        type: "linear",
        min: this.from,
        max: this.to,
        grid,
        ticks: { color, stepSize, includeBounds: false, maxRotation: 0, align: "inner", callback: timeText },
      },
      y: {
        type: "linear",
        grid,
        ticks: { color, maxTicksLimit: 4, callback: numberText },
        afterFit: (/** @type {{width: number}} */ axis) => (axis.width = axisWidth),
      },
    };
    chart.update();
  }

  /** @param {Chart} chart */
  #shade({ ctx, chartArea, scales }) {
    if (!scales.x) return;
    /** @type {(from: number, to: number, colour: string) => void} */
    const band = (from, to, colour) => {
      if (to < this.from || from > this.to) return;
      const [left, right] = [Math.max(from, this.from), Math.min(to, this.to)].map((time) =>
        scales.x.getPixelForValue(time),
      );
      ctx.fillStyle = themed(colour);
      ctx.fillRect(left, chartArea.top, Math.max(right - left, 1), chartArea.height);
    };
    for (const [from, to] of this.nights) band(from, to, "--night");
    if (this.cursor === undefined) return;
    if (this.dragStart !== undefined)
      band(Math.min(this.dragStart, this.cursor), Math.max(this.dragStart, this.cursor), "--line");
    band(this.cursor, this.cursor, "--faint");
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Chart} chart
   */
  #follow(canvas, chart) {
    const timeOf = (/** @type {MouseEvent} */ event) =>
      Math.min(Math.max(chart.scales.x.getValueForPixel(event.offsetX), this.from), this.to);
    canvas.onpointermove = (event) => {
      this.cursor = timeOf(event);
      this.refresh(false);
    };
    canvas.onpointerleave = () => {
      this.cursor = this.dragStart = undefined;
      this.refresh(false);
    };
    canvas.onpointerdown = (event) => (this.dragStart = timeOf(event));
    canvas.onpointerup = (event) => {
      const [from, to] = [this.dragStart ?? timeOf(event), timeOf(event)].sort((a, b) => a - b);
      this.dragStart = undefined;
      if (to - from > (this.to - this.from) / 100) this.zoom(from, to);
    };
    canvas.ondblclick = () => this.zoom(0, this.end);
  }
}
