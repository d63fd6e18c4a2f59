// Runs the engine off the page's thread. Each message is a request, with the packs that have changed since the last.
import createEngine from "#compiled";
import { layOut } from "../files/listing.js";
import { withFile } from "./archive_file.js";

/** @typedef {import("../answers.js").Contents} Contents */

let lastProgress = 0;

/** @type {(done: number, total: number) => void} */
function progress(done, total) {
  if (performance.now() - lastProgress < 100) return;
  lastProgress = performance.now();
  postMessage({ progress: done / total });
}

const loading = createEngine({ host: { progress } });

/** @typedef {Awaited<typeof loading>} Compiled */

/**
 * @template T
 * @param {Compiled} engine
 * @param {number} address Of memory that was just allocated, which is freed afterwards.
 * @param {(address: number) => T} use
 */
function borrowing(engine, address, use) {
  if (address === 0) throw new RangeError("out of memory");
  const result = use(address);
  engine._free(address);
  return result;
}

/** @type {(engine: Compiled, request: object) => object} */
function ask(engine, request) {
  const answer = borrowing(engine, engine.stringToNewUTF8(JSON.stringify(request)), engine._answer);
  return JSON.parse(engine.UTF8ToString(answer));
}

/**
 * @param {Compiled} engine
 * @param {string} pack
 * @param {Contents | undefined} contents
 */
function load(engine, pack, contents) {
  ask(engine, { ask: "begin", pack, name: contents?.name });
  if (!contents) return;
  const { paths, sizes, starts, bytes } = contents;
  borrowing(engine, engine._malloc(bytes.length + 1), (all) => {
    engine.HEAPU8.set(bytes, all);
    paths.forEach((path, index) =>
      borrowing(engine, engine.stringToNewUTF8(path), (name) => {
        if (starts[index] < 0) engine._list_file(pack === "base", name, sizes[index]);
        else engine._put_file(pack === "base", name, all + starts[index], sizes[index]);
      }),
    );
  });
}

/**
 * Gives the page the pack that the engine has read, so that it can be kept, and given to another engine.
 * @param {Compiled} engine
 * @param {import("../answers.js").Questions["unpack"][0]} request
 */
function unpack(engine, request) {
  /** @type {{files?: {path: string, size: number, isHeld: boolean}[]}} */
  const { files = [], ...rest } = withFile(engine, request.archive, (archive) => ask(engine, { ...request, archive }));
  const contents = layOut(request.name, files);
  files.forEach(({ path, size, isHeld }, index) => {
    if (!isHeld) return;
    const address = borrowing(engine, engine.stringToNewUTF8(path), (name) =>
      engine._file_bytes(request.pack === "base", name),
    );
    contents.bytes.set(engine.HEAPU8.subarray(address, address + size), contents.starts[index]);
  });
  return { ...rest, contents };
}

addEventListener("message", async ({ data: { packs, request } }) => {
  try {
    const engine = await loading;
    for (const [pack, contents] of Object.entries(packs)) load(engine, pack, contents);
    const answer = request.ask === "unpack" ? unpack(engine, request) : ask(engine, request);
    postMessage({ answer, memory: engine.HEAPU8.length });
  } catch (error) {
    postMessage({ crash: error instanceof Error ? error.message : "out of memory" });
  }
});
