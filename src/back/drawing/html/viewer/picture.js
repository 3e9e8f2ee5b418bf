// The picture, which has a pixel for each cell.
//
// A browser refuses a picture that is very long or large, and may blur the colours that a script
// reads back from a canvas. So the PNG is decoded here.

import { Backdrop, packColour } from "./overview.js";
import { fromBase64, inflateParts } from "./unpack.js";

/** The data of each IDAT chunk. @param {Uint8Array<ArrayBuffer>} png */
function imageData(png) {
  const [words, parts] = [new DataView(png.buffer), /** @type {BlobPart[]} */ ([])];
  for (let at = 8; at < png.length; at += 12 + words.getUint32(at)) {
    if (String.fromCharCode(...png.subarray(at + 4, at + 8)) === "IDAT") parts.push(png.subarray(at + 8, at + 8 + words.getUint32(at)));
  }
  return parts;
}

/**
 * Undoes, in place, the filters that png_out/filter.rs applies. Each row starts with its filter's number.
 * @param {Uint8Array} bytes @param {number} stride @param {number} channels
 */
function unfilter(bytes, stride, channels) {
  for (let row = 0; row < bytes.length; row += stride) {
    // Bit 0 predicts from the left, bit 1 from above, and both from their mean.
    const filter = bytes[row];
    for (let at = row + 1; at < row + stride; at++) {
      const left = filter & 1 && at > row + channels ? bytes[at - channels] : 0;
      const above = filter & 2 ? bytes[at - stride] : 0;
      bytes[at] += filter === 3 ? (left + above) >> 1 : left + above;
    }
  }
}

export class Picture {
  /** @param {string} png In Base64, with 8 bits for each of RGB or RGBA. @param {number} width @param {number} height */
  static async unpack(png, width, height) {
    return new Picture(await inflateParts(imageData(fromBase64(png))), width, height);
  }

  /** @param {Uint8Array} bytes @param {number} width @param {number} height */
  constructor(bytes, width, height) {
    const stride = bytes.length / height;
    const channels = (stride - 1) / width;
    unfilter(bytes, stride, channels);
    this.bytes = bytes;
    this.stride = stride;
    this.channels = channels;

    const dots = new Uint32Array(width * height);
    for (let y = 0, dot = 0; y < height; y++) {
      for (let at = y * stride + 1; at < (y + 1) * stride; at += channels) {
        // What is transparent is shown on white, as a reader of shades takes it.
        const clear = channels === 4 ? 1 - bytes[at + 3] / 255 : 0;
        const onWhite = (/** @type {number} */ part) => part + clear * (255 - part);
        dots[dot++] = packColour([onWhite(bytes[at]), onWhite(bytes[at + 1]), onWhite(bytes[at + 2])]);
      }
    }
    this.backdrop = new Backdrop({ width, height }, dots);
  }

  /** @param {number} x @param {number} y */
  colour(x, y) {
    const at = y * this.stride + 1 + x * this.channels;
    return [...this.bytes.subarray(at, at + 3)];
  }
}
