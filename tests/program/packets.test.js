import assert from "node:assert/strict";
import { test } from "node:test";
import { Op, Reader, readPackets, readRecord, writeRequest } from "../../web/live/packets.js";
import { Replica } from "../../web/live/replica.js";

const bytes = (digits) => Buffer.from(digits.replaceAll(" ", ""), "hex");
const timeFrames = bytes(
  "0d000000 92000000 01 58566e88f1ffffff 00000000 0a000000 91000000 c0060000 80040000 05 00 04000000 1e000000 00000040",
);

test("the page decodes the documented frames", () => {
  assert.deepEqual(readPackets(timeFrames), [
    { kind: "time", present: true, seconds: -62135577000, nanoseconds: 0 },
    { kind: "settings", day: 1728, night: 1152, phases: 5, paused: false },
    { kind: "dilation", dilation: 2 },
  ]);
  assert.throws(() => readPackets(timeFrames.subarray(0, 20)), RangeError);
});

test("the page decodes the documented records", () => {
  const set = readRecord(new Reader(bytes("00 05 00 00004842 000000000000 ffffffff ffffffff")));
  assert.deepEqual([set.op, set.value, set.flagged, set.modifier, set.key], [Op.set, 50, false, undefined, undefined]);
  const put = readRecord(new Reader(bytes("05 02 00 00000000 0100 00004040 ffffffff 00000000 07 4e50435f4d6178")));
  assert.deepEqual(
    [put.op, put.key, put.modifier],
    [Op.putModifier, "NPC_Max", { target: 1, calculation: 0, amount: 3 }],
  );
  assert.deepEqual(
    Buffer.from(writeRequest(1, 3, Op.add, -1)),
    bytes("0d000000 06000100 01000000 03000000 04 000080bf"),
  );
});

test("the page's clock runs on between packets", () => {
  const replica = new Replica();
  replica.receive(timeFrames);
  replica.advance(1440 + 1);
  assert.ok(Math.abs(replica.time - (-62135577000 + 86400 + 60)) < 0.001);
});
