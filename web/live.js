// The page of `tickwell serve`.
import { h, render } from "preact";
import { Plot } from "./charts/plot.jsx";
import { Timeline } from "./charts/timeline.js";
import { numberText } from "./common/text.js";
import { Connection } from "./connection.js";
import { find, html } from "./dom.js";
import { Replica } from "./replica.js";
import { drawSky } from "./sky.js";

/** @typedef {ReturnType<Replica["stats"]>[number]} Shown */

const replica = new Replica();
const view = {
  names: /** @type {Record<string, string>} */ ({}),
  online: false,
  admin: false,
  layout: "",
  id: 0,
  stat: 0,
  started: 0,
};
/** Brings each element that shows a changing value up to date. @type {(() => void)[]} */
let painters = [];

const timeline = new Timeline(30);
/** @type {import("./charts/plot.jsx").Line} */
const history = { label: "value", steps: [], colour: "--accent", style: "filled" };

const connection = new Connection({
  packets: (bytes) => replica.receive(bytes),
  message(message) {
    if (message.type === "names") view.names = message.names;
    if (message.type === "reply" && message.id === "why") find("#why").textContent = message.lines.join("\n");
    if (message.type === "reply" && message.id !== "why") log(message.lines, message.refused ? "failed" : "");
    if (message.type !== "welcome") return;
    view.admin = message.admin;
    setStatus(true, `${message.name}${message.admin ? ", admin" : ""}`);
  },
  lost(reason, retrying) {
    replica.disconnect();
    setStatus(false, retrying ? `reconnecting${reason && `: ${reason}`}` : `refused: ${reason}`);
  },
});

/**
 * @param {boolean} online
 * @param {string} text
 */
function setStatus(online, text) {
  view.online = online;
  Object.assign(find("#status"), { textContent: text, className: `pill ${online ? "passed" : "failed"}` });
  find("#command").toggleAttribute("disabled", !online || !view.admin);
  find("#command").setAttribute("placeholder", view.admin ? "time dusk" : "The console needs the admin's address.");
}

/**
 * @param {string[]} lines
 * @param {string} style
 */
function log(lines, style) {
  const output = find("#log");
  output.append(...lines.map((line) => html("div", { class: style }, line)));
  while (output.childElementCount > 300) output.firstElementChild?.remove();
  output.scrollTop = output.scrollHeight;
}

/** @param {number} id */
const shownStats = (id) => replica.stats(id).filter(({ min, max }) => max > Math.max(min, 1));
const nameOf = (/** @type {number} */ id) => view.names[id] ?? "";

/**
 * @param {number} id
 * @param {number} stat -1 for an NPC's role.
 */
function select(id, stat) {
  Object.assign(view, { id, stat, started: performance.now() });
  history.steps = [];
  find("#why").textContent = "";
  sample();
  askWhy();
}

/**
 * @param {number} id
 * @param {Shown} stat
 */
function statRow(id, { type }) {
  const [confirmed, predicted, text] = [
    html("i", { class: "confirmed" }),
    html("i"),
    html("span", { class: "amount" }),
  ];
  const row = html(
    "button",
    { class: "stat", "data-stat": type.id },
    html("span", {}, type.id),
    html("span", { class: "bar" }, confirmed, predicted),
    text,
  );
  row.onclick = () => select(id, type.index);
  painters.push(() => {
    const now = replica.stats(id).find((stat) => stat.type.index === type.index);
    if (!now) return;
    const share = (/** @type {number} */ value) => `${(100 * (value - now.min)) / (now.max - now.min)}%`;
    [confirmed.style.width, predicted.style.width] = [share(now.confirmed), share(now.value)];
    text.textContent = `${numberText(Math.round(now.value * 10) / 10)} / ${numberText(now.max)}`;
    row.setAttribute("aria-pressed", String(view.id === id && view.stat === type.index));
  });
  return row;
}

/** @param {number} id */
function entityCard(id) {
  const caption = html("span");
  const title = html("button", { class: "title" }, html("b", {}, nameOf(id)), caption);
  title.onclick = () => select(id, replica.entities.get(id)?.looks.player ? 0 : -1);
  painters.push(() => {
    const looks = replica.entities.get(id)?.looks;
    if (looks)
      caption.textContent = [
        id === replica.self ? "you" : looks.role || "player",
        looks.state.replace(".Default", ""),
        !looks.alive && "dead",
      ]
        .filter(Boolean)
        .join(" · ");
  });
  // Stats that sit at 0 on everybody would bury the rest.
  const stats = shownStats(id).filter(({ value, type }) => value !== 0 || type.initial !== 0 || type.max === 0);
  return html(
    "div",
    { class: "card entity", "data-name": nameOf(id) },
    title,
    ...stats.map((stat) => statRow(id, stat)),
  );
}

/** Elements are made anew only when the list changes, so that focus and clicks are not lost. */
function layOut() {
  const ids = [...replica.entities.keys()].sort(
    (a, b) =>
      Number(b === replica.self) - Number(a === replica.self) ||
      nameOf(a).localeCompare(nameOf(b), "en", { numeric: true }),
  );
  const layout = JSON.stringify(
    ids.map((id) => [
      id,
      nameOf(id),
      shownStats(id).map(({ type, value }) => [
        type.index,
        type.id,
        type.initial !== 0 || type.max === 0 || value !== 0,
      ]),
    ]),
  );
  if (layout === view.layout) return;
  view.layout = layout;
  painters = [];
  find("#entities").replaceChildren(...ids.map(entityCard));
  const choice = /** @type {HTMLSelectElement} */ (find("#spent"));
  const chosen = choice.value;
  const own = shownStats(replica.self).filter(({ value, type }) => value > 0 || type.initial > 0);
  choice.replaceChildren(...own.map(({ type }) => html("option", { value: type.index }, type.id)));
  choice.value = chosen || String(own.at(-1)?.type.index);
  if (!replica.entities.has(view.id)) select(replica.self, Number(choice.value));
}

function sample() {
  const stat = replica.stats(view.id).find(({ type }) => type.index === Math.max(view.stat, 0));
  if (!stat) return;
  const now = (performance.now() - view.started) / 1000;
  const value = Number(numberText(stat.value));
  if (history.steps.at(-1) !== value) history.steps.push(now, value);
  while (history.steps[2] < now - 30) history.steps.splice(0, 2);
  timeline.end = Math.max(now, 30);
  timeline.zoom(timeline.end - 30, timeline.end);
  const lines = [{ ...history, steps: [...history.steps, now, NaN] }];
  render(h(Plot, { timeline, title: `${nameOf(view.id)}.${stat.type.id}`, lines }), find("#plot"));
}

function askWhy() {
  if (!view.admin) find("#why").textContent = "The admin's page also says why.";
  else if (view.online && nameOf(view.id))
    connection.send(
      JSON.stringify({
        id: "why",
        command: `why "${nameOf(view.id)}" ${view.stat < 0 ? "" : `"${replica.types.get(view.stat)?.id}"`}`,
      }),
    );
}

const inputOf = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (find(selector));

find("#spend").onsubmit = (event) => {
  event.preventDefault();
  if (view.online) connection.send(replica.spend(Number(inputOf("#spent").value), inputOf("#cost").valueAsNumber));
};
find("#latency").oninput = () => {
  connection.latency = inputOf("#latency").valueAsNumber;
  find("#delay").textContent = `${connection.latency} ms`;
};
find("#console").onsubmit = (event) => {
  event.preventDefault();
  log([`> ${inputOf("#command").value}`], "command");
  connection.send(JSON.stringify({ command: inputOf("#command").value }));
  inputOf("#command").value = "";
};
addEventListener("hashchange", () => location.reload());

let lastFrame = performance.now();
setInterval(() => {
  const now = performance.now();
  if (view.online) replica.advance((now - lastFrame) / 1000);
  lastFrame = now;
  if (document.hidden || !replica.self) return;
  drawSky(replica);
  layOut();
  for (const paint of painters) paint();
  find("#pending").textContent = replica.predictions.length
    ? `${replica.predictions.length} predicted, not yet answered`
    : "";
}, 50);
setInterval(sample, 200);
setInterval(askWhy, 1000);
