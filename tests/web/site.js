// The site in a browser.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { browse, folder, root, shows } from "../program/support.js";
import { writeZip } from "./zip.js";

export const site = join(root, "build/web");
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

/** A plain static host, with the site in a folder. `asked` gets each request. */
async function host(t, workerPrelude) {
  const asked = [];
  const server = createServer(async ({ method, url }, response) => {
    asked.push(`${method} ${url}`);
    const name = url.endsWith("/") ? "index.html" : basename(url);
    const bytes = url.startsWith("/some/folder/") && (await readFile(join(site, name)).catch(() => undefined));
    response.writeHead(bytes ? 200 : 404, { "content-type": types[extname(name)] ?? "text/plain" });
    if (name === "worker.js") response.write(workerPrelude);
    response.end(bytes || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  t.after(stop);
  return { url: `http://127.0.0.1:${server.address().port}/some/folder/`, asked, stop };
}

/** The start page. The test fails on anything in its console. */
export async function visit(t, where = {}, workerPrelude = "") {
  const server = await host(t, workerPrelude);
  const { open, problems } = await browse(t);
  t.after(() => assert.deepEqual(problems, []));
  return { page: await open(server.url, where), open, server };
}

/** Contents that are neither text nor bytes are written as JSON. */
export function zipOf(t, name, files) {
  const path = join(folder(t), name);
  const content = (value) =>
    typeof value === "string" || Buffer.isBuffer(value) ? value : JSON.stringify(value, null, 2);
  writeZip(
    path,
    Object.entries(files).map(([file, value]) => [file, content(value)]),
  );
  return path;
}

export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
export const findings = (page) => page.locator(".findings[aria-busy=false]");
export const answer = (page) => page.locator(".answer[aria-busy=false]");
export const editor = (page) => page.locator(".file .cm-content");

export async function choose(page, path) {
  await page.getByLabel("Choose a zip or jar").setInputFiles(path);
}

export async function openExample(page, name) {
  await button(page, name).click();
  await shows(findings(page), /No mistakes found/);
}

export async function showFile(page, name) {
  await page.getByLabel("Find a file").fill(name);
  await page.locator(".tree li button").first().click();
  await editor(page).waitFor();
}

/** Types over the first `text` in the file that is shown. */
export async function retype(page, text, replacement) {
  await editor(page).evaluate((content, text) => {
    const nodes = document.createTreeWalker(content, NodeFilter.SHOW_TEXT);
    while (nodes.nextNode() && !nodes.currentNode.data.includes(text));
    const [node, start] = [nodes.currentNode, nodes.currentNode.data.indexOf(text)];
    content.focus();
    getSelection().setBaseAndExtent(node, start, node, start + text.length);
    return new Promise((resolve) => setTimeout(resolve, 100));
  }, text);
  await page.keyboard.type(replacement);
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return download.path();
}

/** Drops files or folders from the disk onto the middle of something. */
export async function drop(page, target, ...files) {
  const { x, y, width, height } = await target.boundingBox();
  const browser = await page.context().newCDPSession(page);
  const event = { x: x + width / 2, y: y + height / 2, data: { items: [], files, dragOperationsMask: 1 } };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await browser.send("Input.dispatchDragEvent", { type, ...event });
}
