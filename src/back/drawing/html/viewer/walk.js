// The steps of the walk, which tie cells to text. A step is linked if it stands for some text.

/** @import { Data, Numbers } from "./data.js" */
import { lastAtMost } from "./grid.js";
import { unpackNumbers, unpackSeries, unpackText } from "./unpack.js";

export class Walk {
  /** @param {Data} data */
  static async unpack({ walk, listing, width, height }) {
    const [cells, starts, lengths, { text, indices }] = await Promise.all([
      unpackSeries(walk.cells),
      unpackSeries(walk.starts),
      unpackNumbers(walk.lengths),
      unpackText(listing),
    ]);
    return new Walk(walk.isPath, width * height, cells, text, { starts, lengths, indices });
  }

  /** @type {Record<"starts" | "lengths" | "indices", Numbers>} */
  #spans;
  #stepOfIndex;
  /** The linked steps after the first on a cell that the path crosses. @type {Map<number, number[]>} */
  #returns = new Map();
  lastLinked = -1;
  /** Where each line starts in the text. */
  lines = [0];

  /** @param {boolean} isPath @param {number} area @param {Numbers} cells @param {string} text @param {Record<"starts" | "lengths" | "indices", Numbers>} spans */
  constructor(isPath, area, cells, text, spans) {
    this.isPath = isPath;
    this.cells = cells;
    this.text = text;
    this.length = cells.length;
    this.#spans = spans;
    /** For each cell, how many steps remain when it is first reached. It is 0 off the walk. */
    this.remaining = new Uint32Array(area);
    for (let step = this.length - 1; step >= 0; step--) this.remaining[cells[step]] = this.length - step;

    this.#stepOfIndex = new Int32Array(text.length).fill(-1);
    for (let step = 0; step < this.length; step++) {
      if (!this.isLinked(step)) continue;
      this.lastLinked = step;
      if (this.stepOnCell(cells[step]) !== step) this.#returns.set(cells[step], [...(this.#returns.get(cells[step]) ?? []), step]);
      this.#claim(step);
    }
    for (const end of text.matchAll(/(?:\r\n|\r(?!\n)|\n)(?!$)/g)) this.lines.push(end.index + end[0].length);
  }

  /** Where spans lie inside each other, an index stands for the first step of the shortest. @param {number} step */
  #claim(step) {
    const { starts, lengths } = this.#spans;
    if (starts[step] === starts[step - 1] && lengths[step] === lengths[step - 1]) return;
    const [start, end] = this.span(step);
    for (let index = start; index < end; index++) {
      const holder = this.#stepOfIndex[index];
      if (holder < 0 || lengths[step] < lengths[holder]) this.#stepOfIndex[index] = step;
    }
  }

  /** @param {number} step */
  isLinked(step) {
    return this.#spans.lengths[step] > 0;
  }

  /** The start and end in the text of a linked step. @param {number} step */
  span(step) {
    const { starts, lengths, indices } = this.#spans;
    return [indices[starts[step]], indices[starts[step] + lengths[step]]];
  }

  /** The line and column of a linked step, counted as diagnostics count them. @param {number} step */
  locate(step) {
    const [index] = this.span(step);
    const line = lastAtMost(this.lines, index);
    const before = this.text.slice(this.lines[line], index);
    return [line + 1, before.length - (before.match(/[\udc00-\udfff]/g)?.length ?? 0) + 1];
  }

  /** @param {number} cell */
  linkedStepsOnCell(cell) {
    const first = this.stepOnCell(cell);
    return first !== null && this.isLinked(first) ? [first, ...(this.#returns.get(cell) ?? [])] : [];
  }

  /** The first step on a cell, or null. @param {number} cell */
  stepOnCell(cell) {
    return this.remaining[cell] > 0 ? this.length - this.remaining[cell] : null;
  }

  /** The first step that stands for an index of the text, or null. @param {number} index */
  stepAtIndex(index) {
    return this.#stepOfIndex[index] >= 0 ? this.#stepOfIndex[index] : null;
  }

  /** The nearest linked step after `step` in the direction 1 or -1, or null. @param {number} step @param {number} direction */
  nextLinked(step, direction) {
    let at = direction < 0 ? Math.min(step - 1, this.lastLinked) : step + 1;
    while (at >= 0 && at <= this.lastLinked && !this.isLinked(at)) at += direction;
    return at >= 0 && at <= this.lastLinked ? at : null;
  }

  /** The cells of `first` and of the steps after it that stand for the same text, as a message's do. @param {number} first */
  cellsSharing(first) {
    const { starts } = this.#spans;
    const cells = [];
    for (let /** @type {number | null} */ step = first; step !== null && starts[step] === starts[first]; step = this.nextLinked(step, 1)) {
      cells.push(this.cells[step]);
    }
    return cells;
  }
}
