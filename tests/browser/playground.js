// The open playground, used as a person would use it.
// @ts-nocheck: the benchmark, which is checked, imports it.

import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { Page } from "./page.js";

const BUILT = new URL("../../web/dist/boustro.html", import.meta.url);

/** Runs in the browser. Keeps what a link would save, where the driver reports no downloads. */
function keepDownloads() {
  const [blobs, create] = [new Map(), URL.createObjectURL];
  URL.createObjectURL = (blob) => {
    const url = create(blob);
    blobs.set(url, blob);
    return url;
  };
  const keep = async ({ download, href }) => (window.saved = [download, [...new Uint8Array(await blobs.get(href).arrayBuffer())]]);
  HTMLAnchorElement.prototype.click = function () {
    keep(this);
  };
  addEventListener("click", (event) => event.target.download && (event.preventDefault(), keep(event.target)));
}

export class Playground extends Page {
  static file = BUILT;

  /** @returns {Promise<Playground>} */
  static async start(workshop, fragment, device, address = BUILT.href) {
    if (!existsSync(BUILT)) throw new Error("build the playground first: npm run build --prefix web");
    const page = await this.open(await workshop.browser.newPage(device), `${address}#${fragment}`);
    if (workshop.engine !== "chromium") await page.tab.evaluate(keepDownloads);
    return Object.assign(page, { workshop });
  }

  /** Serves the page on this machine until `context` ends, and returns its address. */
  static async host(context) {
    const server = createServer((_, response) => response.setHeader("content-type", "text/html").end(readFileSync(BUILT)));
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    context.after(() => server.close().closeAllConnections());
    return `http://127.0.0.1:${server.address().port}/`;
  }

  button(name) {
    return this.tab.getByRole("button", { name, exact: true });
  }

  output() {
    return this.tab.evaluate(() => document.querySelector("main > section:not([hidden]) .screen").textContent);
  }

  /** Picks a file of the workshop. */
  pick(selector, name) {
    return this.tab.setInputFiles(selector, this.workshop.path(name));
  }

  read(name) {
    return this.pick("#read-file", name);
  }

  /** Drops or pastes files of the workshop. */
  send(type, names, selector = "body") {
    const send = ([type, files, selector]) => {
      const data = new DataTransfer();
      files.forEach(([name, bytes]) => data.items.add(new File([new Uint8Array(bytes)], name)));
      const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      document.querySelector(selector).dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, init));
    };
    return this.tab.evaluate(send, [type, names.map((name) => [name, [...this.workshop.read(name)]]), selector]);
  }

  /** Does something that starts a download, and keeps the file in the workshop. Returns the name that the page gave it. */
  async save(name, action) {
    if (this.workshop.engine !== "chromium") {
      await this.tab.evaluate(() => (window.saved = null)).then(action);
      await this.tab.waitForFunction(() => !!window.saved);
      const [given, bytes] = await this.tab.evaluate(() => window.saved);
      this.workshop.write(name, Buffer.from(bytes));
      return given;
    }
    const [download] = await Promise.all([this.tab.waitForEvent("download"), action()]);
    await download.saveAs(this.workshop.path(name));
    return download.suggestedFilename();
  }

  /** Pastes over the editor's text. */
  async type(text) {
    await this.tab.focus(".cm-content");
    await this.press("Control+a");
    await this.tab.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.activeElement.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, cancelable: true, clipboardData }));
    }, text);
  }
}
