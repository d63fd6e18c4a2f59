// The files of a zip, a jar or a folder, each of which is read only when it is asked for.
import { counted } from "../../common/text.js";

/** @typedef {Map<string, {size: number, read(): Promise<Uint8Array>}>} Listing By path, with `/`. */
/** @typedef {import("../answers.js").Contents} Contents */

/**
 * With room for the bytes of the files that are held, which the caller fills in.
 * @param {string} name
 * @param {{path: string, size: number, isHeld: boolean}[]} files
 * @returns {Contents}
 */
export function layOut(name, files) {
  let length = 0;
  const starts = files.map(({ size, isHeld }) => {
    const start = isHeld ? length : -1;
    if (isHeld) length += size;
    return start;
  });
  return {
    name,
    paths: files.map(({ path }) => path),
    sizes: files.map(({ size }) => size),
    starts,
    bytes: new Uint8Array(length),
  };
}

/**
 * @param {string} name
 * @param {Listing} listing
 * @param {Set<string>} wanted The paths whose bytes it is to have.
 * @param {(share: number) => void} [progress]
 */
export async function contentsOf(name, listing, wanted, progress) {
  const readers = 16;
  const files = [...listing].map(([path, file]) => ({ ...file, path, isHeld: wanted.has(path) }));
  const contents = layOut(name, files);
  const queue = [...files.keys()].filter((index) => files[index].isHeld);
  const readOn = async () => {
    for (let index; (index = queue.pop()) !== undefined;) {
      contents.bytes.set(await files[index].read(), contents.starts[index]);
      progress?.(1 - queue.length / wanted.size);
    }
  };
  await Promise.all(Array.from({ length: readers }, readOn));
  return contents;
}

/**
 * Undefined if it does not have that file's bytes.
 * @param {Contents} contents
 * @param {string} path
 */
export function bytesIn({ paths, sizes, starts, bytes }, path) {
  const index = paths.indexOf(path);
  return index < 0 || starts[index] < 0 ? undefined : bytes.subarray(starts[index], starts[index] + sizes[index]);
}

/**
 * What is in something that turned out to be no mod.
 * @param {string[]} paths
 */
export function describe(paths) {
  if (paths.length === 0) return "It is empty.";
  const some = (/** @type {string[]} */ all) =>
    all.slice(0, 6).join(", ") + (all.length > 6 ? ` and ${all.length - 6} more` : "");
  /** @type {Map<string, number>} */
  const endings = new Map();
  for (const path of paths) {
    const ending = /\.[^./]+$/.exec(path)?.[0].toLowerCase() ?? "with no ending";
    endings.set(ending, (endings.get(ending) ?? 0) + 1);
  }
  const kinds = [...endings].sort((a, b) => b[1] - a[1]).map(([ending, count]) => `${count} ${ending}`);
  const tops = new Set(paths.map((path) => path.replace(/\/.*/s, "/")));
  const advice = endings.has(".zip") || endings.has(".jar") ? " Take the archive out of it, and open that." : "";
  return `It has ${counted(paths.length, "file")}: ${some(kinds)}. At its top: ${some([...tops])}.${advice}`;
}
