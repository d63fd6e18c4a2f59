// A mod's files as text, with the user's edits laid over them.
import { writeArchive } from "./archive.js";
import { bytesIn } from "./listing.js";

/** @typedef {import("./opening.js").Mod} Mod */
/** @typedef {import("../answers.js").Edits} Edits */

const largestText = 16 * 2 ** 20;

/**
 * Undefined unless it is UTF-8. A byte order mark stays in it.
 * @param {Uint8Array | undefined} bytes
 */
export function textOf(bytes) {
  try {
    return bytes && new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/**
 * As the mod was opened. Undefined for a file that it did not have, or that is not text.
 * @param {Mod} mod
 * @param {string} path
 */
export async function openedText({ listing, contents }, path) {
  const file = listing.get(path);
  return file && file.size <= largestText ? textOf(bytesIn(contents, path) ?? (await file.read())) : undefined;
}

/**
 * As an editor wants it: with no byte order mark, and with `\n` between its lines.
 * @param {string} text
 */
export function plainText(text) {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/**
 * The other way round, with the mark and the line ends that `model` has.
 * @param {string} plain
 * @param {string} model
 */
export function savedLike(plain, model) {
  if (plain === plainText(model)) return model;
  return (
    (model.startsWith("\uFEFF") ? "\uFEFF" : "") + (model.includes("\r\n") ? plain.replaceAll("\n", "\r\n") : plain)
  );
}

/**
 * A file that is as it was opened is no edit.
 * @param {Edits} edits
 * @param {string} path
 * @param {string | null} text
 * @param {string | null | undefined} opened Null if the mod had no such file.
 */
export function withEdit(edits, path, text, opened) {
  const others = Object.entries(edits).filter(([each]) => each !== path);
  return Object.fromEntries(text === opened ? others : [...others, [path, text]]);
}

/**
 * @param {Edits} edits
 * @param {string} path
 */
export function editOf(edits, path) {
  return Object.hasOwn(edits, path) ? edits[path] : undefined;
}

/**
 * @param {string} name
 * @param {Blob} blob
 */
export function download(name, blob) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {Mod} mod
 * @param {Edits} edits
 */
export async function packedMod({ snapshot: { name, archive, files } }, edits) {
  if (archive && Object.keys(edits).length === 0) return { name, blob: new Blob([archive]) };
  /** @type {Parameters<typeof writeArchive>[1]} */
  const written = new Map(files);
  for (const [path, text] of Object.entries(edits))
    written.set(path, text === null ? null : { bytes: new TextEncoder().encode(text) });
  return { name: archive ? name : `${name}.zip`, blob: await writeArchive(archive && new Blob([archive]), written) };
}
