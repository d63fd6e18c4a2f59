// How Chart.js draws and zooms a chart over time.
import { numberText, timeText } from "../common/text.js";
import { themed } from "./theme.js";
import { Timeline } from "./timeline.js";

/** @typedef {import("chart.js").Chart} Drawn */

/** The room that a label of the time axis needs, in pixels. */
const labelWidth = 96;

/**
 * Fills a stretch of time, from the chart's top to its bottom.
 * @param {Drawn} chart
 * @param {{from: number, to: number}} stretch
 * @param {number} leastWidth In pixels.
 */
export function fillStretch({ ctx, chartArea, scales: { x } }, { from, to }, leastWidth = 1) {
  if (to < x.min || from > x.max) return;
  const [left, right] = [Math.max(from, x.min), Math.min(to, x.max)].map((time) => x.getPixelForValue(time));
  const width = Math.max(right - left, leastWidth);
  ctx.fillRect(Math.min(left, chartArea.right - width), chartArea.top, width, chartArea.height);
}

/**
 * @param {Timeline} timeline
 * @returns {import("chartjs-plugin-zoom").ZoomPluginOptions}
 */
function zoomOptions(timeline) {
  const share = (/** @type {{chart: Drawn}} */ { chart }) => timeline.zoom(chart.scales.x.min, chart.scales.x.max);
  return {
    limits: { x: { min: 0, max: timeline.end, minRange: Timeline.narrowest } },
    pan: { enabled: true, mode: "x", modifierKey: "shift", onPan: share },
    zoom: {
      mode: "x",
      drag: { enabled: true, threshold: 6, backgroundColor: `${themed("--accent")}33` },
      wheel: { enabled: true, modifierKey: "ctrl" },
      pinch: { enabled: true },
      onZoom: share,
    },
  };
}

/**
 * @param {Timeline} timeline
 * @returns {import("chart.js").ChartOptions<"line">["scales"]}
 */
function axes(timeline) {
  const [color, grid, border] = [themed("--faint"), { color: themed("--line") }, { display: false }];
  /** @type {(this: import("chart.js").Scale, value: string | number) => string[]} */
  function timeLabel(value) {
    const time = Number(value);
    const isCutOff = ((timeline.to - time) / timeline.length) * this.chart.width < 4 * timeText(time).length;
    return isCutOff ? [""] : [timeText(time), timeline.dayText(time)].filter(Boolean);
  }
  return {
    x: {
      type: "linear",
      min: timeline.from,
      max: timeline.to,
      grid,
      border,
      ticks: { color, maxRotation: 0, autoSkip: false, callback: timeLabel },
      afterBuildTicks(axis) {
        const room = Math.max((axis.chart.width - timeline.axisWidth) / labelWidth, 2.5);
        axis.ticks = timeline.ticks(room).map((value) => ({ value }));
      },
      afterFit: (axis) => (axis.paddingLeft = axis.paddingRight = 0),
    },
    y: {
      type: "linear",
      grid,
      border,
      ticks: { color, maxTicksLimit: 5, callback: (value) => numberText(Number(value), 12) },
      afterFit(axis) {
        timeline.widenAxis(axis.width);
        axis.width = timeline.axisWidth;
      },
    },
  };
}

/**
 * @param {Timeline} timeline
 * @param {boolean} hasAxes
 * @returns {import("chart.js").ChartOptions<"line">}
 */
export function timeOptions(timeline, hasAxes) {
  return {
    animation: false,
    events: [],
    maintainAspectRatio: false,
    parsing: false,
    layout: { autoPadding: false, padding: hasAxes ? { top: 8 } : { left: timeline.axisWidth } },
    plugins: { legend: { display: false }, tooltip: { enabled: false }, zoom: zoomOptions(timeline) },
    scales: hasAxes
      ? axes(timeline)
      : { x: { type: "linear", display: false, min: timeline.from, max: timeline.to }, y: { display: false } },
  };
}
