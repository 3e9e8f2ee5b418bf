// The cells and where they lie. A cell is named by its index in reading order, and lengths are
// counted in widths of a cell.

/** @import { Data, Look, Numbers, Point } from "./data.js" */
import { unpackNumbers } from "./unpack.js";

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** The index of the last of the rising `values` that is at most `value`, or 0. @param {ArrayLike<number>} values @param {number} value */
export function lastAtMost(values, value) {
  let [low, high] = [0, values.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if (values[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

export class Grid {
  /** @param {Data} data */
  static async unpack({ width, height, looks, cells }) {
    return new Grid(width, height, looks, await unpackNumbers(cells));
  }

  /** @param {number} width @param {number} height @param {Look[]} looks @param {Numbers} cells */
  constructor(width, height, looks, cells) {
    this.width = width;
    this.height = height;
    this.looks = looks;
    this.cells = cells;
    const isTriangle = looks.map((look) => look.shape !== "square");
    this.hasTriangles = isTriangle.includes(true);
    /** The top of each row, and then the bottom of the last. A row of triangles is taller. */
    this.tops = new Float64Array(height + 1);
    for (let y = 0; y < height; y++) {
      const isTall = this.hasTriangles && cells.subarray(y * width, (y + 1) * width).some((look) => isTriangle[look]);
      this.tops[y + 1] = this.tops[y] + (isTall ? Math.sqrt(3) : 1);
    }
    this.depth = this.tops[height];
  }

  /** @param {number} cell */
  look(cell) {
    return this.looks[this.cells[cell]];
  }

  /** @param {number} cell */
  position(cell) {
    return [cell % this.width, Math.floor(cell / this.width)];
  }

  /** The cell at the position, or the nearest one on the edge. @param {number} x @param {number} y */
  nearest(x, y) {
    return clamp(y, 0, this.height - 1) * this.width + clamp(x, 0, this.width - 1);
  }

  /** @param {number} down */
  row(down) {
    return Math.min(lastAtMost(this.tops, down), this.height - 1);
  }

  /** @param {number} cell */
  centre(cell) {
    const [x, y] = this.position(cell);
    return [x + 0.5, (this.tops[y] + this.tops[y + 1]) / 2];
  }

  /** @param {number} cell */
  outline(cell) {
    const [x, y] = this.position(cell);
    return outlineOf(this.look(cell).shape, x, this.tops[y], 1, this.tops[y + 1] - this.tops[y]);
  }

  /** The cell under a point, or null. @param {Point} point */
  at([across, down]) {
    if (across < 0 || across >= this.width || down < 0 || down >= this.depth) return null;
    const [x, y] = [Math.floor(across), this.row(down)];
    const cell = this.nearest(x, y);
    const { shape } = this.look(cell);
    if (shape === "square") return cell;
    // Near its apex, a triangle leaves most of its column to its neighbours.
    const fromTop = (down - this.tops[y]) / (this.tops[y + 1] - this.tops[y]);
    const offset = across - x - 0.5;
    const isInside = Math.abs(offset) <= (shape === "triangle-up" ? fromTop : 1 - fromTop);
    return isInside ? cell : this.nearest(x + Math.sign(offset), y);
  }
}

/**
 * The corners of a shape in a box. A triangle's base overhangs it, so that a row of them interlocks.
 * @param {Look["shape"]} shape @param {number} left @param {number} top @param {number} width @param {number} height
 */
export function outlineOf(shape, left, top, width, height) {
  const [middle, right, bottom] = [left + width / 2, left + width, top + height];
  if (shape === "square") return [[left, top], [right, top], [right, bottom], [left, bottom]];
  const [apex, base] = shape === "triangle-up" ? [top, bottom] : [bottom, top];
  return [[middle, apex], [middle + width, base], [middle - width, base]];
}
