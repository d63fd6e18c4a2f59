// The part of Emscripten's output that the package uses.
export type Stream = { fd: number; nfd: number; tty: boolean; seekable: boolean };
type OnPath = (path: string, ...rest: unknown[]) => unknown;

export interface FileSystem extends Record<
  "lookupPath" | "open" | "readdir" | "mkdir" | "unlink" | "chmod" | "stat" | "readlink",
  OnPath
> {
  streams: Stream[];
  ErrnoError: new (code: number) => Error;
  cwd: () => string;
  rename: (from: string, to: string) => void;
  write: (stream: Stream, memory: Int8Array, offset: number, length: number, position?: number) => number;
}

export default function createEngine(settings: {
  host: { pause(milliseconds: number): void; notesSignals(notes: number): void; signal(): number };
  preRun: ((engine: { ENV: object }) => void)[];
  onExit(): void;
}): Promise<{ FS: FileSystem; callMain(args: string[]): number }>;
