// An open page, seen from outside: its text, and the pixels of its canvases.

import assert from "node:assert/strict";

/** Runs in the browser. The box, on the screen, around the pixels of a canvas that are not clear. */
function paintedBox(canvas) {
  const { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let at = 0; at < width * height; at++) {
    if (data[4 * at + 3] === 0) continue;
    const [x, y] = [at % width, Math.floor(at / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), Math.max(bottom, y + 1)];
  }
  const { x, y } = canvas.getBoundingClientRect();
  return { left: x + left, top: y + top, width: right - left, height: bottom - top };
}

export class Page {
  static async open(tab, url) {
    const faults = [];
    tab.on("pageerror", (error) => faults.push(error.message));
    tab.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    tab.on("request", (request) => request.url() !== url && faults.push(`a request for ${request.url()}`));
    await tab.goto(url);
    await tab.waitForSelector("body:not([aria-busy])");
    return Object.assign(new Page(), { tab, faults, links: tab.locator("#rows span") });
  }

  /** Fails if the page met an error or asked for anything. */
  async close() {
    await this.#settle();
    await this.tab.close();
    assert.deepEqual(this.faults, []);
  }

  async press(...keys) {
    for (const key of keys) await this.tab.keyboard.press(key);
  }

  async tabTo(selector) {
    for (let presses = 0; presses < 30; presses++) {
      await this.press("Tab");
      if (await this.tab.locator(`${selector}:focus`).count()) return;
    }
    assert.fail(`Tab never reaches ${selector}`);
  }

  async readout() {
    return (await this.tab.locator("#readout > span").allTextContents()).join(" ");
  }

  /** The indices, among the links on the screen, of those that are lit. */
  litLinks() {
    return this.links.evaluateAll((links) => links.flatMap((link, index) => (link.matches(".lit") ? index : [])));
  }

  /** The middle of the light, on the screen. */
  async light() {
    const { left, top, width, height } = await this.#box("#lights");
    assert.ok(width > 0, "nothing is lit");
    return [left + width / 2, top + height / 2];
  }

  /** The `[x, y]` under a point of the screen, while the whole picture shows. */
  async cellUnder([across, down], [columns, rows]) {
    const { left, top, width, height } = await this.#box("#scene");
    return [Math.floor(((across - left) / width) * columns), Math.floor(((down - top) / height) * rows)];
  }

  /** How many cells are drawn at full strength over the dimmed picture, while all of it shows. */
  async countBrightCells([columns, rows]) {
    const count = (canvas, { left, top, width, height, columns, rows }) => {
      const { x, y } = canvas.getBoundingClientRect();
      const alpha = (cell) => {
        const [across, down] = [((cell % columns) + 0.5) / columns, (Math.floor(cell / columns) + 0.5) / rows];
        return canvas.getContext("2d").getImageData(left - x + across * width, top - y + down * height, 1, 1).data[3];
      };
      return Array.from({ length: columns * rows }, (_, cell) => alpha(cell)).filter((value) => value === 255).length;
    };
    return this.tab.locator("#scene").evaluate(count, { ...(await this.#box("#scene")), columns, rows });
  }

  async #box(selector) {
    await this.#settle();
    return this.tab.locator(selector).evaluate(paintedBox);
  }

  #settle() {
    return this.tab.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }
}
