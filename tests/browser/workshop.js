// A fresh folder, the boustro binary and a browser.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { Page } from "./page.js";

const FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.BOUSTRO_CHROMIUM ?? onPath.find(existsSync);
  if (!found) throw new Error("Chromium is not on PATH: install it, or name it in BOUSTRO_CHROMIUM");
  return found;
}

export class Workshop {
  static async open(binary) {
    if (!binary) throw new Error("usage: node page.test.js path/to/boustro");
    const browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
    return Object.assign(new Workshop(), { binary: resolve(binary), browser, folder: mkdtempSync(join(tmpdir(), "boustro-")) });
  }

  /** Returns the bytes of `output`. */
  compile(input, output, options = []) {
    execFileSync(this.binary, ["compile", input, "-o", output, "--quiet", ...options], { cwd: this.folder });
    return readFileSync(join(this.folder, output));
  }

  /** Opens the page of the file `name`, after writing `source` to it if there is one. */
  async page(name, source, options) {
    if (source !== undefined) writeFileSync(join(this.folder, name), source);
    this.compile(name, "page.html", options);
    const tab = await this.browser.newPage({ viewport: { width: 1280, height: 760 } });
    return Page.open(tab, pathToFileURL(join(this.folder, "page.html")).href);
  }

  async close() {
    await this.browser.close();
    rmSync(this.folder, { recursive: true });
  }
}
