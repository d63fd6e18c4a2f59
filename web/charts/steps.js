// A value over time, which holds from each of its changes to the next.

/** @typedef {number[]} Steps Times and values in turn. A value of NaN means that there is none. */
/** @typedef {{steps: Steps, thinned?: boolean}} Series */
/** @typedef {{x: number, y: number}} Point */

/**
 * The place in `steps` of the first change after `time`.
 * @param {Steps} steps
 * @param {number} time
 */
function placeAfter(steps, time) {
  let [low, high] = [0, steps.length / 2];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (steps[2 * middle] <= time) low = middle + 1;
    else high = middle;
  }
  return 2 * low;
}

/**
 * @param {Steps} steps
 * @param {number} time
 */
export function valueAt(steps, time) {
  return steps[placeAfter(steps, time) - 1] ?? NaN;
}

/**
 * The value that is held as the window opens, and each change within it.
 * @param {Steps} steps
 * @param {number} from
 * @param {number} to
 * @returns {Point[]}
 */
export function changesWithin(steps, from, to) {
  const first = from > 0 ? placeAfter(steps, from) : 0;
  const points = first > 0 ? [{ x: from, y: steps[first - 1] }] : [];
  for (let place = first; steps[place] <= to; place += 2) points.push({ x: steps[place], y: steps[place + 1] });
  return points;
}

/**
 * The same as the corners of a line, in which each value runs on until it changes or ends.
 * @param {Steps} steps
 * @param {number} from
 * @param {number} to
 */
export function cornersWithin(steps, from, to) {
  return changesWithin(steps, from, to).flatMap((point, index, all) => [
    point,
    { x: all[index + 1]?.x ?? to, y: point.y },
  ]);
}

/**
 * Undefined if there is no value within the window.
 * @param {Steps} steps
 * @param {number} from
 * @param {number} to
 */
export function extremesWithin(steps, from, to) {
  const values = changesWithin(steps, from, to)
    .map(({ y }) => y)
    .filter((value) => !Number.isNaN(value));
  if (!values.length) return undefined;
  return {
    start: values[0],
    end: values[values.length - 1],
    lowest: Math.min(...values),
    highest: Math.max(...values),
  };
}

/**
 * The stretches in which a series of 1 and 0 is 1.
 * @param {Steps} steps
 * @param {number} end
 */
export function stretches(steps, end) {
  const found = [];
  for (let place = 0; place < steps.length; place += 2)
    if (steps[place + 1]) found.push({ from: steps[place], to: steps[place + 2] ?? end });
  return found;
}

/**
 * @param {Steps} steps
 * @param {{from: number, to: number}[]} gaps In order. Nothing changes within one, and the last may end at Infinity.
 */
export function withGaps(steps, gaps) {
  /** @type {Steps[]} */
  const pieces = [];
  let start = 0;
  for (const { from, to } of gaps) {
    pieces.push(steps.slice(start, placeAfter(steps, from)), [from, NaN]);
    if (to < Infinity) pieces.push([to, valueAt(steps, to)]);
    start = placeAfter(steps, to);
  }
  return [...pieces, steps.slice(start)].flat();
}

/**
 * A dip may be narrower than a pixel. So a pointer that is within `reach` of changes takes the time of the one that
 * strays farthest from the value before them.
 * @param {Steps[]} all
 * @param {number} time
 * @param {number} reach
 */
export function snapToChange(all, time, reach) {
  let [best, farthest] = [time, 0];
  for (const steps of all) {
    const [before, ...changes] = changesWithin(steps, time - reach, time + reach);
    for (const { x, y } of changes)
      if (Math.abs(y - before.y) > farthest) [best, farthest] = [x, Math.abs(y - before.y)];
  }
  return best;
}

/**
 * The time of the nearest change after `time`, or with a `direction` of -1 before it. Undefined if there is none.
 * @param {Steps[]} all
 * @param {number} time
 * @param {number} direction
 */
export function nextChange(all, time, direction) {
  const times = all.flatMap((steps) => steps.filter((each, place) => place % 2 === 0 && direction * (each - time) > 0));
  return times.length ? times.reduce((a, b) => (direction * (a - b) < 0 ? a : b)) : undefined;
}
