// A base in the shape of the game's: over 4 GB and 60,000 entries, nearly all of it art.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { root } from "../program/support.js";
import { writeZip } from "./zip.js";

const [dataFiles, otherJsonFiles, artFiles, artSize] = [9000, 3100, 48_000, 96_000];

/** A folder's files as [path, bytes]. */
export function filesOf(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return paths.sort().map((path) => [path, readFileSync(join(folder, path))]);
}

/** What the game's items have besides what Tickwell reads, which is most of their bytes. */
function dressedUp(text, id) {
  const Input = Array.from({ length: 12 }, (_, index) => ({
    ItemId: `Ingredient_${index}_${id}`,
    Quantity: index + 1,
  }));
  const looks = { Icon: `Icons/${id}.png`, Model: `Items/${id}.blockymodel`, Recipe: { TimeSeconds: 3, Input } };
  return JSON.stringify({ ...looks, ...JSON.parse(text) }, null, 2);
}

/** Copies of our own packs, in which each id ends in the copy's number. */
function data() {
  const isCopied = ([path]) => /^Server\/(Item|NPC\/Roles|Entity\/Effects|Projectile)/.test(path);
  const originals = ["arena", "farm"].flatMap((pack) => filesOf(join(root, "packs", pack))).filter(isCopied);
  const ids = new RegExp(`\\b(${originals.map(([path]) => basename(path, ".json")).join("|")})\\b`, "g");
  return Array.from({ length: dataFiles }, (_, index) => {
    const renamed = (text) => text.replace(ids, `$1_${Math.floor(index / originals.length)}`);
    const [path, text] = originals[index % originals.length].map((part) => renamed(String(part)));
    return [path, path.startsWith("Server/Item/Items") ? dressedUp(text, basename(path, ".json")) : text];
  });
}

export function writeLargeBase(path) {
  const art = Array.from({ length: artFiles }, (_, index) => [
    `Common/Blocks/Set_${index % 400}/Texture_${index}.png`,
    artSize,
  ]);
  const other = Array.from({ length: otherJsonFiles }, (_, index) => [`Server/World/Default/Zone_${index}.json`, "{}"]);
  writeZip(path, [["manifest.json", "{}"], ...art, ...data(), ...other]);
}
