// The open playground, used as a person would use it.
// @ts-nocheck: the benchmark, which is checked, imports it.

import { existsSync } from "node:fs";
import { Page } from "./page.js";

const BUILT = new URL("../../web/dist/boustro.html", import.meta.url);

export class Playground extends Page {
  static file = BUILT;

  /** @returns {Promise<Playground>} */
  static async start(workshop, fragment, device) {
    if (!existsSync(BUILT)) throw new Error("build the playground first: npm run build --prefix web");
    return Object.assign(await this.open(await workshop.browser.newPage(device), `${BUILT.href}#${fragment}`), { workshop });
  }

  button(name) {
    return this.tab.getByRole("button", { name, exact: true });
  }

  /** Waits until the job that is shown says this. */
  says(text) {
    return this.tab.locator("main > section:not([hidden])").getByText(text).first().waitFor();
  }

  output() {
    return this.tab.locator("main > section:not([hidden]) .screen").textContent();
  }

  /** Picks a file of the workshop. */
  pick(label, name) {
    return this.tab.getByLabel(label).setInputFiles(this.workshop.path(name));
  }

  /** Does something that starts a download, and keeps the file in the workshop. */
  async save(name, action) {
    const [download] = await Promise.all([this.tab.waitForEvent("download"), action()]);
    await download.saveAs(this.workshop.path(name));
  }

  /** Replaces the editor's text. */
  async type(text) {
    await this.tab.getByRole("textbox", { name: "Source" }).focus();
    await this.press("Control+a");
    await this.tab.keyboard.insertText(text);
  }
}
