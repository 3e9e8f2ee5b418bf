// The notices of the work that the page holds, which must go wherever it is passed on.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

/** @param {string[]} words */
const cargo = (...words) => execFileSync("cargo", [...words, "--locked"], { encoding: "utf8", maxBuffer: Infinity });

/** @param {string} target */
function crates(target) {
  const tree = cargo("tree", "--package", "compiler", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none").split("\n");
  /** @type {{packages: {name: string, version: string, manifest_path: string}[]}} */
  const { packages } = JSON.parse(cargo("metadata", "--format-version", "1", "--filter-platform", target));
  const linked = packages.filter(({ name, version }) => tree.some((line) => `${line} `.startsWith(`${name} v${version} `)));
  return linked.map(({ name, manifest_path }) => /** @type {const} */ ([dirname(manifest_path), name]));
}

/** Each text comes once, under the packages that have it. @param {string} target @param {string[]} scripts The bundled files. */
export function licences(target, scripts) {
  const folders = new Map(crates(target));
  for (const [folder, name] of scripts.join("\n").matchAll(/^.*node_modules\/((?:@[^/]+\/)?[^/]+)/gm)) folders.set(folder, name);
  /** @type {Map<string, string[]>} */
  const owners = new Map();
  for (const [folder, name] of folders) {
    // The font's own licence lies beside the font.
    const entries = readdirSync(folder, { recursive: name === "dejavu", withFileTypes: true });
    for (const file of entries.filter((entry) => entry.isFile() && /^(licen[cs]e|copying|copyright)/i.test(entry.name))) {
      const text = readFileSync(join(file.parentPath, file.name), "utf8").trim();
      owners.set(text, [...(owners.get(text) ?? []), name]);
    }
  }
  return [...owners].map(([text, names]) => `== ${names.join(", ")}\n\n${text}\n`).join("\n");
}
