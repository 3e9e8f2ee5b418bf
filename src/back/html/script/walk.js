// The steps of the walk, which tie cells to text. A step is linked if it stands for some text.

class Walk {
  static async unpack({ walk, listing, width, height }) {
    const [cells, starts, lengths, { text, indices }] = await Promise.all([
      unpackSeries(walk.cells),
      unpackSeries(walk.starts),
      unpackNumbers(walk.lengths),
      unpackText(listing),
    ]);
    return new Walk(walk.isPath, width * height, cells, text, { starts, lengths, indices });
  }

  #spans;
  #stepOfIndex;

  constructor(isPath, area, cells, text, spans) {
    Object.assign(this, { isPath, cells, text, length: cells.length, lastLinked: -1 });
    this.#spans = spans;
    /** For each cell, how many steps remain when it is first reached. It is 0 off the walk. */
    this.remaining = new Uint32Array(area);
    for (let step = this.length - 1; step >= 0; step--) this.remaining[cells[step]] = this.length - step;

    this.#stepOfIndex = new Int32Array(text.length).fill(-1);
    for (let step = 0; step < this.length; step++) {
      if (!this.isLinked(step)) continue;
      this.lastLinked = step;
      const [start, end] = this.span(step);
      if (this.#stepOfIndex[start] < 0) this.#stepOfIndex.fill(step, start, end);
    }
  }

  isLinked(step) {
    return this.#spans.lengths[step] > 0;
  }

  /** The start and end in the text of a linked step. */
  span(step) {
    const { starts, lengths, indices } = this.#spans;
    return [indices[starts[step]], indices[starts[step] + lengths[step]]];
  }

  /** The first step on a cell, or null. */
  stepOnCell(cell) {
    return this.remaining[cell] > 0 ? this.length - this.remaining[cell] : null;
  }

  /** The first step that stands for an index of the text, or null. */
  stepAtIndex(index) {
    return this.#stepOfIndex[index] >= 0 ? this.#stepOfIndex[index] : null;
  }

  /** The nearest linked step after `step` in the direction 1 or -1, or null. */
  nextLinked(step, direction) {
    let at = direction < 0 ? Math.min(step - 1, this.lastLinked) : step + 1;
    while (at >= 0 && at <= this.lastLinked && !this.isLinked(at)) at += direction;
    return at >= 0 && at <= this.lastLinked ? at : null;
  }

  /** The cells of `first` and of the steps after it that stand for the same text, as a message's do. */
  cellsSharing(first) {
    const { starts } = this.#spans;
    const cells = [];
    for (let step = first; step !== null && starts[step] === starts[first]; step = this.nextLinked(step, 1)) {
      cells.push(this.cells[step]);
    }
    return cells;
  }
}
