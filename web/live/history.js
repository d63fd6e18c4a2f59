import { Timeline } from "../charts/timeline.js";

const [secondsShown, secondsKept] = [30, 600];

/** What the server has said of one stat of one entity since it was selected. Predictions are no part of it. */
export class History {
  timeline = new Timeline(secondsShown);
  /** @type {import("../charts/steps.js").Steps} */
  #steps = [];
  #started = performance.now();

  get #now() {
    return Math.round(performance.now() - this.#started) / 1000;
  }

  /** @param {number} value NaN while it is unknown, which leaves a gap. */
  note(value) {
    if (!Object.is(this.#steps.at(-1), value)) this.#steps.push(this.#now, value);
  }

  /** Returns the steps up to now, and moves the window along unless the user has gone back. */
  advance() {
    const { timeline } = this;
    const [now, follows] = [this.#now, timeline.to >= timeline.end - 0.01];
    while (this.#steps[2] < now - secondsKept) this.#steps.splice(0, 2);
    timeline.end = Math.max(now, secondsShown);
    if (follows) timeline.zoom(timeline.end - timeline.length, timeline.end);
    return [...this.#steps, now, NaN];
  }
}
