// Sorts a run, and the other version's if there is one, into the plots and lanes of each entity.
import { stretches, withGaps } from "../charts/steps.js";
import { timeText } from "../common/text.js";

/** @typedef {import("./data.js").Drawing} Drawing */
/** @typedef {import("../charts/lane.jsx").Marks} Marks */
/** @typedef {import("../charts/plot.jsx").Line} Line */
/** @typedef {{plots: Map<string, Line[]>, lanes: Map<string, Marks>}} Share */

/** By the kind of event: its lane's label and colour. @type {Record<string, [string, string]>} */
const eventLanes = {
  command: ["commands", "--faint"],
  press: ["presses", "--accent"],
  hit: ["hits taken", "--bad"],
  trigger: ["triggers", "--magic"],
  role: ["role changes", "--accent"],
  spawn: ["spawns", "--accent"],
  death: ["deaths", "--bad"],
};

/** By the kind of band. @type {Record<string, string>} */
const bandColours = { effect: "--magic", cooldown: "--magic", flag: "--accent", state: "--good" };

/**
 * By entity, with the world's under "".
 * @param {Drawing} run
 * @param {string} version Empty for the run's own.
 * @param {number} end Of the longer run.
 */
function sharesOf(run, version, end) {
  /** @type {Map<string, Share>} */
  const shares = new Map();
  const share = (/** @type {string} */ entity) => {
    const found = shares.get(entity) ?? { plots: new Map(), lanes: new Map() };
    shares.set(entity, found);
    return found;
  };
  /** @type {(entity: string, label: string, colour: string) => Marks} */
  const lane = (entity, label, colour) => {
    const found = share(entity).lanes.get(label) ?? { label, colour, marks: [] };
    share(entity).lanes.set(label, found);
    return found;
  };

  const absences = new Map(run.bands.filter(({ kind }) => kind === "gone").map(({ entity, on }) => [entity, on.steps]));
  for (const { entity, name, value, min, max } of run.tracks) {
    const gaps = stretches(absences.get(entity) ?? [], Infinity);
    if (run.elapsed < end && gaps.at(-1)?.to !== Infinity) gaps.push({ from: run.elapsed, to: Infinity });
    share(entity).plots.set(name, linesOf({ value, min, max }, gaps, version));
  }
  for (const { entity, kind, name, on } of run.bands) {
    const label = kind === "state" ? `state ${name}` : name;
    const marks = stretches(on.steps, run.elapsed).map(({ from, to }) => ({
      from,
      to,
      text: `${label}, for ${timeText(to - from)}`,
    }));
    if (marks.length)
      Object.assign(lane(entity, label, bandColours[kind] ?? "--faint"), { marks, thinned: on.thinned });
  }
  for (const { entity, kind, elapsed, text } of run.events)
    lane(entity, ...eventLanes[kind]).marks.push({ from: elapsed, to: elapsed, text });
  for (const { failed, elapsed, text } of run.expectations) {
    const marks = failed
      ? lane("", "expectations failed", "--bad").marks
      : lane("", "expectations passed", "--good").marks;
    marks.push({ from: elapsed, to: elapsed, text });
  }
  for (const { lanes } of shares.values())
    for (const { marks } of lanes.values()) marks.sort((a, b) => a.from - b.from);
  return shares;
}

/**
 * @param {Record<"value" | "min" | "max", import("../charts/steps.js").Series>} track
 * @param {{from: number, to: number}[]} gaps
 * @param {string} version
 * @returns {Line[]}
 */
function linesOf({ value, min, max }, gaps, version) {
  /** @type {(series: typeof value, label: string, colour: string, style: Line["style"]) => Line} */
  const line = ({ steps, thinned }, label, colour, style) => ({
    label,
    steps: withGaps(steps, gaps),
    thinned,
    colour,
    style,
  });
  if (!version)
    return [
      line(value, "value", "--accent", "filled"),
      line(min, "min bound", "--faint", "bound"),
      line(max, "max bound", "--faint", "bound"),
    ];
  return [
    line(value, version, "--other", "dashed"),
    line(min, `min bound in ${version}`, "--other", "bound"),
    line(max, `max bound in ${version}`, "--other", "bound"),
  ];
}

const isSame = (/** @type {unknown} */ a, /** @type {unknown} */ b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * What both versions have alike is drawn once.
 * @param {Share} own
 * @param {Share} other
 * @param {string} version
 */
function joinShares(own, other, version) {
  const names = new Set([...own.plots.keys(), ...other.plots.keys()]);
  const plots = [...names].map((title) => {
    const [mine, theirs] = [own.plots.get(title) ?? [], other.plots.get(title) ?? []];
    const differing = theirs.filter((line, index) => line.style !== "bound" || !isSame(line.steps, mine[index]?.steps));
    return { title, lines: [...mine, ...differing] };
  });

  const labels = new Set([...own.lanes.keys(), ...other.lanes.keys()]);
  const lanes = [...labels].flatMap((label) => {
    const [mine, theirs] = [own.lanes.get(label), other.lanes.get(label)];
    if (mine && !version) return [mine];
    if (mine && isSame(mine.marks, theirs?.marks)) return [{ ...mine, label: `${label}, in both` }];
    return [
      mine ?? { label, colour: theirs?.colour ?? "--faint", marks: [] },
      { marks: [], ...theirs, label: `${label}, in ${version}`, colour: "--other" },
    ];
  });
  return { plots, lanes };
}

/**
 * Each entity's part of a run, with the world's last.
 * @param {import("./data.js").Run} run
 * @param {string} otherPack
 * @param {number} end
 */
export function drawingsOf(run, otherPack, end) {
  const own = sharesOf(run, "", end);
  const other = run.other ? sharesOf(run.other, otherPack, end) : new Map();
  const entities = new Set([...own.keys(), ...other.keys()].sort((a, b) => Number(!a) - Number(!b)));
  const nothing = { plots: new Map(), lanes: new Map() };
  return [...entities].map((entity) => ({
    entity,
    ...joinShares(own.get(entity) ?? nothing, other.get(entity) ?? nothing, run.other ? otherPack : ""),
  }));
}
