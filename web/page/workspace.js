// All that the parts of the page share about the open mod, and what they can do to it.
import { useMemo, useState } from "preact/hooks";
import { checker } from "./engine/engine.js";
import { useAnswer } from "./engine/use_answer.js";
import { editOf, openedText, withEdit } from "./files/edits.js";

/** @typedef {import("./files/shelf.js").Work} Work */
/** @typedef {import("./answers.js").Edits} Edits */
/** @typedef {import("../reports/data.js").Diagnostic} Diagnostic */
/** @typedef {ReturnType<typeof useWorkspace>} Workspace */
/** @typedef {{line: number, column?: number}} Target */

/**
 * The engine reads no scenario from the mod, so typing in one does not make it load the mod again.
 * @param {Edits} edits
 * @returns {Edits}
 */
function useAssetEdits(edits) {
  const text = useMemo(
    () =>
      JSON.stringify(
        Object.entries(edits)
          .filter(([path]) => !/\.tick$/i.test(path))
          .sort(),
      ),
    [edits],
  );
  return useMemo(() => Object.fromEntries(JSON.parse(text)), [text]);
}

/** @param {Diagnostic[]} findings */
function byFile(findings) {
  /** @type {Map<string, Diagnostic[]>} */
  const files = new Map(findings.map(({ file }) => [file, []]));
  for (const finding of findings) files.get(finding.file)?.push(finding);
  return files;
}

/**
 * The folders around the pack, such as `MyMod/` or `src/main/resources/`.
 * @param {import("./answers.js").Contents} contents
 */
function rootOf({ paths, starts }) {
  const read = paths.find((path, index) => starts[index] >= 0 && /(^|\/)Server\//i.test(path));
  return /^(|.*?\/)Server\//i.exec(read ?? "")?.[1] ?? "";
}

/**
 * Asks until it has a path that is free. Undefined if the user gives up.
 * @param {string} question
 * @param {string} suggestion
 * @param {string} root A file outside it would make another folder look like the pack, so it is put in front.
 * @param {(path: string) => boolean} isTaken
 * @returns {string | undefined}
 */
function askForPath(question, suggestion, root, isTaken) {
  const typed = prompt(question, suggestion)?.trim().replaceAll("\\", "/");
  if (!typed) return undefined;
  const path = typed.split("/")[0] === root.split("/")[0] ? typed : root + typed;
  if (isTaken(path))
    return askForPath(`There is something at ${path} already. Give another path:`, path, root, isTaken);
  const isOdd = path.split("/").some((part) => /^\.{0,2}$|[\p{C}:*?"<>|]/u.test(part));
  return isOdd ? askForPath(`A file cannot have the path ${path}. Give another:`, path, root, isTaken) : path;
}

/**
 * A `file` is named as in the engine's messages, with its pack in front. A `path` is within the mod.
 * @param {import("./files/opening.js").Mod} mod
 * @param {import("./answers.js").Contents | undefined} base
 * @param {Work} work
 * @param {(change: (work: Work) => Partial<Work>) => void} changeWork
 */
export function useWorkspace(mod, base, { edits, fields }, changeWork) {
  const assetEdits = useAssetEdits(edits);
  const packs = useMemo(() => ({ mod: mod.contents, base, edits: assetEdits }), [mod, base, assetEdits]);
  const editedPaths = Object.keys(edits).sort().join("\n");
  const paths = useMemo(() => [...new Set([...mod.listing.keys(), ...Object.keys(edits)])].sort(), [mod, editedPaths]);
  const check = useAnswer(checker, "check", { game: fields.game }, packs);
  const findings = useMemo(() => byFile(check.answer?.findings ?? []), [check.answer]);
  const [target, setTarget] = useState(/** @type {Target | undefined} */ (undefined));

  const prefix = `${mod.snapshot.name}/`;
  const fileOf = (/** @type {string} */ path) => prefix + path;
  const pathOf = (/** @type {string} */ file) => (file.startsWith(prefix) ? file.slice(prefix.length) : undefined);
  const setFields = (/** @type {Work["fields"]} */ changed) =>
    changeWork((work) => ({ fields: { ...work.fields, ...changed } }));
  const changeEdits = (/** @type {(edits: Edits) => Edits} */ change) =>
    changeWork((work) => ({ edits: change(work.edits) }));

  /** @type {(file: string, place?: Target) => void} */
  const show = (file, place) => {
    setTarget(place && { ...place });
    setFields({ shown: file, pane: file ? "file" : "tree" });
  };
  /** @type {(path: string, text: string | null, opened?: string | null) => void} */
  const write = (path, text, opened = mod.listing.has(path) ? undefined : null) => {
    changeEdits((all) => withEdit(all, path, text, opened));
    if (text === null && opened === null && fields.shown === fileOf(path)) show("");
  };
  /**
   * For a text that took a while to work out. Returns false, and writes nothing, if the user has changed that file since.
   * @type {(path: string, text: string) => Promise<boolean>}
   */
  const writeIfUnchanged = async (path, text) => {
    const opened = mod.listing.has(path) ? await openedText(mod, path) : null;
    let isUnchanged = false;
    changeEdits((all) => {
      isUnchanged = editOf(all, path) === editOf(edits, path);
      return isUnchanged ? withEdit(all, path, text, opened) : all;
    });
    return isUnchanged;
  };
  const isTaken = (/** @type {string} */ path) =>
    paths.some(
      (each) => editOf(edits, each) !== null && (`${each}/`.startsWith(`${path}/`) || path.startsWith(`${each}/`)),
    );

  const addFile = () => {
    const neighbour =
      pathOf(fields.shown ?? "") ?? paths.find((path) => /(^|\/)Server\//.test(path)) ?? "Server/Entity/Stats/";
    const path = askForPath(
      "The new file's path:",
      neighbour.replace(/[^/]*$/, "New.json"),
      rootOf(mod.contents),
      isTaken,
    );
    if (!path) return;
    write(path, /\.json$/i.test(path) ? "{\n  \n}\n" : "");
    show(fileOf(path), { line: 2, column: 3 });
  };
  /** @type {(path: string, text: string) => Promise<void>} */
  const rename = async (path, text) => {
    const renamed = askForPath(
      "The file's new path:",
      path,
      rootOf(mod.contents),
      (each) => each !== path && isTaken(each),
    );
    if (!renamed || renamed === path) return;
    write(renamed, text, await openedText(mod, renamed));
    write(path, null);
    show(fileOf(renamed));
  };

  return {
    ...{ mod, edits, packs, paths, check, fields, target, shown: fields.shown ?? "" },
    ...{ fileOf, pathOf, setFields, show, write, writeIfUnchanged, addFile, rename },
    findingsIn: (/** @type {string} */ path) => findings.get(fileOf(path)) ?? [],
    revert: (/** @type {string} */ path) => changeEdits((all) => withEdit(all, path, null, null)),
  };
}
