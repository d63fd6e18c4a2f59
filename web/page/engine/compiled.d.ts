// The part of Emscripten's output that the worker uses. package.json says where the real one is.
interface FileNode {
  usedBytes: number;
  stream_ops: { read(stream: unknown, memory: Int8Array, offset: number, length: number, position: number): number };
}

export default function createEngine(settings: { host: { progress(done: number, total: number): void } }): Promise<{
  HEAPU8: Uint8Array;
  FS: { create(path: string): FileNode; unlink(path: string): void };
  stringToNewUTF8(text: string): number;
  UTF8ToString(address: number): string;
  _malloc(size: number): number;
  _free(address: number): void;
  _list_file(isBase: boolean, path: number, size: number): void;
  _put_file(isBase: boolean, path: number, bytes: number, size: number): void;
  _file_bytes(isBase: boolean, path: number): number;
  _answer(request: number): number;
}>;
