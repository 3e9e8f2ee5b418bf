// Which part of the grid the stage shows. The screen is measured in CSS pixels.

/** @import { Point } from "./data.js" */
/** @import { Grid } from "./grid.js" */
import { clamp } from "./grid.js";

const MARGIN = 24;
const CLOSEST = 96;
const CLOSE_UP = 26;

export class Camera {
  /** The screen's size, the pixels for each cell, and the point of the grid at the screen's middle. */
  width = 1;
  height = 1;
  scale = 1;
  middle = [0, 0];
  #showsWhole = true;

  /** @param {Grid} grid @param {() => void} onMove */
  constructor(grid, onMove) {
    this.grid = grid;
    this.onMove = onMove;
  }

  /** @param {Point} point */
  toScreen([across, down]) {
    const [x, y] = this.middle;
    return [(across - x) * this.scale + this.width / 2, (down - y) * this.scale + this.height / 2];
  }

  /** @param {Point} point */
  toGrid([left, top]) {
    const [x, y] = this.middle;
    return [(left - this.width / 2) / this.scale + x, (top - this.height / 2) / this.scale + y];
  }

  /** The columns and rows on the screen, with the neighbours that can overhang it. Ends are exclusive. */
  visible() {
    const [[left, top], [right, bottom]] = [this.toGrid([0, 0]), this.toGrid([this.width, this.height])];
    const column = (/** @type {number} */ across) => clamp(Math.floor(across), 0, this.grid.width);
    return { left: column(left - 1), right: column(right + 2), top: this.grid.row(top), bottom: this.grid.row(bottom) + 1 };
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    Object.assign(this, { width, height });
    if (width === 0 || height === 0) return;
    this.#move(this.middle, this.#showsWhole ? 0 : this.scale);
  }

  fit() {
    this.#move(this.middle, 0);
  }

  /** @param {number} cell */
  closeUp(cell) {
    this.#frame(this.grid.centre(cell), Math.max(this.scale, CLOSE_UP));
  }

  /** @param {number} right @param {number} down */
  pan(right, down) {
    this.#move([this.middle[0] - right / this.scale, this.middle[1] - down / this.scale], this.scale);
  }

  /** What is under the point `fixed` of the screen stays there. @param {number} factor */
  zoom(factor, fixed = [this.width / 2, this.height / 2]) {
    const scale = clamp(this.scale * factor, this.#wholeScale(), CLOSEST);
    const middle = this.toGrid(fixed).map((part, axis) => part + ((this.middle[axis] - part) * this.scale) / scale);
    this.#move(middle, scale);
  }

  /** Pans as little as brings the cell well onto the screen, or centres it if it is far off. @param {number} cell */
  reveal(cell) {
    const [x, y] = this.toScreen(this.grid.centre(cell));
    /** @param {number} at @param {number} length */
    const shortfall = (at, length) => {
      const isFar = Math.abs(at - length / 2) > 0.6 * length;
      return (isFar ? length / 2 : clamp(at, 0.15 * length, 0.85 * length)) - at;
    };
    const [right, down] = [shortfall(x, this.width), shortfall(y, this.height)];
    if (right !== 0 || down !== 0) this.#frame(this.toGrid([this.width / 2 - right, this.height / 2 - down]), this.scale);
  }

  #wholeScale() {
    const room = (/** @type {number} */ length) => Math.max(length - 2 * MARGIN, 1);
    // The cell to spare is for the overhang of triangles.
    return Math.min(room(this.width) / (this.grid.width + 1), room(this.height) / (this.grid.depth + 1), CLOSEST / 1.5);
  }

  /** Moves so that the grid fills as much of the screen as it can. @param {Point} middle @param {number} scale */
  #frame(middle, scale) {
    this.#move(middle, scale, 1);
  }

  /**
   * A gesture may bring an edge of the grid almost across the screen, so that what is under the fingers stays there.
   * @param {Point} middle @param {number} scale
   * @param {number} side 1 keeps each edge of the grid near the same edge of the screen, and -1 short of the opposite one.
   */
  #move(middle, scale, side = -1) {
    this.scale = clamp(scale, this.#wholeScale(), CLOSEST);
    this.#showsWhole = this.scale === this.#wholeScale();
    /** @param {number} at @param {number} extent @param {number} screen */
    const within = (at, extent, screen) => {
      const half = Math.min((side * (screen / 2 - 2 * MARGIN)) / this.scale, extent / 2);
      return this.#showsWhole ? extent / 2 : clamp(at, half, extent - half);
    };
    this.middle = [within(middle[0], this.grid.width, this.width), within(middle[1], this.grid.depth, this.height)];
    this.onMove();
  }
}
