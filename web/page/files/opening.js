// From what the user picked to a mod or a base that the engine can be given.
import { checker, Engine, Refusal } from "../engine/engine.js";
import { readEntry } from "./archive.js";
import { contentsOf, describe, layOut } from "./listing.js";

/** @typedef {import("./listing.js").Listing} Listing */
/** @typedef {import("./picked.js").Picked} Picked */
/** @typedef {Map<string, {bytes: Uint8Array, time?: number}>} Files */
/**
 * A copy of a mod as it was opened, since its files on the disk may change or go.
 * @typedef {{name: string, archive?: Uint8Array<ArrayBuffer>, files?: Files, passedOver: string[]}} Snapshot
 */
/** @typedef {{snapshot: Snapshot, listing: Listing, contents: import("../answers.js").Contents}} Mod */

const largestMod = 512 * 2 ** 20;

const bytesOf = async (/** @type {Blob} */ file) => new Uint8Array(await file.arrayBuffer());

/** @param {Blob} file */
async function describeStart(file) {
  if (file.size === 0) return "It is empty.";
  const start = (await file.slice(0, 40).text()).replace(/[\p{C}\s\uFFFD]+/gu, " ").trim();
  return `It has ${file.size.toLocaleString("en")} bytes${start && `, and starts with “${start}”`}.`;
}

/**
 * @param {Error} error
 * @param {string[]} paths
 */
function withContents(error, paths) {
  if (error instanceof Refusal && error.code === "no-pack") error.message += `. ${describe(paths)}`;
  return error;
}

/**
 * Reads the directory and the files that the engine needs, and nothing else. It refuses what is no pack, or is past a
 * limit.
 * @param {Engine} engine
 * @param {import("../answers.js").Questions["unpack"][0]} request
 * @param {(share: number) => void} [progress]
 */
async function readArchive(engine, request, progress) {
  const { contents, fault } = await engine.ask("unpack", request, {}, progress).catch(async (error) => {
    if (error instanceof Refusal) error.message += `. ${await describeStart(request.archive)}`;
    throw error;
  });
  if (fault) throw withContents(new Refusal(fault), contents.paths);
  return contents;
}

/**
 * The same for a folder.
 * @param {Engine} engine
 * @param {{pack: "mod" | "base", name: string, listing: Listing}} folder
 * @param {(share: number) => void} [progress]
 */
async function readFolder(engine, { pack, name, listing }, progress) {
  const listed = await contentsOf(name, listing, new Set());
  const { wanted } = await engine.ask("wanted", { pack }, { [pack]: listed }).catch((error) => {
    throw withContents(error, listed.paths);
  });
  return contentsOf(name, listing, new Set(wanted.map(({ path }) => path)), progress);
}

/**
 * @param {Picked} picked
 * @returns {Promise<Snapshot>}
 */
export async function takeSnapshot(picked) {
  const size =
    "archive" in picked ? picked.archive.size : [...picked.files.values()].reduce((sum, file) => sum + file.size, 0);
  if (size > largestMod)
    throw new Error(
      `${picked.name} has ${Math.ceil(size / 2 ** 20)} MiB, and a mod may have 512 here. If it is the game's, add it as a base.`,
    );
  if ("archive" in picked) return { name: picked.name, archive: await bytesOf(picked.archive), passedOver: [] };

  /** @type {Files} */
  const files = new Map([...picked.files.keys()].sort().map((path) => [path, { bytes: new Uint8Array() }]));
  const read = async (/** @type {[string, File]} */ [path, file]) =>
    files.set(path, { bytes: await bytesOf(file), time: file.lastModified });
  await Promise.all([...picked.files].map(read));
  return { name: picked.name, files, passedOver: picked.passedOver };
}

/**
 * @param {Snapshot} snapshot
 * @returns {Promise<Mod>}
 */
export async function openMod(snapshot) {
  const { name, files = [] } = snapshot;
  if (!snapshot.archive) {
    const listing = new Map(
      [...files].map(([path, { bytes }]) => [path, { size: bytes.length, read: async () => bytes }]),
    );
    return { snapshot, listing, contents: await readFolder(checker, { pack: "mod", name, listing }) };
  }
  const archive = new Blob([snapshot.archive]);
  const contents = await readArchive(checker, { pack: "mod", name, archive });
  const listing = new Map(
    contents.paths.map((path, index) => [path, { size: contents.sizes[index], read: () => readEntry(archive, path) }]),
  );
  return { snapshot, listing, contents };
}

/**
 * It has an engine of its own, which can be stopped, and whose memory is given back afterwards.
 * @param {Picked} picked
 * @param {(share: number) => void} progress
 * @param {AbortSignal} signal
 */
export async function readBase(picked, progress, signal) {
  const { name } = picked;
  const engine = new Engine();
  signal.addEventListener("abort", () => engine.stop());
  try {
    if ("archive" in picked)
      return await readArchive(engine, { pack: "base", name, archive: picked.archive }, progress);
    const listing = new Map(
      [...picked.files].map(([path, file]) => [path, { size: file.size, read: () => bytesOf(file) }]),
    );
    return await readFolder(engine, { pack: "base", name, listing }, (share) => {
      signal.throwIfAborted();
      progress(share);
    });
  } finally {
    engine.stop();
  }
}

/** The engine's first check takes longest, and can pass while the user looks for a mod. */
export function warmUp() {
  const mod = layOut("nothing", [{ path: "manifest.json", size: 0, isHeld: true }]);
  // If the engine does not start, opening a mod says so.
  checker.ask("check", {}, { mod }).catch(() => {});
}

/**
 * Our own packs, and the built-in one, each as text by path.
 * @returns {Promise<Record<string, Record<string, string>>>}
 */
export async function fetchExamples() {
  return (await fetch("examples.json")).json();
}

/**
 * @param {string} name
 * @returns {Promise<Snapshot>}
 */
export async function exampleSnapshot(name) {
  const texts = Object.entries((await fetchExamples())[name]);
  return {
    name,
    files: new Map(texts.map(([path, text]) => [path, { bytes: new TextEncoder().encode(text) }])),
    passedOver: [],
  };
}
