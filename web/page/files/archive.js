// Single entries of a zip, and writing one. The engine itself reads what it checks, which is many times faster.
import {
  BlobReader,
  BlobWriter,
  configure,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/index-native.js";

configure({ useWebWorkers: false });

/** Nothing is unpacked onto a disk here, so an odd name does no harm. */
const reading = /** @type {const} */ ({ filenameValidation: "tolerant", checkCrc32: true });

/**
 * As the library names an entry: some archivers write backslashes, or start with `./`.
 * @param {{filename: string}} entry
 */
function pathOf({ filename }) {
  return filename.replaceAll("\\", "/").replace(/^(\.?\/)+/, "");
}

/**
 * As when unpacking, the last of two entries with one name wins.
 * @param {Blob} archive
 * @param {string} path
 */
export async function readEntry(archive, path) {
  const entry = (await new ZipReader(new BlobReader(archive), reading).getEntries()).findLast(
    (each) => pathOf(each) === path,
  );
  if (!entry || entry.directory) throw new Error(`${path} cannot be found in the archive.`);
  return entry.getData(new Uint8ArrayWriter());
}

/**
 * @param {Blob | undefined} original Its other entries are copied as they are, without being unpacked.
 * @param {Map<string, {bytes: Uint8Array, time?: number} | null>} files To add or replace, or with null to leave out.
 */
export async function writeArchive(original, files) {
  const writer = new ZipWriter(new BlobWriter("application/zip"));
  const reader = original && new ZipReader(new BlobReader(original), reading);
  if (original && reader) {
    const winners = new Map((await reader.getEntries()).map((entry) => [entry.filename, entry.offset]));
    /** @type {(entry: {filename: string, offset: number}) => boolean} */
    const filter = (entry) => !files.has(pathOf(entry)) && winners.get(entry.filename) === entry.offset;
    await writer.appendZip(new BlobReader(original), { filter, readerOptions: reading });
  }
  for (const [path, file] of files)
    if (file)
      await writer.add(path, new Uint8ArrayReader(file.bytes), {
        lastModDate: new Date(file.time ?? Date.now()),
        dataDescriptor: false,
      });
  return writer.close(reader?.comment);
}
