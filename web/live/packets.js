// The packets of docs/reference/network.md.

/** @typedef {{target: number, calculation: number, amount: number}} Modifier */
/** @typedef {{op: number, flagged: boolean, value: number, modifier?: Modifier, modifiers?: [string, Modifier][], key?: string}} StatRecord */
/** @typedef {{id: number, stats: [number, StatRecord[]][]}} EntityUpdate */

export const Op = {
  init: 0,
  remove: 1,
  putModifier: 2,
  removeModifier: 3,
  add: 4,
  set: 5,
  minimize: 6,
  maximize: 7,
  reset: 8,
};

const flicksPerSecond = 705_600_000;

/** Reading past the end throws. */
export class Reader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.at = 0;
  }

  /** @param {number} size */
  raw(size) {
    if (size < 0 || this.at + size > this.bytes.length) throw new RangeError("a packet ends too early");
    return this.bytes.subarray(this.at, (this.at += size));
  }

  /** @param {number} size */
  #view(size) {
    return new DataView(this.bytes.buffer, this.raw(size).byteOffset, size);
  }

  u8 = () => this.raw(1)[0];
  flag = () => this.u8() !== 0;
  i32 = () => this.#view(4).getInt32(0, true);
  i64 = () => Number(this.#view(8).getBigInt64(0, true));
  f32 = () => this.#view(4).getFloat32(0, true);
  seconds = () => this.i64() / flicksPerSecond;
  text = () => new TextDecoder().decode(this.raw(this.varint()));

  varint() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.u8();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  /**
   * @template T
   * @param {() => T} item
   */
  list(item) {
    const items = [];
    for (let count = this.varint(); count > 0; --count) items.push(item());
    return items;
  }

  /**
   * The two offsets that end a fixed part, and the fields that they lead to.
   * @template A, B
   * @param {number} present Bit 0 for the first, and bit 1 for the second.
   * @param {() => A} first
   * @param {() => B} second
   * @returns {[A | undefined, B | undefined]}
   */
  variable(present, first, second) {
    const offsets = [this.i32(), this.i32()];
    const start = this.at;
    let end = start;
    /** @type {<T>(index: number, read: () => T) => T | undefined} */
    const field = (index, read) => {
      if (!(present & (1 << index))) return undefined;
      this.at = start + offsets[index];
      const value = read();
      end = Math.max(end, this.at);
      return value;
    };
    const fields = /** @type {[A | undefined, B | undefined]} */ ([field(0, first), field(1, second)]);
    this.at = end;
    return fields;
  }
}

/** @param {Reader} input */
function readModifier(input) {
  return { target: input.u8(), calculation: input.u8(), amount: input.f32() };
}

/**
 * @param {Reader} input
 * @returns {StatRecord}
 */
export function readRecord(input) {
  const [flags, op, flagged, value, modifier] = [
    input.u8(),
    input.u8(),
    input.flag(),
    input.f32(),
    readModifier(input),
  ];
  const readMap = () => input.list(() => /** @type {[string, Modifier]} */ ([input.text(), readModifier(input)]));
  const [modifiers, key] = input.variable(flags >> 1, readMap, input.text);
  return { op, flagged, value, modifier: flags & 1 ? modifier : undefined, modifiers, key };
}

/**
 * @param {Reader} input
 * @returns {EntityUpdate}
 */
function readEntityUpdate(input) {
  const [flags, id] = [input.u8(), input.i32()];
  const readStats = () => {
    if (input.varint() !== 8) throw new RangeError("an entity update has a component other than stats");
    return input.list(() => /** @type {[number, StatRecord[]]} */ ([input.i32(), input.list(() => readRecord(input))]));
  };
  const [, components = []] = input.variable(
    flags,
    () => input.list(input.u8),
    () => input.list(readStats),
  );
  return { id, stats: components.flat() };
}

/**
 * Browsers have no zstd, so the page asks for frames of raw blocks.
 * @param {Reader} input
 */
function unstore(input) {
  if (input.i32() !== (0xfd2fb528 | 0) || input.u8() !== 0xa0) throw new RangeError("a packet is not stored zstd");
  const bytes = new Uint8Array(input.i32());
  for (let at = 0, header = 0; !(header & 1); at += header >> 3) {
    header = input.u8() | (input.u8() << 8) | (input.u8() << 16);
    if (header & 6) throw new RangeError("a packet is not stored zstd");
    bytes.set(input.raw(header >> 3), at);
  }
  return new Reader(bytes);
}

/** @param {Reader} input */
function readEntityUpdates(input) {
  const [removed = [], updates = []] = input.variable(
    input.u8(),
    () => input.list(input.i32),
    () => input.list(() => readEntityUpdate(input)),
  );
  return { removed, updates };
}

/** @param {Reader} input */
function readEffect({ text, i32, flag, seconds }) {
  return { id: text(), stacks: i32(), infinite: flag(), left: seconds() };
}

/** @param {Reader} input */
function readGear({ u8, text, flag }) {
  return { slot: u8(), item: text(), broken: flag() };
}

/** @param {Reader} input */
function readCooldown(input) {
  const { text, u8, i32, seconds } = input;
  const [id, buttons, length, left] = [text(), u8(), seconds(), seconds()];
  return { id, buttons, length, left, charges: input.list(seconds), held: i32(), recharged: seconds() };
}

/**
 * @param {number} id
 * @param {Reader} input
 */
function readPacket(id, input) {
  const { u8, flag, i32, i64, f32, text } = input;
  switch (id) {
    case 30:
      return /** @type {const} */ ({ kind: "dilation", dilation: f32() });
    case 145:
      return /** @type {const} */ ({ kind: "settings", day: i32(), night: i32(), phases: u8(), paused: flag() });
    case 146:
      return /** @type {const} */ ({ kind: "time", present: flag(), seconds: i64(), nanoseconds: i32() });
    case 161:
      return /** @type {const} */ ({ kind: "updates", ...readEntityUpdates(unstore(input)) });
    case 65536:
      return /** @type {const} */ ({ kind: "hello", version: i32(), self: i32() });
    case 65537:
      return /** @type {const} */ ({
        kind: "stat",
        index: i32(),
        id: text(),
        initial: f32(),
        min: f32(),
        max: f32(),
        shared: flag(),
        unshielded: flag(),
        hidden: flag(),
        resetsToMax: flag(),
      });
    case 65538:
      return /** @type {const} */ ({
        kind: "looks",
        id: i32(),
        fresh: flag(),
        player: flag(),
        alive: flag(),
        role: text(),
        state: text(),
        appearance: text(),
      });
    case 65539:
      return /** @type {const} */ ({ kind: "bounds", id: i32(), stat: i32(), given: flag(), min: f32(), max: f32() });
    case 65541:
      return /** @type {const} */ ({ kind: "end", answered: i32() >>> 0 });
    case 65543:
      return /** @type {const} */ ({ kind: "refusal", number: i32() >>> 0, code: text(), message: text() });
    case 65544:
      return /** @type {const} */ ({ kind: "effects", id: i32(), rows: input.list(() => readEffect(input)) });
    case 65545:
      return /** @type {const} */ ({ kind: "gear", id: i32(), rows: input.list(() => readGear(input)) });
    case 65546:
      return /** @type {const} */ ({ kind: "cooldowns", id: i32(), rows: input.list(() => readCooldown(input)) });
    default:
      return /** @type {const} */ ({ kind: "other" });
  }
}

/** @typedef {ReturnType<typeof readPacket>} Packet */

/** @param {Uint8Array} bytes Whole frames. */
export function readPackets(bytes) {
  const packets = [];
  for (const input = new Reader(bytes); input.at < bytes.length;) {
    const [size, id] = [input.i32(), input.i32()];
    packets.push(readPacket(id, new Reader(input.raw(size))));
  }
  return packets;
}

/**
 * @param {number} number
 * @param {number} stat
 * @param {number} op
 * @param {number} operand
 */
export function writeRequest(number, stat, op, operand) {
  const view = new DataView(new ArrayBuffer(21));
  [13, 65542, number, stat].forEach((field, index) => view.setUint32(4 * index, field, true));
  view.setUint8(16, op);
  view.setFloat32(17, operand, true);
  return view.buffer;
}

/**
 * @param {number} number
 * @param {{button: number, releases?: boolean, hold?: number, target?: number}} press `hold` is in seconds.
 */
export function writePress(number, { button, releases = false, hold = 0, target }) {
  const size = target === undefined ? 15 : 19;
  const view = new DataView(new ArrayBuffer(8 + size));
  [size, 65547, number].forEach((field, index) => view.setUint32(4 * index, field, true));
  view.setUint8(12, Number(releases));
  view.setUint8(13, button);
  view.setBigInt64(14, BigInt(Math.round(hold * flicksPerSecond)), true);
  if (target === undefined) return view.buffer;
  view.setUint8(22, 1);
  view.setInt32(23, target, true);
  return view.buffer;
}
