// A plain Braincopter tracer, which shares nothing with boustro or its page.

/** The `[x, y]` of each command along the path through a PNG. `tab` lends its decoder. */
export function commandPixels(tab, png) {
  return tab.evaluate(async (base64) => {
    const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
    const { width, height } = bitmap;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(bitmap, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);

    const found = [];
    for (let [x, y, dx, dy] = [0, 0, 1, 0]; x >= 0 && x < width && y >= 0 && y < height; x += dx, y += dy) {
      const at = 4 * (y * width + x);
      const cell = (65536 * data[at] + 256 * data[at + 1] + data[at + 2]) % 11;
      if (cell < 8) found.push(x, y);
      if (cell === 8) [dx, dy] = [-dy, dx];
      if (cell === 9) [dx, dy] = [dy, -dx];
    }
    return found.join();
  }, png.toString("base64")).then((list) => Array.from(list.matchAll(/(\d+),(\d+)/g), ([, x, y]) => [Number(x), Number(y)]));
}
