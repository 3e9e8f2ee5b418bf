// Builds dist/boustro.html, which holds all of the playground.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { buildSync } from "esbuild";
import { MACHINE, choices, control } from "./controls.js";
import { licences } from "./licences.js";

const TARGET = "wasm32-unknown-unknown";
const PAGE = "dist/boustro.html";

process.chdir(import.meta.dirname);

/** @param {string[]} words */
const cargo = (...words) => execFileSync("cargo", words, { stdio: "inherit" });

/** @param {Buffer | string} content */
const pack = (content) => deflateSync(content, { level: 9 }).toString("base64");

/** @type {string[]} */
const bundled = [];

/** @param {string} entry */
function bundle(entry) {
  const loader = /** @type {const} */ ({ ".bf": "text", ".bfs": "text", ".flex": "text", ".maze": "text" });
  const { outputFiles, metafile } = buildSync({ entryPoints: [entry], bundle: true, minify: true, write: false, metafile: true, loader });
  bundled.push(...Object.keys(metafile.inputs));
  return outputFiles[0].text;
}

cargo("build", "--locked", "--release", "--package", "compiler", "--target", TARGET, "--target-dir", "../target/web");
cargo("run", "--locked", "--package", "bindgen", `../target/web/${TARGET}/release/compiler.wasm`, "dist");

// The menus are those of the compiler's own registry.
const compiler = await import("./dist/compiler.js");
compiler.initSync({ module: readFileSync("dist/compiler_bg.wasm") });
const { languages, layouts, options } = JSON.parse(compiler.catalogue());

const script = bundle("src/main.js");
/** @type {Record<string, string>} */
const parts = {
  script,
  layouts: choices(layouts),
  languages: choices(languages),
  readOptions: MACHINE + options.map(control).join("\n"),
  writeOptions: MACHINE + options.filter((/** @type {{isForImages: boolean}} */ it) => !it.isForImages).map(control).join("\n"),
  hash: `sha256-${createHash("sha256").update(script).digest("base64")}`,
  style: bundle("src/style.css"),
  worker: bundle("src/worker/main.js"),
  viewer: readFileSync("../src/back/drawing/html/viewer/viewer.html", "utf8"),
  module: pack(readFileSync("dist/compiler_bg.wasm")),
  licences: pack(licences("compiler", TARGET, bundled)),
};
const page = readFileSync("src/index.html", "utf8").replace(/§(\w+)§/g, (_, name) => parts[name]);
writeFileSync(PAGE, page);
console.log(`wrote web/${PAGE}: ${(Buffer.byteLength(page) / 1e6).toFixed(2)} MB`);
