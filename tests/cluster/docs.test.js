// The docs' `console` blocks, which need a database. A line is a command after `$ `, is typed at the owner of a world
// after `WORLD> `, and is otherwise part of what the last of those prints.
import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root, serve, tickwell, until, write } from "../program/support.js";
import { admin, isReady, network } from "./support.js";

for (const page of ["docs/guides/several-worlds.md", "docs/reference/cluster.md"])
  test(page, async (t) => {
    const { database, cwd } = await network(t);
    symlinkSync(join(root, "packs"), join(cwd, "packs"));
    const nodes = {};

    // These two return a function that gives the output.
    async function call(line) {
      const [, command, ...args] = line
        .replace(/postgresql:\S+/, database.url)
        .replace(/ --port \d+/, "")
        .split(" ");
      if (command !== "serve") {
        const { status, stdout, stderr } = tickwell(cwd, command, ...args);
        assert.equal(status, 0, stderr);
        return () => stdout;
      }
      const node = await serve(t, cwd, ...args);
      (nodes[args[args.indexOf("--world") + 1]] ??= []).push(node);
      return () => node.output;
    }
    async function type(world, line) {
      if (line === "^C") {
        assert.equal(await nodes[world].shift().stop("SIGINT"), 0);
        return until(() => isReady(nodes[world][0]));
      }
      const client = await admin(nodes[world][0], 1);
      const reply = await client.command(line);
      // What was sent from another world may still be on its way, so asking again is the same as waiting.
      return () => (line.startsWith("print") ? client.command(line) : reply);
    }

    let output;
    const text = readFileSync(join(root, page), "utf8");
    for (const [, file, language, body] of text.matchAll(/(?:`([^`\n]+)`:\n\n)?```(\w+)\n([^]*?)\n```/g)) {
      if (file) write(cwd, { [file]: body });
      for (const line of language === "console" ? body.split("\n") : []) {
        const [, world, typed] = /^(\w+)> (.*)/.exec(line) ?? [];
        if (line.startsWith("$ ")) output = await call(line.slice(2));
        else if (world) output = await type(world, typed);
        else
          await until(async () => (await output()).includes(line)).catch(async () =>
            assert.fail(`${line}\nis not in\n${await output()}`),
          );
      }
    }
    assert.ok(output);
  });
