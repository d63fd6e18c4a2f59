import { builtIn } from "./editor/file_pane.jsx";

/**
 * Makes a link of each place that an answer names, and of each id that has one file in the mod.
 * @param {string[]} packNames The mod's first.
 * @param {string[]} paths The mod's.
 * @param {import("./workspace.js").Workspace["show"]} show
 * @returns {import("../common/parts.jsx").Linker}
 */
export function linkerFor(packNames, paths, show) {
  const packs = [...packNames, builtIn].map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const place = new RegExp(`((?:${packs.join("|")})/[^\\n:]*?\\.(?:json|tick):\\d+(?::\\d+)?)`, "i");

  /** @type {Map<string, string | undefined>} */
  const files = new Map();
  for (const path of paths) {
    const id = /\/(?:Stats|Effects|Items|Roles)\/(?:.*\/)?([^/]+)\.json$/i.exec(path)?.[1];
    if (id) files.set(id, files.has(id) ? undefined : `${packNames[0]}/${path}`);
  }

  const link = (/** @type {string} */ title) => {
    const [, file, line, column = 1] = /^(.*?):(\d+)(?::(\d+))?$/.exec(title) ?? [];
    const open = () => show(file, { line: Number(line), column: Number(column) });
    return { text: title.slice(title.lastIndexOf("/") + 1), title, open };
  };
  return {
    places: (text) => text.split(place).map((part, index) => (index % 2 ? link(part) : { text: part })),
    asset(id) {
      const file = files.get(id);
      return file ? () => show(file, { line: 1 }) : undefined;
    },
  };
}
