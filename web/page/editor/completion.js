// CodeMirror's sources of completion. The words are all the engine's.
import { checker } from "../engine/engine.js";
import { placeAt } from "./json_place.js";
import { wordsAt } from "./schema_words.js";

/** @typedef {import("@codemirror/autocomplete").CompletionSource} Source */

/** @type {{folder: string, json: string}[] | undefined} */
let schemas;

/**
 * @param {string} path
 * @param {import("../answers.js").Packs} packs
 */
async function schemaFor(path, packs) {
  schemas ??= (await checker.ask("schemas", {}, packs)).schemas;
  const fitting = schemas.filter(({ folder }) => `/${path}`.toLowerCase().includes(`/${folder.toLowerCase()}/`));
  const closest = fitting.sort((a, b) => b.folder.length - a.folder.length)[0];
  return closest && JSON.parse(closest.json);
}

/**
 * @param {string} path
 * @param {import("../answers.js").Packs} packs
 * @returns {Source}
 */
export function jsonCompletion(path, packs) {
  return async ({ state, pos, explicit }) => {
    const { frames, from, to } = placeAt(state.doc.toString(), pos);
    const schema = (explicit || from < to) && (await schemaFor(path, packs));
    if (!schema) return null;

    const { isKey, words } = wordsAt(schema, frames);
    const token = state.sliceDoc(from, to);
    const isQuoted = token.startsWith('"');
    // A quote that is not closed takes in the rest of its line, which must stay.
    const charactersAfter = isQuoted && !/."$/.test(token) ? 0 : to - pos;
    const colon = isKey && !/^\s*:/.test(state.sliceDoc(to, to + 80)) ? ": " : "";
    const options = words.map(({ value, description }) => {
      const insert = JSON.stringify(value) + colon;
      /** @type {import("@codemirror/autocomplete").Completion} */
      const option = {
        label: String(value),
        info: description,
        apply: (view, _option, _start, end) =>
          view.dispatch({
            changes: { from, to: end + charactersAfter, insert },
            selection: { anchor: from + insert.length },
            userEvent: "input.complete",
          }),
      };
      return option;
    });
    return { from: isQuoted ? from + 1 : from, options, validFor: /^\w*$/ };
  };
}

/**
 * @param {import("../answers.js").Packs} packs
 * @returns {Source}
 */
export function scenarioCompletion(packs) {
  return async ({ state, pos, explicit }) => {
    const line = state.doc.lineAt(pos);
    const typed = state.sliceDoc(line.from, pos);
    const start = typed.split(/\s/).at(-1) ?? "";
    if (typed.includes("#") || (!start && !explicit)) return null;
    const request = {
      earlier: [...state.doc.iterLines(1, line.number)],
      line: typed.slice(0, typed.length - start.length),
      start,
    };
    // Packs that do not load have no words to offer, and the findings say why.
    const { words } = await checker.ask("completions", request, packs).catch(() => ({ words: [] }));
    // Enter after a whole word must start a line, and not take a longer word.
    if (!explicit && words.some((word) => word.toLowerCase() === start.toLowerCase())) return null;
    const rest = /^\S*/.exec(state.sliceDoc(pos, line.to))?.[0] ?? "";
    return {
      from: pos - start.length,
      to: pos + rest.length,
      options: words.map((label) => ({ label })),
      filter: false,
    };
  };
}
