// Every block of the docs is tried. One that follows a line ending in "`path`:" is written to that file first, unless it
// is an excerpt, which must be in the project's file of that name.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { folder, program, root, write } from "./support.js";

const pages = [
  "README.md",
  "CONTRIBUTING.md",
  "CHANGELOG.md",
  ...readdirSync(join(root, "docs"), { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

const headingsOf = (path) =>
  Array.from(readFileSync(path, "utf8").matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

/** What snippets that are not whole programs may take for granted. */
const surroundings = (body) => `#include <iostream>\n#include <tickwell/tickwell.hpp>
void snippet(tickwell::World& world, tickwell::Entity hero) { {\n${body}} }`;

function runCommand(cwd, line) {
  // These build the project, which CI and `./dev verify` do themselves.
  if (line.startsWith("./dev")) return "";
  const endless = /--watch|tickwell serve/.test(line);
  const command = endless ? `timeout 1 ${line.replace("tickwell serve", "$& --port 0")}` : line;
  const env = { ...process.env, HOME: cwd, PATH: `${dirname(program)}:${process.env.PATH}` };
  const { status, stdout, stderr } = spawnSync("bash", ["-c", command], { cwd, env, encoding: "utf8" });
  assert.equal(status, endless ? 124 : Number(/# exits with (\d)/.exec(line)?.[1] ?? 0), `${line}\n${stdout}${stderr}`);
  return stdout + stderr;
}

for (const page of pages)
  test(page, (t) => {
    const text = readFileSync(join(root, page), "utf8");
    for (const [link, file, heading] of text.matchAll(/\]\(([^)#:]*)(?:#([^):]*))?\)/g)) {
      const target = join(root, file ? join(dirname(page), file) : page);
      assert.ok(existsSync(target) && (!heading || headingsOf(target).includes(heading)), link);
    }
    const cwd = folder(t);
    cpSync(join(root, "packs"), join(cwd, "packs"), { recursive: true });
    mkdirSync(join(cwd, "build"));
    symlinkSync(join(dirname(program), ".."), join(cwd, "build/release"));
    let output = "";
    for (const [, file, language, body] of text.matchAll(/(?:`([^`\n]+)`:\n\n)?```(\w+)\n([^]*?)```/g)) {
      if (language === "excerpt")
        for (const part of body.split(/^ *\.\.\.\n/m))
          assert.ok(readFileSync(join(root, file), "utf8").includes(part), part);
      else if (file) write(cwd, { [file]: body });
      if (language === "sh")
        output = body
          .trim()
          .split("\n")
          .map((line) => runCommand(cwd, line))
          .join("");
      if (language === "text")
        for (const line of body.split("\n")) assert.ok(output.includes(line), `${line}\nis not in\n${output}`);
      // A file is built by the page's own commands.
      if (language !== "cpp" || file) continue;
      const input = body.includes("int main") ? body : surroundings(body);
      const compiler = spawnSync("g++", ["-std=c++20", "-fsyntax-only", `-I${root}/include`, "-xc++", "-"], {
        input,
        encoding: "utf8",
      });
      assert.equal(compiler.status, 0, compiler.stderr);
    }
  });
