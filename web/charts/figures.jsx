// The charts of many runs and of sweeps.
import { useLayoutEffect, useRef } from "preact/hooks";
import { numberText } from "../common/text.js";
import { themed, useIsDark } from "./theme.js";

/** @typedef {{title: string, labels: string[], counts: number[]}} Histogram */
/** @typedef {{label: string, points: {x: number, y: number, low: number, high: number}[]}} Curve */
/** @typedef {{title: string, xLabel: string, lines: Curve[]}} Curves */

/** @param {string} title */
function axis(title) {
  const color = themed("--faint");
  return {
    grid: { color: themed("--line") },
    border: { display: false },
    title: { display: title !== "", text: title, color },
    ticks: { color, maxTicksLimit: 8 },
  };
}

/** @param {{shown: {title: string}, configure: () => import("chart.js").ChartConfiguration}} props */
function Figure({ shown, configure }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const isDark = useIsDark();
  useLayoutEffect(() => {
    const chart = canvas.current && new Chart(canvas.current, configure());
    return () => chart?.destroy();
  }, [shown, isDark]);
  return (
    <figure>
      <h3>{shown.title}</h3>
      <div class="chart tall">
        <canvas ref={canvas} role="img" aria-label={shown.title} />
      </div>
    </figure>
  );
}

/** @param {{histogram: Histogram}} props */
export function HistogramFigure({ histogram }) {
  /** @returns {import("chart.js").ChartConfiguration} */
  const configure = () => ({
    type: "bar",
    data: {
      labels: histogram.labels,
      datasets: [{ label: "runs", data: histogram.counts, backgroundColor: themed("--accent"), categoryPercentage: 1 }],
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      plugins: { legend: { display: false } },
      scales: { x: { ...axis(""), grid: { display: false } }, y: axis("runs") },
    },
  });
  return <Figure shown={histogram} configure={configure} />;
}

/**
 * A line, and behind it the band of its intervals.
 * @param {Curve} curve
 * @param {number} index
 * @param {Curve[]} all
 */
function curveSets({ label, points }, index, all) {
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

/** @param {{curves: Curves}} props */
export function CurvesFigure({ curves }) {
  const isLine = (/** @type {{datasetIndex?: number}} */ item) => Number(item.datasetIndex) % 3 === 0;
  /** @returns {import("chart.js").ChartConfiguration} */
  const configure = () => ({
    type: "line",
    data: { datasets: curves.lines.flatMap(curveSets) },
    options: {
      animation: false,
      maintainAspectRatio: false,
      plugins: {
        legend: {
          display: curves.lines.length > 1,
          labels: { filter: isLine, color: themed("--faint") },
          onClick() {},
        },
        tooltip: { filter: isLine, callbacks: { label: (item) => numberText(Number(item.parsed.y)) } },
      },
      scales: { x: { ...axis(curves.xLabel), type: "linear", bounds: "data" }, y: axis("") },
    },
  });
  return <Figure shown={curves} configure={configure} />;
}
