import { useMemo } from "preact/hooks";
import { Words } from "../common/parts.jsx";
import { cornersWithin, extremesWithin, valueAt } from "./steps.js";
import { themed } from "./theme.js";
import { TimeChart } from "./time_chart.jsx";
import { fillStretch } from "./time_options.js";
import { useTimeline } from "./timeline.js";

/** @typedef {import("./timeline.js").Timeline} Timeline */
/**
 * @typedef {object} Line
 * @property {string} label
 * @property {import("./steps.js").Steps} steps
 * @property {boolean} [thinned]
 * @property {string} colour A custom property of style.css.
 * @property {"filled" | "dashed" | "plain" | "bound"} style
 */

const dashes = { filled: [], plain: [], dashed: [6, 4], bound: [2, 3] };

/** @param {{line: Line, children?: import("preact").ComponentChildren}} props */
function Key({ line, children }) {
  return (
    <span class={`key ${line.style}`} style={{ "--key": `var(${line.colour})` }}>
      {line.label} {children}
    </span>
  );
}

/** @param {{line: Line, timeline: Timeline}} props */
function Extremes({ line, timeline }) {
  const found = extremesWithin(line.steps, timeline.from, timeline.to);
  if (!found) return null;
  const { start, end, lowest, highest } = found;
  if (line.style === "bound") return <Key line={line}>{lowest === highest ? lowest : `${lowest} to ${highest}`}</Key>;
  return (
    <Key line={line}>
      {Object.entries({ start, end, lowest, highest }).map(([name, value]) => [
        <span>
          {name} <b>{value}</b>
        </span>,
        " ",
      ])}
    </Key>
  );
}

/**
 * Lines on one pair of axes. Its caption is about the window that is shown.
 * @param {{timeline: Timeline, title: string, lines: Line[]}} props
 */
export function Plot({ timeline, title, lines }) {
  useTimeline(timeline);
  const stops = useMemo(() => lines.map(({ steps }) => steps), [lines]);
  const datasets = () =>
    lines.map(({ steps, colour, style }) => ({
      data: cornersWithin(steps, timeline.from, timeline.to),
      pointRadius: 0,
      // Where two lines agree, the dashed one must lie on top to be seen.
      order: style === "dashed" ? 0 : 1,
      borderDash: dashes[style],
      borderWidth: style === "bound" ? 1 : 2,
      borderColor: themed(colour),
      fill: style === "filled" && "start",
      backgroundColor: `${themed(colour)}22`,
    }));
  const paint = (/** @type {import("chart.js").Chart} */ chart) => {
    chart.ctx.fillStyle = themed("--night");
    for (const night of timeline.nights) fillStretch(chart, night);
    chart.ctx.fillStyle = themed("--bad");
    if (timeline.parted !== null) fillStretch(chart, { from: timeline.parted, to: timeline.parted });
  };
  const describe = (/** @type {number} */ time) =>
    lines.map((line) => {
      const value = valueAt(line.steps, time);
      return (
        !Number.isNaN(value) && (
          <Key line={line}>
            <b>{value}</b>
          </Key>
        )
      );
    });

  return (
    <figure>
      <figcaption>
        <h3>
          <Words text={title} />
        </h3>
        <div class="keys">
          {lines.map((line) => (
            <Extremes line={line} timeline={timeline} />
          ))}
        </div>
      </figcaption>
      <TimeChart timeline={timeline} label={title} stops={stops} lines={datasets} paint={paint} describe={describe} />
      {lines.some((line) => line.thinned) && (
        <p class="thinned">It changed too often to keep every step. Each stretch keeps its lowest and highest value.</p>
      )}
    </figure>
  );
}
