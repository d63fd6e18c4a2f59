// The page's copy of what it sees, by the same rules as the library's Replica.
import { Op, readPackets, writeRequest } from "./packets.js";

/** @typedef {import("./packets.js").Packet} Packet */
/** @typedef {Extract<Packet, {kind: "stat"}>} StatType */
/** @typedef {{value: number, modifiers: Map<string, import("./packets.js").Modifier>, given?: [number, number]}} Mirror */
/** @typedef {{looks: Extract<Packet, {kind: "looks"}>, stats: Map<number, Mirror>}} Entity */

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

export class Replica {
  self = 0;
  /** @type {Map<number, StatType>} */
  types = new Map();
  /** @type {Map<number, Entity>} */
  entities = new Map();
  /** @type {{number: number, stat: number, amount: number}[]} */
  predictions = [];
  #requests = 0;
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
      if (packet.kind === "looks")
        this.entities.set(packet.id, {
          looks: packet,
          stats: (!packet.fresh && this.entities.get(packet.id)?.stats) || new Map(),
        });
      if (packet.kind === "bounds")
        this.#mirror(packet.id, packet.stat).given = packet.given ? [packet.min, packet.max] : undefined;
      if (packet.kind !== "updates") continue;
      for (const id of packet.removed) this.entities.delete(id);
      for (const { id, stats } of packet.updates)
        for (const [stat, records] of stats) for (const record of records) this.#replay(id, stat, record);
    }
    this.predictions = this.predictions.filter(({ number }) => number > answered);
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
  stats(id) {
    return [...(this.entities.get(id)?.stats ?? [])].flatMap(([index, mirror]) => {
      const type = this.types.get(index);
      if (!type) return [];
      const bounds = boundsOf(mirror, type);
      const own = this.predictions.filter(({ stat }) => stat === index && id === this.self);
      const value = own.reduce((shown, { amount }) => operate(shown, Op.add, -amount, bounds, type), mirror.value);
      return [{ type, value, confirmed: mirror.value, min: bounds[0], max: bounds[1] }];
    });
  }

  /**
   * Shows the spending at once, and returns the request to send.
   * @param {number} stat
   * @param {number} amount
   */
  spend(stat, amount) {
    this.predictions.push({ number: ++this.#requests, stat, amount: float(amount) });
    return writeRequest(this.#requests, stat, Op.add, -amount);
  }

  /** @param {number} seconds Real ones. */
  advance(seconds) {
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
