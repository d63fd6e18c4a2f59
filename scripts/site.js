// Puts the static site together in build/web, from web/page, our packs and the engine in build/wasm.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const site = "build/web";

/** @param {string[]} args */
function esbuild(...args) {
  const common = ["--bundle", "--minify", "--target=es2022", "--log-level=warning", `--outdir=${site}`];
  execFileSync("esbuild", [...args, ...common], { stdio: "inherit" });
}

/** @param {string} folder */
function textsIn(folder) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(folder, path), "utf8")]));
}

/** The licences of the packages that the page's script has in it, after those of the engine. */
function licences() {
  /** @type {Record<string, {dev?: boolean}>} */
  const packages = JSON.parse(readFileSync("package-lock.json", "utf8")).packages;
  const bundled = Object.keys(packages).filter((folder) => folder && !packages[folder].dev);
  const texts = bundled.flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => `==> ${folder.replace("node_modules/", "")} <==\n${readFileSync(join(folder, name), "utf8")}`),
  );
  return [readFileSync("build/npm/package/licenses.txt", "utf8"), ...texts].join("\n");
}

rmSync(site, { recursive: true, force: true });
mkdirSync(site, { recursive: true });
esbuild("web/page/page.jsx", "web/page/page.css");
esbuild("web/page/engine/worker.js", "--format=esm");
copyFileSync("web/page/index.html", join(site, "index.html"));
copyFileSync("build/wasm/bin/page.wasm", join(site, "page.wasm"));
const examples = readdirSync("packs").map((name) => [name, textsIn(join("packs", name))]);
writeFileSync(join(site, "examples.json"), JSON.stringify(Object.fromEntries(examples)));
writeFileSync(join(site, "licenses.txt"), licences());

const files = readdirSync(site).sort();
const digest = createHash("sha256");
for (const file of files) digest.update(readFileSync(join(site, file)));
esbuild("web/page/offline.js", `--define:SITE=${JSON.stringify({ version: digest.digest("hex"), files })}`);
