// Times the playground in turn with the binary. Each round has a newly opened page.
//
//     node playground.js path/to/boustro photo.jpg Mandelbrot.b

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, statSync } from "node:fs";
import { Playground } from "../../tests/browser/playground.js";
import { DESKTOP, Workshop } from "../../tests/browser/workshop.js";

const ROUNDS = 11;
/** A person takes more milliseconds than this to type, and meanwhile the page warms up. */
const TYPING = 1000;
const NOTE = "meet at noon";

const [binary, photo, program] = process.argv.slice(2);
const workshop = await Workshop.open({ binary });
copyFileSync(photo, workshop.path("photo.jpg"));
copyFileSync(program, workshop.path("program.b"));

/** @param {string[]} words */
function timeBinary(...words) {
  const start = performance.now();
  workshop.boustro(...words);
  return performance.now() - start;
}

/** From a click on a button until `selector` matches, by the page's own clock. @param {Playground} page @param {string} button @param {string} selector */
async function timePage(page, button, selector) {
  return page.button(button).evaluate((/** @type {HTMLElement} */ element, /** @type {string} */ selector) => {
    const start = performance.now();
    element.click();
    return new Promise((resolve) => {
      const observer = new MutationObserver(() => document.querySelector(selector) && resolve(performance.now() - start));
      observer.observe(document.body, { attributes: true, subtree: true });
    });
  }, selector);
}

async function hide() {
  const native = timeBinary("compile", "--message", NOTE, "--carrier", "photo.jpg", "-o", "native.png");
  const page = await Playground.start(workshop, "hide", DESKTOP);
  await page.tab.getByLabel("Your note").fill(NOTE);
  await page.tab.waitForTimeout(TYPING);
  await page.pick("#photo", "photo.jpg");
  const time = await timePage(page, "Hide the note", "#hide-result:not([hidden])");
  await page.save("page.png", () => page.tab.getByText("Save the picture").click());
  await page.close();
  assert.equal(workshop.boustro("run", "page.png"), NOTE);
  return [native, time];
}

async function run() {
  const native = timeBinary("run", "program.b");
  const page = await Playground.start(workshop, "write", DESKTOP);
  await page.type(readFileSync(program, "utf8"));
  await page.tab.waitForTimeout(TYPING);
  const time = await timePage(page, "Run", "#write-stop[aria-disabled=true]");
  assert.equal(await page.output(), readFileSync(program.replace(/\.b$/, ".out"), "utf8"));
  await page.close();
  return [native, time];
}

/** @param {number} figure @param {number} target */
const verdict = (figure, target) => `${figure.toFixed(2)} (target ${target}: ${figure <= target ? "met" : "MISSED"})`;

/** @param {string} name @param {() => Promise<number[]>} round @param {number} target */
async function compare(name, round, target) {
  /** @type {number[][]} */
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await round());
  const [native, page] = [0, 1].map((column) => rounds.map((times) => times[column]).sort((a, b) => a - b)[ROUNDS >> 1]);
  console.log(`  ${name}: page ${page.toFixed(0)} ms, native ${native.toFixed(0)} ms, ratio ${verdict(page / native, target)}`);
}

console.log(`the playground, in Chromium ${workshop.browser.version()}`);
console.log(`  size in MB ${verdict(statSync(Playground.file).size / 1e6, 4)}`);
try {
  await compare("hide a note in the photo", hide, 5);
  await compare("run Mandelbrot", run, 3);
} finally {
  await workshop.close();
}
