// Layers with a dot for each cell or for each block of cells. A frame's work follows the size of
// the screen, however large the grid is.

/** @import { Camera } from "./camera.js" */
/** @import { Colour, Numbers, Point } from "./data.js" */
/** @import { Grid } from "./grid.js" */
import { clamp } from "./grid.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{width: number, height: number, values: Numbers}} Level */

/** @param {number} width @param {number} height @param {CanvasRenderingContext2DSettings} [settings] */
export const newContext = (width, height, settings) =>
  /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d", settings));

/** A colour as one element of a Uint32Array over ImageData. @param {Colour} colour */
export const packColour = ([red, green, blue], alpha = 255) => new Uint32Array(Uint8Array.of(red, green, blue, alpha).buffer)[0];

/**
 * Draws the part of `image` that lies in a box of dots, each of which is `block` cells wide.
 * @param {CanvasRenderingContext2D} context @param {Camera} camera @param {CanvasImageSource} image @param {Point} from @param {Box} box @param {number} block
 */
function drawDots(context, camera, image, [fromLeft, fromTop], { left, top, right, bottom }, block) {
  // Rows of triangles are taller, which at this distance an even stretch shows well enough.
  const stretch = camera.grid.depth / camera.grid.height;
  const [x, y] = camera.toScreen([left * block, top * block * stretch]);
  const [width, height, size] = [right - left, bottom - top, block * camera.scale];
  context.drawImage(image, fromLeft, fromTop, width, height, x, y, width * size, height * size * stretch);
}

/** @param {Camera} camera @param {number} block */
function visibleDots(camera, block) {
  const { left, top, right, bottom } = camera.visible();
  return { left: Math.floor(left / block), top: Math.floor(top / block), right: Math.ceil(right / block), bottom: Math.ceil(bottom / block) };
}

/** A bitmap of the whole grid, and its halvings. */
export class Backdrop {
  /** @param {ImageBitmap} bitmap */
  static async of(bitmap) {
    const levels = [bitmap];
    for (let last = bitmap; Math.max(last.width, last.height) > 256; levels.push(last)) {
      const half = { resizeWidth: Math.ceil(last.width / 2), resizeHeight: Math.ceil(last.height / 2) };
      last = await createImageBitmap(last, half);
    }
    return new Backdrop(levels);
  }

  /** @param {ImageBitmap[]} levels */
  constructor(levels) {
    this.levels = levels;
  }

  /** Each cell in the colour of its look. @param {Grid} grid */
  static async ofFills({ width, height, looks, cells }) {
    const colours = looks.map(({ fill }) => packColour(fill ?? [255, 255, 255]));
    const image = new ImageData(width, height);
    const dots = new Uint32Array(image.data.buffer);
    for (let cell = 0; cell < cells.length; cell++) dots[cell] = colours[cells[cell]];
    return Backdrop.of(await createImageBitmap(image));
  }

  /** @param {CanvasRenderingContext2D} context @param {Camera} camera */
  draw(context, camera) {
    const scale = camera.scale * devicePixelRatio;
    const level = clamp(Math.floor(-Math.log2(scale)), 0, this.levels.length - 1);
    const box = visibleDots(camera, 2 ** level);
    context.imageSmoothingEnabled = scale < 2;
    drawDots(context, camera, this.levels[level], [box.left, box.top], box, 2 ** level);
  }
}

/** A number for each cell. A block shows its largest, so a thin path shows at any distance. */
export class Overlay {
  /** The least width of a dot, in pixels. */
  static #DOT = 1.25;
  /** @type {Level[]} */
  #levels;
  #scratch = newContext(1, 1);

  /** @param {Grid} grid @param {Numbers} values */
  constructor({ width, height }, values) {
    this.#levels = [{ width, height, values }];
  }

  /**
   * `colourOf` gives the packed colour of a number, where 0 is clear.
   * @param {CanvasRenderingContext2D} context @param {Camera} camera @param {(value: number) => number} colourOf
   */
  draw(context, camera, colourOf) {
    const level = Math.max(0, Math.ceil(Math.log2(Overlay.#DOT / camera.scale)));
    const { width, values } = this.#level(level);
    const box = visibleDots(camera, 2 ** level);
    const image = new ImageData(box.right - box.left, box.bottom - box.top);
    const dots = new Uint32Array(image.data.buffer);
    for (let y = box.top, dot = 0; y < box.bottom; y++) {
      for (let x = box.left; x < box.right; x++) dots[dot++] = colourOf(values[y * width + x]);
    }
    const { canvas } = this.#scratch;
    if (canvas.width < image.width) canvas.width = image.width;
    if (canvas.height < image.height) canvas.height = image.height;
    this.#scratch.putImageData(image, 0, 0);
    context.imageSmoothingEnabled = false;
    drawDots(context, camera, canvas, [0, 0], box, 2 ** level);
  }

  /** @param {number} level @returns {Level} */
  #level(level) {
    return (this.#levels[level] ??= Overlay.#halve(this.#level(level - 1)));
  }

  /** @param {Level} full */
  static #halve(full) {
    const [width, height] = [Math.ceil(full.width / 2), Math.ceil(full.height / 2)];
    const values = new (full.values instanceof Uint8Array ? Uint8Array : Uint32Array)(width * height);
    for (let y = 0, from = 0; y < full.height; y++) {
      for (let x = 0, row = (y >> 1) * width; x < full.width; x++, from++) {
        if (full.values[from] > values[row + (x >> 1)]) values[row + (x >> 1)] = full.values[from];
      }
    }
    return { width, height, values };
  }
}
