// What the browser keeps from one visit to the next: each mod, the work on it, and the base.
import { createStore, delMany, get, getMany, keys, promisifyRequest } from "idb-keyval";

/**
 * @typedef {object} Work
 * @property {string} id
 * @property {string} name
 * @property {number} time When it last changed.
 * @property {import("../answers.js").Edits} edits
 * @property {Record<string, string>} fields What the user has chosen or typed outside the mod's files.
 */

const store = createStore("tickwell", "kept");

/**
 * It commits at once, so that a tab which closes right after a key has lost nothing.
 * @param {Record<string, unknown>} values By key.
 */
function keep(values) {
  return store("readwrite", (shelf) => {
    for (const [key, value] of Object.entries(values)) shelf.put(value, key);
    shelf.transaction.commit();
    return promisifyRequest(shelf.transaction);
  });
}

/** @type {(work: Work, snapshot?: import("./opening.js").Snapshot) => Promise<unknown>} */
export const keepWork = (work, snapshot) =>
  keep({ [`work ${work.id}`]: work, ...(snapshot && { [`mod ${work.id}`]: snapshot }) });

/** @type {(id: string) => Promise<Work | undefined>} */
export const keptWorkOn = (id) => get(`work ${id}`, store);

/** @type {(id: string) => Promise<import("./opening.js").Snapshot | undefined>} */
export const keptSnapshot = (id) => get(`mod ${id}`, store);

/** @param {string} id */
export const forgetMod = (id) => delMany([`work ${id}`, `mod ${id}`], store);

/**
 * The latest first.
 * @returns {Promise<Work[]>}
 */
export async function keptWork() {
  const names = (await keys(store)).filter((key) => String(key).startsWith("work "));
  return (await getMany(names, store)).sort((a, b) => b.time - a.time);
}

/** @param {import("../answers.js").Contents | undefined} base */
export const keepBase = (base) => keep({ base });

/** @returns {Promise<import("../answers.js").Contents | undefined>} */
export const keptBase = () => get("base", store);
