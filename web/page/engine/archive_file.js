// Lets the engine open an archive as a file, so that the library reads it as it does on a disk.

/** Reading a part of a Blob takes much the same time for 30 bytes as for this many. */
const patchSize = 32_768;
const mostPatches = 256;

/**
 * Only the parts that the engine asks for are ever read.
 * @param {Blob} blob
 * @returns {(position: number) => Int8Array} The bytes from there to the end of their patch.
 */
function patchesOf(blob) {
  // TypeScript knows the page's globals, and this one is a worker's.
  const reader = new (Reflect.get(self, "FileReaderSync"))();
  /** @type {Map<number, ArrayBuffer>} */
  const patches = new Map();
  return (position) => {
    const start = position - (position % patchSize);
    const patch = patches.get(start) ?? reader.readAsArrayBuffer(blob.slice(start, start + patchSize));
    if (patches.size === mostPatches) patches.clear();
    patches.set(start, patch);
    return new Int8Array(patch, position - start);
  };
}

/**
 * @template T
 * @param {import("./worker.js").Compiled} engine
 * @param {Blob} blob
 * @param {(path: string) => T} use
 */
export function withFile({ FS }, blob, use) {
  const path = "/archive";
  const [file, bytesFrom] = [FS.create(path), patchesOf(blob)];
  file.usedBytes = blob.size;
  file.stream_ops = {
    ...file.stream_ops,
    read(_stream, memory, offset, length, position) {
      const wanted = Math.max(Math.min(length, blob.size - position), 0);
      for (let done = 0; done < wanted;) {
        const bytes = bytesFrom(position + done).subarray(0, wanted - done);
        memory.set(bytes, offset + done);
        done += bytes.length;
      }
      return wanted;
    },
  };
  const result = use(path);
  FS.unlink(path);
  return result;
}
