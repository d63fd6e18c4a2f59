// What Emscripten gives the code in an imports.js.
declare function addToLibrary(functions: Record<string, (...args: never[]) => unknown>): void;
declare const Module: { host: Record<string, (...args: number[]) => unknown> };
