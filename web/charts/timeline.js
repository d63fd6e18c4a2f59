import { useEffect, useReducer } from "preact/hooks";
import { valueAt } from "./steps.js";

/** @typedef {"window" | "cursor"} Change */

/** Round lengths of time, in seconds. */
const tickSteps = [
  ...[0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30],
  ...[1, 2, 5, 10, 15, 30].map((minutes) => 60 * minutes),
  ...[1, 2, 3, 6, 12, 24].map((hours) => 3600 * hours),
];

/** What the charts of one run share: the window of time that they show, and a cursor. */
export class Timeline {
  static narrowest = 0.01;

  /**
   * @param {number} end
   * @param {{nights?: {from: number, to: number}[], days?: import("./steps.js").Steps, parted?: number | null}} marks
   */
  constructor(end, { nights = [], days = [], parted = null } = {}) {
    this.from = 0;
    this.to = this.end = Math.max(end, 0.1);
    this.nights = nights;
    this.days = days;
    this.parted = parted;
    /** @type {number | undefined} */
    this.cursor = undefined;
    /** The chart that the cursor was put on. @type {unknown} */
    this.pointedAt = undefined;
    /** The widest value axis, for which every chart leaves room so that they line up. */
    this.axisWidth = 44;
    this.chartCount = 0;
    /** @type {Set<(change: Change) => void>} */
    this.listeners = new Set();
  }

  get length() {
    return this.to - this.from;
  }

  /** @param {Change} change */
  #tell(change) {
    for (const listener of this.listeners) listener(change);
  }

  /**
   * A window that reaches past either end is moved back inside.
   * @param {number} from
   * @param {number} to
   */
  zoom(from, to) {
    const length = Math.min(Math.max(to - from, Timeline.narrowest), this.end);
    this.from = Math.min(Math.max(from, 0), this.end - length);
    this.to = Math.min(this.from + length, this.end);
    this.#tell("window");
  }

  /** @param {number} factor Above 1 to zoom in. The cursor, or else the middle, stays where it is. */
  zoomBy(factor) {
    const focus = this.shows(this.cursor) ? this.cursor : this.from + this.length / 2;
    this.zoom(focus - (focus - this.from) / factor, focus + (this.to - focus) / factor);
  }

  /** @param {number} share Of the window's length. */
  pan(share) {
    this.zoom(this.from + share * this.length, this.to + share * this.length);
  }

  showAll() {
    this.zoom(0, this.end);
  }

  /**
   * @param {number | null | undefined} time
   * @returns {time is number}
   */
  shows(time) {
    return typeof time === "number" && time >= this.from && time <= this.to;
  }

  /**
   * @param {number | undefined} time
   * @param {unknown} [chart]
   */
  point(time, chart) {
    [this.cursor, this.pointedAt] = [time, chart];
    if (time !== undefined && !this.shows(time)) this.zoom(time - this.length / 2, time + this.length / 2);
    this.#tell("cursor");
  }

  /** @param {number} width */
  widenAxis(width) {
    if (width <= this.axisWidth) return;
    this.axisWidth = Math.ceil(width);
    queueMicrotask(() => this.#tell("window"));
  }

  /**
   * Round times within the window.
   * @param {number} most
   */
  ticks(most) {
    const fits = (/** @type {number} */ step) => this.length / step <= most;
    let step = tickSteps.find(fits) ?? 86400;
    while (!fits(step)) step *= 2;
    const [first, last] = [Math.ceil(this.from / step), Math.floor(this.to / step)];
    return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
  }

  /**
   * "day 3", or nothing if the run stays within one day of the game.
   * @param {number} time
   */
  dayText(time) {
    const day = valueAt(this.days, time);
    return this.days.length > 2 && !Number.isNaN(day) ? `day ${day}` : "";
  }
}

/**
 * Has a component drawn again when the window changes, and if it asks, when the cursor does.
 * @param {Timeline} timeline
 */
export function useTimeline(timeline, followsCursor = false) {
  const [windows, countWindow] = useReducer((/** @type {number} */ count) => count + 1, 0);
  const [, countCursor] = useReducer((/** @type {number} */ count) => count + 1, 0);
  useEffect(() => {
    const listener = (/** @type {Change} */ change) => {
      if (change === "window") countWindow(undefined);
      else if (followsCursor) countCursor(undefined);
    };
    timeline.listeners.add(listener);
    return () => timeline.listeners.delete(listener);
  }, [timeline, followsCursor]);
  return windows;
}
