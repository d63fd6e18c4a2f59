// The engine's C++ library knows only POSIX paths. To it `C:/mods` is relative, so it may put a folder in front. A colon
// is in no Windows file's name, and so the last drive in a path is where that path really starts.
import { readdirSync } from "node:fs";

/**
 * The path that Windows is asked for.
 * @param {string} path
 */
export function windowsPath(path) {
  const [, drive, rest] = /^(?:.*\/)?([a-z]:)(\/.*)?$/is.exec(path) ?? [];
  return drive ? drive + (rest ?? "/") : path;
}

/**
 * Windows' shells leave `tests/*.tick` to the program. A pattern that matches nothing stays, as it does in bash.
 * @param {string} argument
 */
function expandWildcards(argument) {
  const folder = argument.slice(0, argument.lastIndexOf("/") + 1);
  const pattern = argument.slice(folder.length);
  if (!pattern.includes("*")) return [argument];
  const literals = pattern.split("*").map((part) => part.replace(/[^\p{L}\p{N}_ -]/gu, "\\$&"));
  const expression = new RegExp(`^${literals.join(".*")}$`, "i");
  try {
    const names = readdirSync(folder || ".").filter((name) => expression.test(name));
    return names.length ? names.sort().map((name) => folder + name) : [argument];
  } catch {
    // The program says what is wrong with the folder.
    return [argument];
  }
}

/** @param {string[]} args */
export function windowsArguments(args) {
  return args.flatMap((argument) => expandWildcards(argument.replaceAll("\\", "/")));
}

/** @param {import("#command").FileSystem} files */
export function adaptToWindows(files) {
  for (const name of /** @type {const} */ (["lookupPath", "open", "readdir", "mkdir", "unlink", "chmod"])) {
    const call = files[name];
    files[name] = (path, ...rest) => call(windowsPath(path), ...rest);
  }
  const { rename, stat, cwd } = files;
  files.rename = (from, to) => rename(windowsPath(from), windowsPath(to));
  files.cwd = () =>
    cwd()
      .replaceAll("\\", "/")
      .replace(/^(?!\/)/, "/");

  // Links are left to Windows. Following them a folder at a time would fail at `//server`, which is no folder.
  const notALink = 28;
  files.stat = (path) => stat(windowsPath(path));
  files.readlink = () => {
    throw new files.ErrnoError(notALink);
  };
}
