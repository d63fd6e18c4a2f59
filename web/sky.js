// The sky, with its sun, moon and clock.
import { find } from "./dom.js";
import { dayLength, daylight, sunrise } from "./replica.js";

const modulo = (/** @type {number} */ value, /** @type {number} */ divisor) => ((value % divisor) + divisor) % divisor;

/**
 * @param {HTMLElement} body
 * @param {number} progress From 0 at its rising to 1 at its setting.
 */
function place(body, progress) {
  body.hidden = progress < 0 || progress >= 1;
  body.style.left = `${4 + 92 * progress}%`;
  body.style.top = `${96 - 72 * Math.sin(Math.PI * progress)}%`;
}

/** @param {import("./replica.js").Replica} replica */
export function drawSky({ time, settings, dilation }) {
  const since = modulo(time - sunrise, dayLength);
  const height =
    since < daylight
      ? Math.sin((Math.PI * since) / daylight)
      : -Math.sin((Math.PI * (since - daylight)) / (dayLength - daylight));
  const sky = find("#sky");
  sky.dataset.part = since < daylight ? "day" : "night";
  sky.style.setProperty("--light", `${100 * Math.min(Math.max(0.35 + 1.6 * height, 0), 1)}%`);
  sky.style.setProperty("--glow", `${85 * Math.max(1 - 4 * Math.abs(height), 0)}%`);
  place(find("#sun"), since / daylight);
  place(find("#moon"), (since - daylight) / (dayLength - daylight));

  const date = new Date(Math.floor(time) * 1000);
  const newYear = new Date(0).setUTCFullYear(date.getUTCFullYear(), 0, 1);
  const dayOfYear = Math.floor((date.getTime() - newYear) / 1000 / dayLength) + 1;
  const phase = modulo(dayOfYear - (date.getUTCHours() < 12 ? 2 : 1), settings.phases);
  const turn = phase / settings.phases;
  find("#moon").style.setProperty("--shadow", `${64 * (turn <= 0.5 ? turn : turn - 1)}px`);
  find("#clock").textContent = date.toISOString().slice(11, 16);
  find("#date").textContent = [
    `Day ${dayOfYear}`,
    `moon ${phase + 1} of ${settings.phases}`,
    dilation !== 1 && `${Number(dilation.toFixed(2))}× speed`,
    settings.paused && "paused",
  ]
    .filter(Boolean)
    .join(" · ");
}
