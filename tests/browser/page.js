// An open page, seen from outside: its text, and the pixels of its canvases.
// @ts-nocheck: the benchmark, which is checked, imports it.

import assert from "node:assert/strict";
import axe from "axe-core";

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
  /** @type {import("playwright-core").Page} */
  tab;

  static async open(tab, url) {
    const faults = [];
    tab.on("pageerror", (error) => faults.push(error.message));
    tab.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    const isLocal = (address) => address === url.split("#")[0] || /^(blob|data):/.test(address);
    tab.context().on("request", (request) => isLocal(request.url().split("#")[0]) || faults.push(`a request for ${request.url()}`));
    await tab.goto(url);
    await tab.waitForFunction(() => !document.body.hasAttribute("aria-busy"));
    return Object.assign(new this(), { tab, faults });
  }

  get links() {
    return this.tab.locator("#rows span");
  }

  /** Fails if the page met an error or asked for anything. */
  async close() {
    await this.settle();
    await this.tab.close();
    assert.deepEqual(this.faults, []);
  }

  /** Fails if the page scrolls sideways, cuts a control off, or breaks a rule of WCAG 2.2 AA that axe can test. */
  async audit() {
    await this.settle();
    const { width } = this.tab.viewportSize();
    assert.equal(await this.tab.evaluate(() => document.documentElement.scrollWidth), width);
    const isCutOff = (elements, width) => elements.filter((it) => it.checkVisibility() && it.getBoundingClientRect().right > width + 0.5).map((it) => it.outerHTML);
    assert.deepEqual(await this.tab.locator("a, button, input, select, p, #progress").evaluateAll(isCutOff, width), []);
    await this.tab.evaluate(axe.source);
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await this.tab.evaluate((tags) => window.axe.run({ runOnly: tags, preload: false }), tags);
    assert.deepEqual(violations.flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} ${target}: ${failureSummary}`)), []);
  }

  /** Fails unless Tab reaches every control that is shown. Arrows move within a group of radio buttons. */
  async auditTabOrder() {
    const controls = "a, button, input:not([type=radio]:not(:checked)), select, summary, textarea, [contenteditable=true], [role=application]";
    await this.tab.locator(controls).evaluateAll((all) => {
      const unreached = (window.unreached = new Set(all.filter((it) => it.checkVisibility() && !it.closest("[inert]"))));
      addEventListener("focusin", ({ target }) => unreached.delete(target));
    });
    await this.press(...Array(2 * (await this.tab.evaluate(() => window.unreached.size)) + 10).fill("Tab"));
    assert.deepEqual(await this.tab.evaluate(() => [...window.unreached].map((it) => it.outerHTML)), []);
  }

  async press(...keys) {
    for (const key of keys) await this.tab.keyboard.press(key);
  }

  async tabTo(selector) {
    for (let presses = 0; presses < 60; presses++) {
      await this.press("Tab");
      if (await this.tab.locator(`${selector}:focus`).count()) return;
    }
    assert.fail(`Tab never reaches ${selector}`);
  }

  /** Waits until something that is shown says this. */
  says(text) {
    const isSaid = (text) => document.body.innerText.toLowerCase().includes(text.toLowerCase());
    return this.tab.waitForFunction(isSaid, text).catch(async () => assert.fail(`“${text}” is not in: ${await this.tab.evaluate(() => document.body.innerText.slice(0, 2000))}`));
  }

  /** Fails unless all of an element is on the screen, and inside `outer`. */
  async assertInView(selector, outer = "html") {
    await this.settle();
    const boxes = (selectors) => selectors.map((it) => document.querySelector(it).getBoundingClientRect().toJSON());
    const [inner, around] = await this.tab.evaluate(boxes, [selector, outer]);
    const { width, height } = this.tab.viewportSize();
    const isInside = ({ left, top, right, bottom }) => inner.left >= left - 1 && inner.top >= top - 1 && inner.right <= right + 1 && inner.bottom <= bottom + 1;
    assert.ok(inner.height > 0 && isInside(around) && isInside({ left: 0, top: 0, right: width, bottom: height }), `${selector} is at ${JSON.stringify(inner)}`);
  }

  /** Found and read in one step, since the editor reuses its nodes when it highlights. */
  texts(selector) {
    return this.tab.evaluate((it) => Array.from(document.querySelectorAll(it), (node) => node.textContent), selector);
  }

  async readout() {
    return (await this.texts("#readout > span")).join(" ");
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
    await this.settle();
    return this.tab.locator(selector).evaluate(paintedBox);
  }

  settle() {
    return this.tab.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }
}
