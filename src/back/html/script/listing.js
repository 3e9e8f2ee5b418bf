// The source pane. Only the rows on the screen are elements, so a huge source costs no more.

/** As `--row` in the style sheet. */
const ROW = 20;
/** Browsers cap an element's height, so a longer listing scrolls faster instead. */
const TALLEST = 8_000_000;

/** With a stand-in for each character that is invisible or reorders text. */
function printable(text) {
  const pictured = text.replace(/[\0-\x08\x0b\x0c\x0e-\x1f]/g, (control) => String.fromCharCode(0x2400 + control.charCodeAt(0)));
  return pictured.replace(/[\r\n]/g, "").replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, "\ufffd");
}

const endsLine = (text, at) => text[at] === "\n" || (text[at] === "\r" && text[at + 1] !== "\n");

/** Where each row starts when no row is wider than `columns`. A short word is kept whole. */
function wrap(text, columns) {
  const starts = [0];
  for (let at = 0, used = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    const takesNoRoom = unit === 10 || unit === 13 || (unit >= 0xdc00 && unit < 0xe000) || (unit >= 0x300 && unit < 0x370);
    const width = takesNoRoom ? 0 : unit === 9 ? 4 : unit >= 0x2e80 ? 2 : 1;
    if (at > 0 && endsLine(text, at - 1)) {
      starts.push(at);
      used = 0;
    } else if (used + width > columns) {
      used = / ([!-~]*)$/.exec(text.slice(Math.max(at - (columns >> 2), starts.at(-1)), at))?.[1].length ?? 0;
      starts.push(at - used);
    }
    used += width;
  }
  return starts;
}

class Listing {
  #starts = [0];
  #columns = 0;
  #shown = new Map();
  #lit = null;
  #reached = -1;

  constructor(element, walk) {
    Object.assign(this, { element, walk, extent: element.firstElementChild, rows: element.querySelector("#rows") });
    this.lines = wrap(walk.text, Infinity);
    this.gutter = String(this.lines.length).length + 3;
    this.rows.style.setProperty("--gutter", `${this.gutter}ch`);
    element.addEventListener("scroll", () => this.#render());
    new ResizeObserver(() => this.#layOut()).observe(element);
  }

  /** The line and column of an index, counted as diagnostics count them. */
  locate(index) {
    const line = lastAtMost(this.lines, index);
    const before = this.walk.text.slice(this.lines[line], index);
    return [line + 1, before.length - (before.match(/[\udc00-\udfff]/g)?.length ?? 0) + 1];
  }

  /** The step under a pointer event, or null. */
  pick({ target }) {
    return target.dataset.step === undefined ? null : Number(target.dataset.step);
  }

  /** The step whose text is next to that of `step`, by columns or by rows, or null. */
  neighbour(step, [right, down]) {
    const { walk } = this;
    const [start, end] = walk.span(step);
    const row = lastAtMost(this.#starts, start);
    let index = right > 0 ? end : start - 1;
    if (down !== 0) {
      const [first, next = walk.text.length] = this.#starts.slice(Math.max(row + down, 0), row + down + 2);
      index = Math.min(first + start - this.#starts[row], next - 1);
    }
    while (index >= 0 && index < walk.text.length && walk.stepAtIndex(index) === null) index += right + down;
    return walk.stepAtIndex(index);
  }

  /** Lights the text of `step`, if it is not null, and tints the text up to the step `reached`. */
  mark(step, reached) {
    this.#lit = step !== null && this.walk.isLinked(step) ? this.walk.stepAtIndex(this.walk.span(step)[0]) : null;
    this.#reached = this.walk.isPath ? reached : -1;
    this.#paint();
  }

  reveal(step) {
    const { element } = this;
    const top = lastAtMost(this.#starts, this.walk.span(step)[0]) * ROW;
    const offset = element.scrollTop * this.#speed();
    if (top >= offset && top + ROW <= offset + element.clientHeight) return;
    element.scrollTop = (top - element.clientHeight / 2) / this.#speed();
    this.#render();
  }

  #speed() {
    const [full, screen] = [(this.#starts.length + 1) * ROW, this.element.clientHeight];
    return full > TALLEST ? (full - screen) / (TALLEST - screen) : 1;
  }

  #layOut() {
    const ruler = new OffscreenCanvas(1, 1).getContext("2d");
    const { fontSize, fontFamily } = getComputedStyle(this.element);
    ruler.font = `${fontSize} ${fontFamily}`;
    const columns = Math.max(Math.floor(this.element.clientWidth / ruler.measureText("0").width) - this.gutter - 1, 8);
    if (columns !== this.#columns) {
      [this.#columns, this.#starts] = [columns, wrap(this.walk.text, columns)];
      this.#shown.clear();
      this.extent.style.height = `${Math.min((this.#starts.length + 1) * ROW, TALLEST)}px`;
    }
    this.#render();
  }

  #render() {
    const { scrollTop, clientHeight } = this.element;
    const offset = Math.max(scrollTop, 0) * this.#speed();
    const first = Math.floor(offset / ROW);
    const end = Math.min(first + Math.ceil(clientHeight / ROW) + 1, this.#starts.length);
    const shown = new Map();
    for (let row = first; row < end; row++) shown.set(row, this.#shown.get(row) ?? this.#build(row));
    this.#shown = shown;
    this.rows.replaceChildren(...shown.values());
    this.rows.style.translate = `0 ${scrollTop - offset + first * ROW}px`;
    this.#paint();
  }

  /** Text enters the page only as text nodes. */
  #build(row) {
    const { walk } = this;
    const [start, end = walk.text.length] = this.#starts.slice(row, row + 2);
    const element = document.createElement("div");
    const line = lastAtMost(this.lines, start);
    element.dataset.line = this.lines[line] === start ? line + 1 : "";
    for (let from = start, to = start; from < end; from = to) {
      const step = walk.stepAtIndex(from);
      while (to < end && walk.stepAtIndex(to) === step) to++;
      const holder = step === null ? element : element.appendChild(document.createElement("span"));
      if (step !== null) holder.dataset.step = step;
      holder.append(printable(walk.text.slice(from, to)));
    }
    return element;
  }

  #paint() {
    for (const span of this.rows.querySelectorAll("span")) {
      const step = Number(span.dataset.step);
      const wanted = step === this.#lit ? "lit" : step <= this.#reached ? "walked" : "";
      if (span.className !== wanted) span.className = wanted;
    }
  }
}
