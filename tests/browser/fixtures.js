// A workshop with the pictures that the playground's tests read.

import { readFileSync } from "node:fs";
import { after } from "node:test";
import { DESKTOP, PHONE, Workshop } from "./workshop.js";

export const SCREENS = [["a desktop", DESKTOP], ["a phone", PHONE]];
export const NOTE = '<img src=x onerror="document.title=1"></pre><script>alert(1)</script> &amp; café 🌍\nat nine';
export const PASSPHRASE = "five pläin words go here";
export const example = (name, encoding = "utf8") => readFileSync(new URL(`../../examples/${name}`, import.meta.url), encoding);
/** How a HEIC file starts. */
export const HEIC = Buffer.from("\0\0\0\x18ftypheic\0\0\0\0mif1heic");

export async function prepare(options) {
  const workshop = await Workshop.open(options);
  after(() => workshop.close());
  workshop.write("key", PASSPHRASE);
  workshop.write("a.bf", example("hello.bf"));
  workshop.compile("a.bf", "drawing.png", ["--emit", "picture"]);
  workshop.compile(`--message=${NOTE}`, "plain.png", ["--size", "300x200", "--layout", "wander"]);
  workshop.compile(`--message=${NOTE}`, "locked.png", ["--size", "300x200", "--encrypt", "--passphrase-file", "key"]);
  for (const [name, source] of Object.entries({ password: example("password.bf"), endless: `${example("hello.bf")}+[]` })) {
    workshop.write("a.bf", source);
    workshop.compile("a.bf", `${name}.png`);
  }
  // A negative height sets a BMP's rows upside down.
  const bmp = workshop.compile("--message=upside down", "turned.bmp", ["--size", "20x16"]);
  bmp.writeInt32LE(-16, 22);
  workshop.write("turned.bmp", bmp);
  // A BMP starts with its bottom row, and this pixel is among the commands that print.
  const damaged = workshop.compile("--message=the code is 4821", "damaged.bmp", ["--size", "20x16"]);
  damaged[54 + 3 * (20 * 7 + 9)] ^= 1;
  workshop.write("damaged.bmp", damaged);
  // `+.` and a turn out of the top, which is too slight to convince.
  workshop.write("slight.ppm", "P3 3 2 255  0 0 2  0 0 4  0 0 9  0 0 1  0 0 3  0 0 5");
  return workshop;
}
