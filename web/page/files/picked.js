// What the user has dropped or chosen.

/** @typedef {{name: string, archive: File} | {name: string, files: Map<string, File>, passedOver: string[]}} Picked */

/** Version control and build tools keep folders of any size, with nothing of a mod in them. */
const isPassedOver = (/** @type {string} */ folder) => /^(\.git|\.gradle|\.svn|\.hg|node_modules)$/.test(folder);

/**
 * From an input with `webkitdirectory`, or a plain one.
 * @param {File[]} chosen
 * @returns {Picked}
 */
export function fromInput(chosen) {
  if (!chosen[0].webkitRelativePath) return { name: chosen[0].name, archive: chosen[0] };
  const files = new Map();
  const passedOver = new Set();
  for (const file of chosen) {
    const parts = file.webkitRelativePath.split("/").slice(1);
    const depth = parts.slice(0, -1).findIndex(isPassedOver);
    if (depth < 0) files.set(parts.join("/"), file);
    else passedOver.add(parts.slice(0, depth + 1).join("/"));
  }
  return { name: chosen[0].webkitRelativePath.split("/")[0], files, passedOver: [...passedOver] };
}

/**
 * @param {FileSystemDirectoryEntry} folder
 * @returns {Promise<FileSystemEntry[]>}
 */
async function entriesOf(folder) {
  const reader = folder.createReader();
  const all = [];
  // A reader gives a hundred at a time.
  for (let some; (some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length;)
    all.push(...some);
  return all;
}

/**
 * Call it before the drop's event has ended.
 * @param {DataTransfer} dropped
 * @returns {Promise<Picked>}
 */
export async function fromDrop(dropped) {
  if (dropped.files.length !== 1)
    throw new Error(`That was ${dropped.files.length} things. Drop one zip, jar or folder at a time.`);
  const top = [...dropped.items].find(({ kind }) => kind === "file")?.webkitGetAsEntry();
  if (!top?.isDirectory) return fromInput([...dropped.files]);

  const picked = { name: top.name, files: new Map(), passedOver: /** @type {string[]} */ ([]) };
  /** @type {(entry: FileSystemEntry) => Promise<unknown>} */
  const visit = async (entry) => {
    const path = entry.fullPath.slice(top.fullPath.length + 1);
    if (entry.isFile)
      return picked.files.set(
        path,
        await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject)),
      );
    if (entry !== top && isPassedOver(entry.name)) return picked.passedOver.push(path);
    return Promise.all((await entriesOf(/** @type {FileSystemDirectoryEntry} */ (entry))).map(visit));
  };
  await visit(top);
  return picked;
}
