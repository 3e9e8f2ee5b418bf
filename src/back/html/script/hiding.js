// The picture that hides the program, and how each pixel was changed.

class Hiding {
  static async unpack({ png, deltas, pixels }) {
    // The stored colours are the program, so they must not be converted for the screen.
    const exact = { colorSpaceConversion: "none", premultiplyAlpha: "none" };
    const picture = await createImageBitmap(new Blob([fromBase64(png)]), exact);
    return new Hiding(picture, deltas, await unpackNumbers(pixels));
  }

  #probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

  constructor(picture, deltas, pixels) {
    Object.assign(this, { picture, deltas, pixels, changed: 0, total: 0, largest: 0 });
    const lengths = deltas.map((delta) => delta.reduce((sum, part) => sum + Math.abs(part), 0));
    this.changes = new Uint8Array(pixels.length);
    for (let cell = 0; cell < pixels.length; cell++) {
      const change = (this.changes[cell] = lengths[pixels[cell]]);
      this.changed += Math.sign(change);
      this.total += change;
    }
    this.largest = Math.max(...lengths);
  }

  delta(cell) {
    return this.deltas[this.pixels[cell]];
  }

  /** Red, green and blue, or null if a canvas cannot give them exactly because of transparency. */
  colour(x, y) {
    this.#probe.clearRect(0, 0, 1, 1);
    this.#probe.drawImage(this.picture, x, y, 1, 1, 0, 0, 1, 1);
    const [red, green, blue, alpha] = this.#probe.getImageData(0, 0, 1, 1).data;
    return alpha === 255 ? [red, green, blue] : null;
  }
}
