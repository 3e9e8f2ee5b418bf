// The notices of the work that the page or the binary holds, which must go wherever that is passed on.
//
//     node web/licences.js TARGET     prints those of the binary

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

/** @param {string[]} words */
const cargo = (...words) => execFileSync("cargo", [...words, "--locked"], { encoding: "utf8", maxBuffer: Infinity });

/** @param {string} crate @param {string} target */
function crates(crate, target) {
  const tree = cargo("tree", "--package", crate, "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none").split("\n");
  /** @type {{packages: {name: string, version: string, manifest_path: string, license: string, repository: string | null}[]}} */
  const { packages } = JSON.parse(cargo("metadata", "--format-version", "1", "--filter-platform", target));
  const linked = packages.filter(({ name, version }) => tree.some((line) => `${line} `.startsWith(`${name} v${version} `)));
  return linked.map(({ name, manifest_path, license, repository }) => ({ name, folder: dirname(manifest_path), terms: repository && `Under ${license}, from ${repository}` }));
}

/** Each text comes once, under the packages that have it. @param {string} crate @param {string} target @param {string[]} scripts The bundled files. */
export function licences(crate, target, scripts) {
  const linked = crates(crate, target);
  const folders = new Map(linked.map(({ folder, name }) => [folder, name]));
  for (const [folder, name] of scripts.join("\n").matchAll(/^.*node_modules\/((?:@[^/]+\/)?[^/]+)/gm)) folders.set(folder, name);
  /** @type {Map<string, string[]>} */
  const owners = new Map();
  for (const [folder, name] of folders) {
    // The font's own licence lies beside the font.
    const entries = readdirSync(folder, { recursive: name === "dejavu", withFileTypes: true });
    const files = entries.filter((entry) => entry.isFile() && /^(licen[cs]e|copying|copyright)/i.test(entry.name));
    const texts = files.map((file) => readFileSync(join(file.parentPath, file.name), "utf8").trim());
    // Some crates only name their licence.
    const terms = texts.length === 0 && linked.find((it) => it.folder === folder)?.terms;
    for (const text of terms ? [terms] : texts) owners.set(text, [...(owners.get(text) ?? []), name]);
  }
  return [...owners].map(([text, names]) => `== ${names.join(", ")}\n\n${text}\n`).join("\n");
}

if (process.argv[1] === import.meta.filename) console.log(licences("boustro", process.argv[2], []));
