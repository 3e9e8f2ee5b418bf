// Layers with a dot for each cell or for each block of cells. A frame's work follows the size of
// the screen, however large the grid is.

/** @import { Camera } from "./camera.js" */
/** @import { Colour, Numbers } from "./data.js" */
/** @import { Grid } from "./grid.js" */

/** @typedef {{width: number, height: number, values: Numbers}} Level */

/** @param {number} width @param {number} height */
export const newContext = (width, height) => /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));

/** A colour as one element of a Uint32Array over ImageData, which is little-endian. @param {Colour} colour */
export const packColour = (colour, alpha = 255) => (colour[0] | (colour[1] << 8) | (colour[2] << 16) | (alpha << 24)) >>> 0;

/** A number for each cell, and for each block of 2, 4, 8 or more cells across. No canvas holds it all, since one may not be that large. */
class Pyramid {
  /** @type {Level[]} */
  #levels;
  #scratch = newContext(1, 1);

  /** @param {{width: number, height: number}} grid @param {Numbers} values @param {(a: number, b: number) => number} merge */
  constructor({ width, height }, values, merge) {
    this.#levels = [{ width, height, values }];
    this.merge = merge;
  }

  /**
   * Draws the blocks of a level that are on the screen. Without `colourOf`, each number is a packed colour.
   * @param {CanvasRenderingContext2D} context @param {Camera} camera @param {number} level @param {(value: number) => number} [colourOf]
   */
  drawLevel(context, camera, level, colourOf) {
    const [{ width, values }, block, cells] = [this.#level(level), 2 ** level, camera.visible()];
    const [left, top] = [cells.left, cells.top].map((at) => Math.floor(at / block));
    const [columns, rows] = [Math.ceil(cells.right / block) - left, Math.ceil(cells.bottom / block) - top];
    const image = new ImageData(columns, rows);
    const dots = new Uint32Array(image.data.buffer);
    for (let row = 0; row < rows; row++) {
      const from = (top + row) * width + left;
      dots.set(values.subarray(from, from + columns), row * columns);
    }
    if (colourOf) for (let dot = 0; dot < dots.length; dot++) dots[dot] = colourOf(dots[dot]);
    const { canvas } = this.#scratch;
    if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });
    this.#scratch.putImageData(image, 0, 0);
    // Rows of triangles are taller, which at this distance an even stretch shows well enough.
    const stretch = camera.grid.depth / camera.grid.height;
    const [[x, y], size] = [camera.toScreen([left * block, top * block * stretch]), block * camera.scale];
    context.drawImage(canvas, x, y, columns * size, rows * size * stretch);
  }

  /** @param {number} level @returns {Level} */
  #level(level) {
    return (this.#levels[level] ??= this.#halve(this.#level(level - 1)));
  }

  /** @param {Level} full */
  #halve(full) {
    const [width, height, merge, all] = [Math.ceil(full.width / 2), Math.ceil(full.height / 2), this.merge, full.values];
    const values = new (all instanceof Uint8Array ? Uint8Array : Uint32Array)(width * height);
    for (let y = 0, to = 0; y < full.height; y += 2) {
      const down = y + 1 < full.height ? full.width : 0;
      for (let x = 0; x < full.width; x += 2) {
        const at = y * full.width + x;
        const next = x + 1 < full.width ? at + 1 : at;
        values[to++] = merge(merge(all[at], all[next]), merge(all[at + down], all[next + down]));
      }
    }
    return { width, height, values };
  }
}

/** A packed colour for each cell. A block shows its mean. */
export class Backdrop extends Pyramid {
  /** @param {{width: number, height: number}} grid @param {Uint32Array} colours */
  constructor(grid, colours) {
    super(grid, colours, (a, b) => (a | b) - (((a ^ b) & 0xfefefefe) >>> 1));
  }

  /** Each cell in the colour of its look. @param {Grid} grid */
  static ofFills(grid) {
    const [colours, dots] = [grid.looks.map(({ fill }) => packColour(fill ?? [255, 255, 255])), new Uint32Array(grid.cells.length)];
    for (let cell = 0; cell < dots.length; cell++) dots[cell] = colours[grid.cells[cell]];
    return new Backdrop(grid, dots);
  }

  /** @param {CanvasRenderingContext2D} context @param {Camera} camera */
  draw(context, camera) {
    // Dots finer than half a CSS pixel would cost time, and add little.
    const scale = camera.scale * Math.min(devicePixelRatio, 2);
    context.imageSmoothingEnabled = scale < 2;
    this.drawLevel(context, camera, Math.max(0, Math.round(-Math.log2(scale))));
  }
}

/** A number for each cell. A block shows its largest, so a thin path shows at any distance. */
export class Overlay extends Pyramid {
  /** The least width of a dot, in pixels. */
  static #DOT = 1.25;

  /** @param {Grid} grid @param {Numbers} values */
  constructor(grid, values) {
    super(grid, values, Math.max);
  }

  /**
   * `colourOf` gives the packed colour of a number, where 0 is clear.
   * @param {CanvasRenderingContext2D} context @param {Camera} camera @param {(value: number) => number} colourOf
   */
  draw(context, camera, colourOf) {
    context.imageSmoothingEnabled = false;
    this.drawLevel(context, camera, Math.max(0, Math.ceil(Math.log2(Overlay.#DOT / camera.scale))), colourOf);
  }
}
