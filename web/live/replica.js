// The page's copy of what it sees, by the same rules as the library's Replica.
import { Op, readPackets, writePress, writeRequest } from "./packets.js";

/** @typedef {import("./packets.js").Packet} Packet */
/** @typedef {Extract<Packet, {kind: "stat"}>} StatType */
/** @typedef {{value: number, modifiers: Map<string, import("./packets.js").Modifier>, given?: [number, number]}} Mirror */
/** @typedef {Extract<Packet, {kind: "effects"}>["rows"][number]} Effect */
/** @typedef {Extract<Packet, {kind: "cooldowns"}>["rows"][number]} Cooldown */
/**
 * @typedef {object} Entity Each `since` is the replica's `elapsed` when those rows came.
 * @property {Extract<Packet, {kind: "looks"}>} looks
 * @property {Map<number, Mirror>} stats
 * @property {Extract<Packet, {kind: "gear"}>["rows"]} gear
 * @property {{rows: Effect[], since: number}} effects
 * @property {{rows: Cooldown[], since: number}} cooldowns
 */
/**
 * @typedef {object} Forecast What the server says that a press would do at once.
 * @property {{stat: string, amount: number}[]} changes
 * @property {Omit<Effect, "stacks">[]} effects
 * @property {number} cooldown
 */
/** @typedef {Forecast & {number: number, button?: number, since: number}} Prediction */
/** @typedef {{type: StatType, value: number, confirmed: number, min: number, max: number}} ShownStat */

export const [sunrise, daylight, dayLength] = [17280, 51840, 86400];

const largest = 3.4028234663852886e38;
const float = (/** @type {number} */ value) => Math.fround(Math.min(Math.max(value, -largest), largest));

/**
 * @param {Mirror} mirror
 * @param {StatType} type
 */
function boundsOf(mirror, type) {
  if (mirror.given) return mirror.given;
  const inKeyOrder = [...mirror.modifiers].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, modifier]) => modifier);
  const [min, max] = [type.min, type.max].map((base, target) => {
    const [terms, factors] = [0, 1].map((kind) =>
      inKeyOrder.filter((modifier) => modifier.target === target && modifier.calculation === kind),
    );
    const [sum, factor] = [terms, factors].map((list) => list.reduce((total, { amount }) => float(total + amount), 0));
    return float(float(base + sum) * (factors.length ? factor : 1));
  });
  return [Math.min(min, max), max];
}

/**
 * @param {number} value
 * @param {number} op
 * @param {number} operand
 * @param {number[]} bounds
 * @param {StatType} type
 */
function operate(value, op, operand, [min, max], type) {
  const wanted = {
    [Op.init]: operand,
    [Op.set]: operand,
    [Op.add]: float(value + operand),
    [Op.minimize]: min,
    [Op.maximize]: max,
    [Op.reset]: type.resetsToMax ? max : type.initial,
  }[op];
  return Math.min(Math.max(wanted ?? value, min), max);
}

/**
 * @param {Cooldown} cooldown
 * @param {number} age The seconds since it was sent.
 */
function cooldownAfter({ id, buttons, left, charges, held, recharged }, age) {
  let recharging = recharged + age;
  for (; held < charges.length && recharging >= charges[held]; ++held) recharging -= charges[held];
  const untilCharged = held === 0 && charges.length > 0 ? charges[0] - recharging : 0;
  return { id, buttons, left: Math.max(left - age, untilCharged, 0), held, charges: charges.length };
}

export class Replica {
  self = 0;
  /** @type {Map<number, StatType>} */
  types = new Map();
  /** @type {Map<number, Entity>} */
  entities = new Map();
  /** @type {Prediction[]} */
  predictions = [];
  /** Whoever shows them takes them out. @type {Extract<Packet, {kind: "refusal"}>[]} */
  refusals = [];
  /** The number of the last request. */
  requests = 0;
  /** Simulated seconds, by which effects and cooldowns run down. */
  elapsed = 0;
  /** @type {Packet[]} */
  #unfinished = [];

  /** Game time, in seconds since 1970. */
  time = 0;
  dilation = 1;
  settings = { day: 1728, night: 1152, phases: 5, paused: true };

  /** @param {Uint8Array} bytes */
  receive(bytes) {
    for (const packet of readPackets(bytes)) {
      if (packet.kind === "hello") {
        if (packet.version !== 1) throw new RangeError("the server speaks another version of the protocol");
        this.self = packet.self;
        this.entities.clear();
      } else if (packet.kind === "time") this.time = packet.seconds + packet.nanoseconds / 1e9;
      else if (packet.kind === "dilation") this.dilation = packet.dilation;
      else if (packet.kind === "settings") this.settings = packet;
      else if (packet.kind === "end") this.#finishTick(packet.answered);
      else this.#unfinished.push(packet);
    }
  }

  disconnect() {
    this.#unfinished = [];
    this.predictions = [];
  }

  /** @param {number} answered */
  #finishTick(answered) {
    if (this.#unfinished.some(({ kind }) => kind === "stat")) this.types.clear();
    for (const packet of this.#unfinished.splice(0)) {
      if (packet.kind === "stat") this.types.set(packet.index, packet);
      if (packet.kind === "refusal") this.refusals.push(packet);
      if (packet.kind === "looks") this.#see(packet);
      if (packet.kind === "gear" || packet.kind === "effects" || packet.kind === "cooldowns") this.#list(packet);
      if (packet.kind === "bounds")
        this.#mirror(packet.id, packet.stat).given = packet.given ? [packet.min, packet.max] : undefined;
      if (packet.kind !== "updates") continue;
      for (const id of packet.removed) this.entities.delete(id);
      for (const { id, stats } of packet.updates)
        for (const [stat, records] of stats) for (const record of records) this.#replay(id, stat, record);
    }
    this.predictions = this.predictions.filter(({ number }) => number > answered);
  }

  /** @param {Entity["looks"]} looks */
  #see(looks) {
    const none = { rows: [], since: 0 };
    const known = looks.fresh ? undefined : this.entities.get(looks.id);
    this.entities.set(looks.id, { stats: new Map(), gear: [], effects: none, cooldowns: none, ...known, looks });
  }

  /** @param {Extract<Packet, {kind: "gear" | "effects" | "cooldowns"}>} packet */
  #list(packet) {
    const entity = this.entities.get(packet.id);
    if (!entity) return;
    if (packet.kind === "gear") entity.gear = packet.rows;
    if (packet.kind === "effects") entity.effects = { rows: packet.rows, since: this.elapsed };
    if (packet.kind === "cooldowns") entity.cooldowns = { rows: packet.rows, since: this.elapsed };
  }

  /**
   * @param {number} id
   * @param {number} stat
   */
  #mirror(id, stat) {
    const stats = this.entities.get(id)?.stats;
    /** @type {Mirror} */
    const mirror = stats?.get(stat) ?? { value: 0, modifiers: new Map() };
    stats?.set(stat, mirror);
    return mirror;
  }

  /**
   * @param {number} id
   * @param {number} stat
   * @param {import("./packets.js").StatRecord} record
   */
  #replay(id, stat, { op, value, key = "", modifier, modifiers }) {
    const [mirror, type] = [this.#mirror(id, stat), this.types.get(stat)];
    if (op === Op.remove) this.entities.get(id)?.stats.delete(stat);
    if (op === Op.init) mirror.modifiers = new Map(modifiers);
    if (op === Op.putModifier && modifier) mirror.modifiers.set(key, modifier);
    if (op === Op.removeModifier) mirror.modifiers.delete(key);
    if (type) mirror.value = operate(mirror.value, op, value, boundsOf(mirror, type), type);
  }

  /** @param {number} id */
  #predictionsOf(id) {
    return id === this.self ? this.predictions : [];
  }

  /**
   * @param {number} id
   * @param {StatType} type
   * @returns {ShownStat | undefined}
   */
  stat(id, type) {
    const mirror = this.entities.get(id)?.stats.get(type.index);
    if (!mirror) return undefined;
    const bounds = boundsOf(mirror, type);
    let value = mirror.value;
    for (const { stat, amount } of this.#predictionsOf(id).flatMap(({ changes }) => changes))
      if (stat === type.id) value = operate(value, Op.add, float(amount), bounds, type);
    return { type, value, confirmed: mirror.value, min: bounds[0], max: bounds[1] };
  }

  /** @param {number} id */
  stats(id) {
    return [...this.types.values()].flatMap((type) => this.stat(id, type) ?? []);
  }

  /** @param {string} id */
  findType(id) {
    return [...this.types.values()].find((type) => type.id === id);
  }

  /** @param {number} id */
  effects(id) {
    const { rows = [], since = 0 } = this.entities.get(id)?.effects ?? {};
    const confirmed = rows.map((effect) => ({ ...effect, since, isPredicted: false }));
    const predicted = this.#predictionsOf(id).flatMap(({ effects, since }) =>
      effects.map((effect) => ({ ...effect, stacks: 1, since, isPredicted: true })),
    );
    return [...confirmed, ...predicted].map((effect) => ({
      ...effect,
      left: Math.max(effect.left - (this.elapsed - effect.since), 0),
    }));
  }

  /** @param {number} id */
  cooldowns(id) {
    const { rows = [], since = 0 } = this.entities.get(id)?.cooldowns ?? {};
    return rows
      .map((row) => cooldownAfter(row, this.elapsed - since))
      .filter(({ left, held, charges }) => left > 0 || held < charges);
  }

  /**
   * The seconds until one of its own buttons has cooled down, with predictions.
   * @param {number} button
   */
  readyIn(button) {
    const confirmed = this.cooldowns(this.self).filter(({ buttons }) => buttons & (1 << button));
    const predicted = this.predictions.filter((prediction) => prediction.button === button);
    return Math.max(
      0,
      ...confirmed.map(({ left }) => left),
      ...predicted.map(({ cooldown, since }) => cooldown - (this.elapsed - since)),
    );
  }

  /**
   * Shows the spending at once, and returns the request to send.
   * @param {number} stat
   * @param {number} amount
   */
  spend(stat, amount) {
    const changes = [{ stat: this.types.get(stat)?.id ?? "", amount: -amount }];
    this.predictions.push({ number: ++this.requests, since: this.elapsed, changes, effects: [], cooldown: 0 });
    return writeRequest(this.requests, stat, Op.add, -amount);
  }

  /**
   * Likewise for a press or a release.
   * @param {Parameters<typeof writePress>[1]} press
   * @param {Forecast} [forecast]
   */
  press(press, forecast) {
    const number = ++this.requests;
    if (forecast) this.predictions.push({ ...forecast, number, button: press.button, since: this.elapsed });
    return writePress(number, press);
  }

  /** @param {number} seconds Real ones. */
  advance(seconds) {
    this.elapsed += seconds * this.dilation;
    const { day, night, paused } = this.settings;
    if (paused) return;
    const days = Math.floor((this.time - sunrise) / dayLength);
    const since = this.time - sunrise - days * dayLength;
    const real =
      seconds * this.dilation +
      (since < daylight ? (since / daylight) * day : day + ((since - daylight) / (dayLength - daylight)) * night);
    const within = real % (day + night);
    const game =
      within < day ? (within / day) * daylight : daylight + ((within - day) / night) * (dayLength - daylight);
    this.time = sunrise + (days + Math.floor(real / (day + night))) * dayLength + game;
  }
}
