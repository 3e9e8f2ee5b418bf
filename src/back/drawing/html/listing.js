// The source pane. Only what is on the screen is made into elements, so a huge source costs no more.

/** @import { Point } from "./viewer/data.js" */
/** @import { Marks } from "./viewer/viewer.js" */
/** @import { Walk } from "./viewer/walk.js" */
import { Ruler, printable } from "./ruler.js";
import { byId } from "./viewer/dom.js";
import { clamp, lastAtMost } from "./viewer/grid.js";

/** Browsers cap an element's size, so a larger listing scrolls faster instead. */
const LARGEST = 8_000_000;

export class Listing {
  /** Where each row starts in the text. */
  #starts = [0];
  /** These are in pixels: a row's height, a link's least width, the room for text, and the size of all of it. */
  #row = 20;
  #target = 0;
  #room = 0;
  #size = [0, 0];
  /** The rows on the screen, and how far across they start. @type {Map<number, HTMLElement>} */
  #shown = new Map();
  #shownFrom = 0;
  /** @type {Marks} */
  #marks = { lit: [], passed: null, reached: -1 };

  /** @param {HTMLElement} element @param {Walk} walk @param {boolean} wraps A grid scrolls sideways instead. */
  constructor(element, walk, wraps) {
    this.element = element;
    this.walk = walk;
    this.wraps = wraps;
    this.ruler = new Ruler(element);
    this.gutter = (String(walk.lines.length).length + 3) * this.ruler.column;
    element.style.setProperty("--gutter", `${this.gutter}px`);
    element.addEventListener("scroll", () => this.#render());
    new ResizeObserver(() => this.#layOut()).observe(element);
  }

  get pageRows() {
    return Math.max(Math.floor(this.element.clientHeight / this.#row) - 1, 1);
  }

  /** The step under the pointer, or null. @param {Event} event */
  pick({ target }) {
    return target instanceof HTMLElement && target.dataset.step !== undefined ? Number(target.dataset.step) : null;
  }

  /** The step whose text is so many columns or rows from that of `step`, or null. @param {number} step @param {Point} move */
  neighbour(step, [right, down]) {
    const { walk } = this;
    const [start, end] = walk.span(step);
    let index = right > 0 ? end : start - 1;
    if (down !== 0) {
      const row = lastAtMost(this.#starts, start);
      const [first, next] = this.#bounds(clamp(row + down, 0, this.#starts.length - 1));
      index = Math.min(first + start - this.#starts[row], next - 1);
    }
    while (index >= 0 && index < walk.text.length && walk.stepAtIndex(index) === null) index += Math.sign(right + down);
    return walk.stepAtIndex(index) ?? (down > 0 ? walk.nextLinked(walk.length, -1) : down < 0 ? walk.nextLinked(-1, 1) : null);
  }

  /** @param {Marks} marks */
  mark({ lit, passed, reached }) {
    // Of the steps that stand for one text, the first has the element.
    const first = (/** @type {number} */ step) => this.walk.stepAtIndex(this.walk.span(step)[0]) ?? step;
    this.#marks = { lit: lit.map(first), passed: passed === null ? null : first(passed), reached };
    this.#paint();
  }

  /** @param {number} step */
  reveal(step) {
    const { element } = this;
    const [index] = this.walk.span(step);
    const row = lastAtMost(this.#starts, index);
    let left = 0;
    for (let at = this.#starts[row]; at < index; at++) left += this.#width(at);
    const [[across, down], top] = [this.#offset(), row * this.#row];
    if (left < across || left + this.#width(index) > across + this.#room) element.scrollLeft = (left - this.#room / 2) / this.#speed(0);
    if (top < down || top + this.#row > down + element.clientHeight) element.scrollTop = (top - element.clientHeight / 2) / this.#speed(1);
    this.#render();
  }

  /** @param {number} row */
  #bounds(row) {
    return [this.#starts[row], this.#starts[row + 1] ?? this.walk.text.length];
  }

  /** @param {number} at */
  #width(at) {
    const width = this.ruler.width(this.walk.text, at);
    return width > 0 && width < this.#target && this.walk.stepAtIndex(at) !== null ? this.#target : width;
  }

  /** @param {number} axis */
  #speed(axis) {
    const screen = axis === 0 ? this.element.clientWidth : this.element.clientHeight;
    return this.#size[axis] > LARGEST ? (this.#size[axis] - screen) / (LARGEST - screen) : 1;
  }

  #offset() {
    return [this.element.scrollLeft, this.element.scrollTop].map((scrolled, axis) => Math.max(scrolled, 0) * this.#speed(axis));
  }

  #layOut() {
    const style = getComputedStyle(this.element);
    const [row, target] = ["--row", "--target"].map((name) => parseFloat(style.getPropertyValue(name)));
    const room = Math.max(this.element.clientWidth - this.gutter - this.ruler.column, 8 * this.ruler.column);
    if (room !== this.#room || target !== this.#target) {
      [this.#row, this.#target, this.#room] = [row, target, room];
      const widest = this.#wrap(this.wraps ? room : Infinity);
      this.#size = [this.wraps ? 0 : this.gutter + widest + 2 * this.ruler.column, (this.#starts.length + 1) * row];
      const [width, height] = this.#size.map((side) => `${Math.min(side, LARGEST)}px`);
      Object.assign(byId("extent").style, { width, height });
      this.#shown.clear();
    }
    this.#render();
  }

  /** Cuts the text into rows, keeping a short word whole, and returns the widest. @param {number} room */
  #wrap(room) {
    const { text, lines } = this.walk;
    let widest = 0;
    this.#starts = [];
    lines.forEach((start, line) => {
      this.#starts.push(start);
      for (let at = start, used = 0, word = start, beforeWord = 0; at < (lines[line + 1] ?? text.length); at++) {
        const width = this.#width(at);
        if (used + width > room) {
          const keepsWord = used - beforeWord < room / 4;
          this.#starts.push(keepsWord ? word : at);
          [used, beforeWord] = [keepsWord ? used - beforeWord : 0, 0];
        }
        widest = Math.max(widest, (used += width));
        if (text[at] === " ") [word, beforeWord] = [at + 1, used];
      }
    });
    return widest;
  }

  #render() {
    const { scrollTop, clientHeight } = this.element;
    const [across, down] = this.#offset();
    const first = Math.floor(down / this.#row);
    const end = Math.min(first + Math.ceil(clientHeight / this.#row) + 1, this.#starts.length);
    if (across !== this.#shownFrom) this.#shown.clear();
    /** @type {Map<number, HTMLElement>} */
    const shown = new Map();
    for (let row = first; row < end; row++) shown.set(row, this.#shown.get(row) ?? this.#build(row, across));
    [this.#shown, this.#shownFrom] = [shown, across];
    byId("rows").replaceChildren(...shown.values());
    byId("rows").style.translate = `0 ${scrollTop - down + first * this.#row}px`;
    this.#paint();
  }

  /** Text enters the page only as text nodes. @param {number} row @param {number} across */
  #build(row, across) {
    const { walk } = this;
    const [first, last] = this.#bounds(row);
    const element = document.createElement("div");
    const line = lastAtMost(walk.lines, first);
    element.dataset.line = walk.lines[line] === first ? String(line + 1) : "";
    let [start, end] = [first, first];
    for (let left = 0; end < last && left < across + 3 * this.#room; end++) {
      const width = this.#width(end);
      if (left < across || (start === end && width === 0 && across > 0)) start = end + 1;
      left += width;
    }
    for (let from = start, to = start; from < end; from = to) {
      const step = walk.stepAtIndex(from);
      while (to < end && walk.stepAtIndex(to) === step) to++;
      const holder = step === null ? element : element.appendChild(document.createElement("span"));
      if (step !== null) holder.dataset.step = String(step);
      holder.append(printable(walk.text.slice(from, to)));
    }
    return element;
  }

  #paint() {
    const { lit, passed, reached } = this.#marks;
    for (const span of byId("rows").querySelectorAll("span")) {
      const step = Number(span.dataset.step);
      const wanted = lit.includes(step) ? "lit" : step === passed ? "passed" : step <= reached ? "walked" : "";
      if (span.className !== wanted) span.className = wanted;
    }
  }
}
