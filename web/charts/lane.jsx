import { useMemo } from "preact/hooks";
import { Words } from "../common/parts.jsx";
import { themed } from "./theme.js";
import { TimeChart } from "./time_chart.jsx";
import { fillStretch } from "./time_options.js";
import { useTimeline } from "./timeline.js";

/** @typedef {{from: number, to: number, text: string}} Mark */
/** @typedef {{label: string, colour: string, marks: Mark[], thinned?: boolean}} Marks In order of time. */

const mostTexts = 4;

/**
 * When something held or happened, as a strip.
 * @param {Marks & {timeline: import("./timeline.js").Timeline}} props
 */
export function Lane({ timeline, label, colour, marks, thinned }) {
  useTimeline(timeline);
  // Each mark is a change, so that the cursor finds it.
  const stops = useMemo(() => [[0, 0, ...marks.flatMap(({ from }, index) => [from, index + 1])]], [marks]);
  const paint = (/** @type {import("chart.js").Chart} */ chart) => {
    chart.ctx.fillStyle = themed("--line");
    fillStretch(chart, timeline);
    chart.ctx.fillStyle = themed(colour);
    for (const mark of marks) fillStretch(chart, mark, 3);
  };
  const describe = (/** @type {number} */ time) => {
    const texts = marks.filter(({ from, to }) => from <= time && time <= to).map(({ text }) => text);
    const rest = texts.length > mostTexts ? [`and ${texts.length - mostTexts} more`] : [];
    return [...texts.slice(0, mostTexts), ...rest].map((text) => <b>{text}</b>);
  };
  return (
    <div class="lane">
      <span style={{ color: `var(${colour})`, marginLeft: `${timeline.axisWidth}px` }}>
        <Words text={thinned ? `${label} (thinned: it changed too often to keep every step)` : label} />
      </span>
      <TimeChart timeline={timeline} label={label} stops={stops} paint={paint} describe={describe} />
    </div>
  );
}
