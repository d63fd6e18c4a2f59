// All that the live page knows, and what its user can do. The views only read it.
import { exactText } from "../common/text.js";
import { History } from "./history.js";
import { Presence } from "./presence.js";
import { Replica } from "./replica.js";
import { Transcript } from "./transcript.js";

/** @typedef {import("./messages").Button} Button */
/** @typedef {"spend" | "press" | "player"} Control Where the reason for a refusal is shown. */

/** A page that goes away with a button down does not hold it for longer, in seconds. */
const longestHold = 10;
const eventsKept = 100;

export class Game {
  replica = new Replica();
  transcript = new Transcript();
  history = new History();
  /** Network ids, by name. @type {Map<string, number>} */
  ids = new Map();
  /** What the page asks to see. Entities and stats are chosen by name, which outlasts a reload and a restart. */
  search = "";
  page = 0;
  selected = "";
  selectedStat = "";

  /** @type {import("./messages").List | undefined} */
  list;
  /** @type {Omit<import("./messages").Pulse, "type">} */
  pulse = { edition: 0, life: "", world: "", worlds: [] };
  /** @type {Omit<import("./messages").Events, "type">} */
  events = { total: 0, events: [] };
  /** @type {Omit<import("./messages").Problems, "type">} */
  problems = { total: 0, problems: [] };
  /** @type {Button[]} */
  buttons = [];
  /** The last answers to `why`, by the command. @type {Map<string, string>} */
  explanations = new Map();
  /** @type {Partial<Record<Control, string>>} */
  refusals = {};
  /** @type {Map<number, Control>} */
  #asked = new Map();

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    this.presence = new Presence({
      greeting: () => ({ ...this.#look(), zstd: "stored", press: "yes" }),
      packets: (bytes) => this.#receivePackets(bytes),
      message: (message) => this.#receive(message),
      left: () => this.#withdrawPredictions(),
    });
  }

  get isSelfSelected() {
    return this.selected === this.presence.name;
  }

  /** @param {string} name */
  entity(name) {
    return this.replica.entities.get(this.ids.get(name) ?? NaN);
  }

  /**
   * @param {string} name
   * @param {string} stat
   */
  stat(name, stat) {
    const type = this.replica.findType(stat);
    return type && this.replica.stat(this.ids.get(name) ?? NaN, type);
  }

  #look() {
    return { look: this.search, page: String(this.page), selected: this.selected };
  }

  #withdrawPredictions() {
    for (const { number } of this.replica.predictions) {
      const control = this.#asked.get(number);
      if (control) this.refusals[control] = "No answer came, so this may not have happened.";
    }
    this.replica.disconnect();
  }

  /** @param {Uint8Array} bytes */
  #receivePackets(bytes) {
    const { replica } = this;
    replica.receive(bytes);
    for (const { number, message } of replica.refusals.splice(0)) {
      const control = this.#asked.get(number);
      if (control) this.refusals[control] = `Refused: ${message.replaceAll("`", "")}.`;
    }
    this.#sample();
  }

  /** @param {import("./messages").Message} message */
  #receive(message) {
    switch (message.type) {
      case "welcome":
        [this.events, this.buttons] = [{ total: 0, events: [] }, []];
        if (!this.selected) this.select(message.name);
        else this.presence.connection.send(this.#look());
        break;
      case "names":
        this.ids = new Map(Object.entries(message.names).map(([id, name]) => [name, Number(id)]));
        break;
      case "list":
        this.#takeList(message);
        break;
      case "pulse":
        this.pulse = message;
        this.selectedStat ||= message.life;
        break;
      case "events":
        this.events = { total: message.total, events: [...this.events.events, ...message.events].slice(-eventsKept) };
        break;
      case "problems":
        this.problems = message;
        break;
      case "buttons":
        this.buttons = message.buttons.map((button) => this.#withLastForecast(button));
        break;
      case "output":
        if (message.missed) this.transcript.add([`(${message.missed} lines are only in the server's log)`], "partial");
        this.transcript.add(message.lines);
        break;
      case "reply":
        this.#takeReply(message);
    }
  }

  /** @param {import("./messages").List} list */
  #takeList(list) {
    this.list = list;
    const lastPage = Math.max(Math.ceil(list.matches / list.pageSize) - 1, 0);
    if (list.search === this.search && list.page === this.page && list.page > lastPage)
      this.find(this.search, lastPage);
  }

  /**
   * A button cannot be tried while it cools down, and the page is told late that it has. So it keeps what it knew.
   * @param {Button} button
   */
  #withLastForecast(button) {
    const earlier = this.buttons.find((other) => other.button === button.button && other.item === button.item);
    return earlier && ["cooling-down", "busy"].includes(button.refusal) ? earlier : button;
  }

  /** @param {Extract<import("./messages").Message, {type: "reply"}>} reply */
  #takeReply({ id, refused, lines }) {
    if (id === "console") this.transcript.add(lines.length ? lines : ["done"], refused ? "failed" : "");
    else if (id === "player") this.refusals.player = refused ? `Refused: ${lines.join(" ")}.` : "";
    else this.explanations.set(id, lines.join("\n"));
  }

  #sample() {
    const stat = this.presence.isLive ? this.stat(this.selected, this.selectedStat) : undefined;
    this.history.note(stat ? Number(exactText(stat.confirmed)) : NaN);
  }

  /** @param {number} seconds Since the last call. */
  advance(seconds) {
    if (this.presence.isLive) this.replica.advance(seconds);
    this.#sample();
  }

  /**
   * @param {string} search
   * @param {number} page
   */
  find(search, page) {
    [this.search, this.page] = [search, page];
    this.presence.connection.send(this.#look());
    this.redraw();
  }

  /**
   * @param {string} name
   * @param {string} stat
   */
  select(name, stat = this.selectedStat) {
    if (name === this.selected && stat === this.selectedStat) return;
    [this.selected, this.selectedStat, this.history] = [name, stat, new History()];
    this.explanations.clear();
    this.refusals.spend = "";
    this.presence.connection.send(this.#look());
    this.#sample();
    this.redraw();
  }

  /**
   * Sends what `request` makes, or says at that control why it cannot.
   * @param {Control} control
   * @param {() => object | ArrayBuffer} request
   */
  #ask(control, request) {
    this.refusals[control] = this.presence.isLive ? "" : "Not sent, since the server cannot be reached.";
    if (this.presence.isLive) {
      const data = request();
      if (data instanceof ArrayBuffer) this.#asked.set(this.replica.requests, control);
      this.#asked.delete(this.replica.requests - 1000);
      this.presence.connection.send(data);
    }
    this.redraw();
  }

  /**
   * @param {number} stat
   * @param {number} amount
   */
  spend(stat, amount) {
    this.#ask("spend", () => this.replica.spend(stat, amount));
  }

  /**
   * On the selected entity, if that is another.
   * @param {Button} button
   * @param {boolean} isHeld If so, call `release` later.
   */
  press(button, isHeld) {
    const target = this.isSelfSelected ? undefined : this.ids.get(this.selected);
    const wouldStart = !button.refusal && this.replica.readyIn(button.button) === 0;
    const press = { button: button.button, hold: isHeld ? longestHold : 0, target };
    this.#ask("press", () => this.replica.press(press, wouldStart ? button : undefined));
  }

  /** @param {Button} button */
  release({ button }) {
    if (this.presence.state.is === "online")
      this.presence.connection.send(this.replica.press({ button, releases: true }));
  }

  respawn() {
    this.refusals = {};
    this.#ask("player", () => ({ id: "player", respawn: "" }));
  }

  /** @param {string} world */
  travel(world) {
    this.#ask("player", () => ({ id: "player", travel: world }));
  }

  /** @param {string} command */
  run(command) {
    const { transcript } = this;
    if (transcript.commands.at(-1) !== command) transcript.commands.push(command);
    transcript.add([`> ${command}`], "command");
    if (this.presence.isLive) this.presence.connection.send({ id: "console", command });
    else transcript.add(["not sent, since the server cannot be reached"], "failed");
    this.redraw();
  }

  /** @param {string} command A `why`, whose answer comes into `explanations`. */
  explain(command) {
    if (this.presence.isLive && this.presence.isAdmin) this.presence.connection.send({ id: command, command });
  }
}
