// The sky, with its sun, moon and clock.
import { dayLength, daylight, sunrise } from "./replica.js";

const modulo = (/** @type {number} */ value, /** @type {number} */ divisor) => ((value % divisor) + divisor) % divisor;
/** Coarse, so that the sky is not painted anew in each frame. */
const percent = (/** @type {number} */ value) => `${value.toFixed(1)}%`;

/** @param {{id: string, progress: number, shadow?: string}} props `progress` is 0 at its rising and 1 at its setting. */
function Body({ id, progress, shadow = "0" }) {
  if (progress < 0 || progress >= 1) return null;
  const [left, top] = [percent(4 + 92 * progress), percent(96 - 66 * Math.sin(Math.PI * progress))];
  return <div id={id} style={{ left, top, "--shadow": shadow }} />;
}

/**
 * @param {number} time
 * @param {number} phases
 */
function calendar(time, phases) {
  const date = new Date(Math.floor(time) * 1000);
  const newYear = new Date(0).setUTCFullYear(date.getUTCFullYear(), 0, 1);
  const day = Math.floor((date.getTime() - newYear) / 1000 / dayLength) + 1;
  const phase = modulo(day - (date.getUTCHours() < 12 ? 2 : 1), phases);
  return { clock: date.toISOString().slice(11, 16), day, phase };
}

/** @param {{replica: import("./replica.js").Replica, isLive: boolean, children: import("preact").ComponentChildren}} props */
export function Sky({ replica: { time, settings, dilation, self }, isLive, children }) {
  const since = modulo(time - sunrise, dayLength);
  const [ofDay, ofNight] = [since / daylight, (since - daylight) / (dayLength - daylight)];
  const height = ofDay < 1 ? Math.sin(Math.PI * ofDay) : -Math.sin(Math.PI * ofNight);
  const light = Math.min(Math.max(0.35 + 1.6 * height, 0), 1);
  const glow = Math.max(1 - 4 * Math.abs(height), 0);

  const { clock, day, phase } = calendar(time, settings.phases);
  const turn = phase / settings.phases;
  const remarks = [
    `Day ${day}`,
    `moon ${phase + 1} of ${settings.phases}`,
    dilation !== 1 && `${Number(dilation.toFixed(2))}× speed`,
    settings.paused && "paused",
    !isLive && "as last heard",
  ];
  return (
    <header
      id="sky"
      data-part={ofDay < 1 ? "day" : "night"}
      style={{ "--light": percent(100 * light), "--glow": percent(85 * glow) }}
    >
      {self !== 0 && (
        <>
          <Body id="sun" progress={ofDay} />
          <Body id="moon" progress={ofNight} shadow={`${42 * (turn <= 0.5 ? turn : turn - 1)}px`} />
        </>
      )}
      <div class="hills" />
      <div class="time">
        <b id="clock">{self ? clock : "--:--"}</b>
        {self !== 0 && <span id="date">{remarks.filter(Boolean).join(" · ")}</span>}
      </div>
      {children}
    </header>
  );
}
