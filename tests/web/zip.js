// Writes archives without zip.js, which is what reads them.
import { closeSync, openSync, writeSync } from "node:fs";
import { crc32, deflateRawSync } from "node:zlib";

/** Little-endian fields, each as [bytes, value]. */
function fields(...all) {
  return Buffer.concat(
    all.map(([size, value]) => {
      const bytes = Buffer.alloc(8);
      bytes.writeBigUInt64LE(BigInt(value));
      return bytes.subarray(0, size);
    }),
  );
}

const [inZip64, utf8Names, someDay] = [0xffffffff, 0x800, 0x5a21];

function endOfDirectory(count, start, size) {
  return Buffer.concat([
    fields([4, 0x06064b50], [8, 44], [2, 45], [2, 45], [8, 0], [8, count], [8, count], [8, size], [8, start]),
    fields([4, 0x07064b50], [4, 0], [8, start + size], [4, 1]),
    fields([4, 0x06054b50], [4, 0], [4, inZip64], [4, inZip64], [4, inZip64], [2, 0]),
  ]);
}

/** `entries` has names with their contents. A number stands for that many zeros, which take no room on the disk. */
export function writeZip(path, entries) {
  const file = openSync(path, "w");
  const [directory, zeroSums] = [[], new Map()];
  let offset = 0;
  for (const [text, content] of entries) {
    const isHole = typeof content === "number";
    if (isHole && !zeroSums.has(content)) zeroSums.set(content, crc32(Buffer.alloc(content)));
    const [name, bytes] = [Buffer.from(text), isHole ? Buffer.alloc(0) : Buffer.from(content)];
    const packed = isHole ? bytes : deflateRawSync(bytes);
    const [sum, packedSize, size] = isHole
      ? [zeroSums.get(content), content, content]
      : [crc32(bytes), packed.length, bytes.length];
    const header = fields(
      [2, 45],
      [2, utf8Names],
      [2, isHole ? 0 : 8],
      [2, 0],
      [2, someDay],
      [4, sum],
      [4, packedSize],
      [4, size],
      [2, name.length],
    );

    const local = Buffer.concat([fields([4, 0x04034b50]), header, fields([2, 0]), name]);
    writeSync(file, Buffer.concat([local, packed]), 0, undefined, offset);
    const rest = fields([2, 12], [6, 0], [4, 0], [4, inZip64]);
    directory.push(fields([4, 0x02014b50], [2, 45]), header, rest, name, fields([2, 1], [2, 8], [8, offset]));
    offset += local.length + packedSize;
  }
  const listed = Buffer.concat(directory);
  writeSync(file, Buffer.concat([listed, endOfDirectory(entries.length, offset, listed.length)]), 0, undefined, offset);
  closeSync(file);
}
