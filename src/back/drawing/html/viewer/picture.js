// The picture, which has a pixel for each cell.

import { Backdrop, newContext } from "./overview.js";
import { fromBase64 } from "./unpack.js";

export class Picture {
  /** @param {string} png */
  static async unpack(png) {
    // The stored colours are the program, so they must not be converted for the screen.
    const bitmap = await createImageBitmap(new Blob([fromBase64(png)]), { colorSpaceConversion: "none", premultiplyAlpha: "none" });
    // What is transparent is shown on white, as a reader of shades takes it.
    const paper = newContext(bitmap.width, bitmap.height);
    paper.fillStyle = "#ffffff";
    paper.fillRect(0, 0, bitmap.width, bitmap.height);
    paper.drawImage(bitmap, 0, 0);
    return new Picture(bitmap, await Backdrop.of(paper.canvas.transferToImageBitmap()));
  }

  #probe = newContext(1, 1, { willReadFrequently: true });

  /** @param {ImageBitmap} bitmap @param {Backdrop} backdrop */
  constructor(bitmap, backdrop) {
    this.bitmap = bitmap;
    this.backdrop = backdrop;
  }

  /** Null if a canvas cannot give it exactly because of transparency. @param {number} x @param {number} y */
  colour(x, y) {
    this.#probe.clearRect(0, 0, 1, 1);
    this.#probe.drawImage(this.bitmap, x, y, 1, 1, 0, 0, 1, 1);
    const [red, green, blue, alpha] = this.#probe.getImageData(0, 0, 1, 1).data;
    return alpha === 255 ? [red, green, blue] : null;
  }
}
