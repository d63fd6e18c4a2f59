// What plots and lanes have in common: a canvas on a timeline, with a cursor for the mouse, a finger and the keyboard.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { timeText } from "../common/text.js";
import { nextChange, snapToChange } from "./steps.js";
import { useIsDark } from "./theme.js";
import { timeOptions } from "./time_options.js";
import { useTimeline } from "./timeline.js";

/** @typedef {import("./timeline.js").Timeline} Timeline */
/**
 * @typedef {object} Props
 * @property {Timeline} timeline
 * @property {string} label
 * @property {import("./steps.js").Steps[]} stops The cursor snaps to their changes, and the arrow keys go along them.
 * @property {() => import("chart.js").ChartDataset<"line">[]} [lines] Without these it is a lane, and has no axes.
 * @property {(chart: import("chart.js").Chart) => void} paint Draws what lies behind the lines.
 * @property {(time: number) => import("preact").ComponentChildren} describe
 */

/** A report may have thousands of charts. Those after this many exist only while they are near the screen. */
const chartsDrawnAtOnce = 80;

/**
 * @param {Timeline} timeline
 * @param {import("preact").RefObject<HTMLElement | null>} element
 */
function useIsWanted(timeline, element) {
  const [isEarly] = useState(() => timeline.chartCount++ < chartsDrawnAtOnce);
  const [isNear, setIsNear] = useState(false);
  useEffect(() => {
    if (isEarly || !element.current) return;
    const observer = new IntersectionObserver((entries) => setIsNear(Boolean(entries.at(-1)?.isIntersecting)), {
      rootMargin: "600px",
    });
    observer.observe(element.current);
    return () => observer.disconnect();
  }, [isEarly, element]);
  return isEarly || isNear;
}

/** @param {Props} props */
function Canvas(props) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const chart = useRef(/** @type {import("chart.js").Chart<"line"> | undefined} */ (undefined));
  const latest = useRef(props);
  latest.current = props;
  const { timeline, lines, stops } = props;
  const [windows, isDark] = [useTimeline(timeline), useIsDark()];

  useLayoutEffect(() => {
    if (!canvas.current) return;
    const [data, options] = [{ datasets: lines?.() ?? [] }, timeOptions(timeline, Boolean(lines))];
    /** @type {import("chart.js").Plugin} */
    const behind = { id: "behind", beforeDraw: (drawn) => latest.current.paint(drawn) };
    if (chart.current) Object.assign(chart.current, { data, options }).update();
    else chart.current = new Chart(canvas.current, { type: "line", data, options, plugins: [behind] });
  }, [timeline, stops, windows, isDark]);
  useLayoutEffect(() => () => chart.current?.destroy(), []);
  return <canvas ref={canvas} aria-hidden="true" />;
}

/** @param {Props & {self: unknown}} props */
function Cursor({ timeline, describe, lines, self }) {
  useTimeline(timeline, true);
  const { cursor, axisWidth } = timeline;
  const isPointedAt = timeline.pointedAt === self;
  if (!timeline.shows(cursor)) return <div role="status" />;
  const share = (cursor - timeline.from) / timeline.length;
  return (
    <div role="status" aria-live={isPointedAt ? "polite" : "off"} class="overlay" style={{ left: `${axisWidth}px` }}>
      <div class="cursor" style={{ left: `${100 * share}%` }} />
      {(lines || isPointedAt) && (
        <div class={`readout ${share > 0.5 ? "left" : "right"}`}>
          <span>at {[timeText(cursor), timeline.dayText(cursor)].filter(Boolean).join(", ")}</span>
          {describe(cursor)}
        </div>
      )}
    </div>
  );
}

/**
 * @param {Props} props
 * @param {KeyboardEvent} event
 * @param {unknown} self
 */
function pressKey({ timeline, stops }, event, self) {
  const move = (/** @type {number} */ direction) => {
    if (event.shiftKey) return timeline.pan(direction / 4);
    const edge = direction > 0 ? timeline.from : timeline.to;
    timeline.point(
      timeline.shows(timeline.cursor) ? (nextChange(stops, timeline.cursor, direction) ?? timeline.cursor) : edge,
      self,
    );
  };
  /** @type {Record<string, () => void>} */
  const actions = {
    ArrowLeft: () => move(-1),
    ArrowRight: () => move(1),
    "+": () => timeline.zoomBy(2),
    "=": () => timeline.zoomBy(2),
    "-": () => timeline.zoomBy(1 / 2),
    0: () => timeline.showAll(),
    Escape: () => timeline.point(undefined),
  };
  if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, event.key)) return;
  event.preventDefault();
  actions[event.key]();
}

/** @param {Props} props */
export function TimeChart(props) {
  const { timeline, label, lines, stops } = props;
  const element = useRef(/** @type {HTMLDivElement | null} */ (null));
  const isWanted = useIsWanted(timeline, element);

  const point = (/** @type {PointerEvent} */ event) => {
    const box = /** @type {HTMLElement} */ (event.currentTarget).getBoundingClientRect();
    const secondsPerPixel = timeline.length / (box.width - timeline.axisWidth);
    const time = timeline.from + (event.clientX - box.left - timeline.axisWidth) * secondsPerPixel;
    const reach = (event.pointerType === "mouse" ? 5 : 12) * secondsPerPixel;
    timeline.point(Math.min(Math.max(snapToChange(stops, time, reach), timeline.from), timeline.to), element);
  };
  // A finger leaves when it lifts, and what it pointed at should stay.
  const leave = (/** @type {PointerEvent} */ event) => event.pointerType === "mouse" && timeline.point(undefined);

  return (
    <div
      ref={element}
      class={lines ? "chart" : "strip"}
      role="group"
      aria-label={`${label} over time`}
      tabIndex={0}
      onPointerDown={point}
      onPointerMove={point}
      onPointerLeave={leave}
      onDblClick={() => timeline.showAll()}
      onKeyDown={(event) => pressKey(props, event, element)}
    >
      {isWanted && <Canvas {...props} />}
      {isWanted && <Cursor {...props} self={element} />}
    </div>
  );
}

/** @param {{timeline: Timeline}} props */
export function ZoomControls({ timeline }) {
  useTimeline(timeline);
  return (
    <div class="zoom" role="group" aria-label="Zoom">
      <output>
        {timeText(timeline.from)} to {timeText(timeline.to)}
      </output>
      <button type="button" aria-label="Earlier" onClick={() => timeline.pan(-1 / 2)}>
        ←
      </button>
      <button type="button" aria-label="Later" onClick={() => timeline.pan(1 / 2)}>
        →
      </button>
      <button type="button" aria-label="Zoom in" onClick={() => timeline.zoomBy(2)}>
        +
      </button>
      <button type="button" aria-label="Zoom out" onClick={() => timeline.zoomBy(1 / 2)}>
        −
      </button>
      <button type="button" onClick={() => timeline.showAll()}>
        All
      </button>
    </div>
  );
}
