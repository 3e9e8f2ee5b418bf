// A fresh folder, the boustro binary and a browser, which is found on PATH or at BOUSTRO_CHROMIUM, BOUSTRO_FIREFOX or BOUSTRO_WEBKIT.
// @ts-nocheck: the benchmark, which is checked, imports it.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";
import { Page } from "./page.js";
import { WebKit } from "./webkit.js";

const FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

const BUILT = fileURLToPath(new URL("../../target/debug/boustro", import.meta.url));

export const DESKTOP = { viewport: { width: 1280, height: 760 } };
export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

function find(setting, names) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env[setting] ?? onPath.find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on PATH: install it, or name it in ${setting}`);
  return found;
}

const LAUNCHERS = {
  chromium: (flags) => chromium.launch({ executablePath: find("BOUSTRO_CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]), args: [...FLAGS, ...flags] }),
  // Through WebDriver BiDi. Newer versions of Playwright send a command that Firefox ESR does not know.
  firefox: () => firefox.launch({ executablePath: find("BOUSTRO_FIREFOX", ["firefox-esr", "firefox"]), channel: "moz-firefox" }),
  webkit: () => WebKit.launch(find("BOUSTRO_WEBKIT", ["WebKitWebDriver"])),
};

export class Workshop {
  static async open({ engine = "chromium", binary = BUILT, flags = [] } = {}) {
    if (!existsSync(binary)) throw new Error("build boustro first: cargo build");
    const browser = await LAUNCHERS[engine](flags);
    return Object.assign(new Workshop(), { engine, binary: resolve(binary), browser, folder: mkdtempSync(join(tmpdir(), "boustro-")) });
  }

  path(name) {
    return join(this.folder, name);
  }

  read(name) {
    return readFileSync(this.path(name));
  }

  write(name, content) {
    writeFileSync(this.path(name), content);
  }

  /** Returns what the command prints. */
  boustro(...words) {
    return execFileSync(this.binary, words, { cwd: this.folder, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 });
  }

  /** The same for a command that may fail. */
  attempt(...words) {
    return spawnSync(this.binary, words, { cwd: this.folder, encoding: "utf8" }).stdout;
  }

  /** Returns the bytes of `output`. */
  compile(input, output, options = []) {
    this.boustro("compile", input, "-o", output, ...options);
    return this.read(output);
  }

  /** Opens the page of the file `name`, after writing `source` to it if there is one. */
  async page(name, source, options, device = DESKTOP) {
    if (source !== undefined) this.write(name, source);
    this.compile(name, "page.html", options);
    return Page.open(await this.browser.newPage(device), pathToFileURL(this.path("page.html")).href);
  }

  async close() {
    await this.browser.close();
    rmSync(this.folder, { recursive: true });
  }
}
