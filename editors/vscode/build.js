// Bundles the client, and copies in the grammars, which other editors share.
const { copyFileSync } = require("node:fs");
const { basename } = require("node:path");
const { contributes } = require("./package.json");

require("esbuild").buildSync({
  entryPoints: ["extension.js"],
  outdir: "dist",
  bundle: true,
  platform: "node",
  external: ["vscode"],
});
for (const { path } of contributes.grammars) {
  copyFileSync(`../../grammar/${basename(path)}`, path);
}
