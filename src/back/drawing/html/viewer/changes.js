// How each pixel was changed to hide the program.

/** @import { Numbers, Packed } from "./data.js" */
import { unpackNumbers } from "./unpack.js";

export class Changes {
  /** @param {{deltas: number[][], pixels: Packed}} packed */
  static async unpack({ deltas, pixels }) {
    return new Changes(deltas, await unpackNumbers(pixels));
  }

  count = 0;
  total = 0;

  /** @param {number[][]} deltas @param {Numbers} pixels */
  constructor(deltas, pixels) {
    this.deltas = deltas;
    this.pixels = pixels;
    const lengths = deltas.map((delta) => delta.reduce((sum, part) => sum + Math.abs(part), 0));
    this.sizes = new Uint8Array(pixels.length);
    for (let cell = 0; cell < pixels.length; cell++) {
      const size = (this.sizes[cell] = lengths[pixels[cell]]);
      this.count += Math.sign(size);
      this.total += size;
    }
    this.largest = Math.max(...lengths);
  }

  /** @param {number} cell */
  delta(cell) {
    return this.deltas[this.pixels[cell]];
  }
}
