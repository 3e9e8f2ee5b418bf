// Undoes packed.rs.

/** @import { Packed } from "./data.js" */

/** @param {string} text */
export function fromBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** @param {BlobPart[]} parts */
export async function inflateParts(parts) {
  const stream = new Blob(parts).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {string} text */
export const inflate = (text) => inflateParts([fromBase64(text)]);

/** @param {Packed} packed */
export async function unpackNumbers({ count, largest, bytes: text }) {
  const bytes = await inflate(text);
  if (largest < 0x80) return bytes;
  const numbers = new Uint32Array(count);
  for (let index = 0, at = 0; index < count; index++) {
    for (let shift = 0, more = true; more; shift += 7) {
      numbers[index] |= (bytes[at] & 0x7f) << shift;
      more = bytes[at++] >= 0x80;
    }
  }
  return numbers;
}

/** @param {Packed} packed */
export async function unpackSeries(packed) {
  const differences = await unpackNumbers(packed);
  const series = differences instanceof Uint32Array ? differences : new Uint32Array(differences);
  for (let index = 0, last = 0; index < series.length; index++) {
    last += (series[index] >>> 1) ^ -(series[index] & 1);
    series[index] = last;
  }
  return series;
}

/** The text, and for each offset in its UTF-8 the index of that place in the string. @param {string | null} packed */
export async function unpackText(packed) {
  const bytes = packed === null ? new Uint8Array() : await inflate(packed);
  const indices = new Uint32Array(bytes.length + 1);
  for (let at = 0; at < bytes.length; at++) {
    const continues = (bytes[at] & 0xc0) === 0x80;
    indices[at + 1] = indices[at] + (continues ? 0 : bytes[at] >= 0xf0 ? 2 : 1);
  }
  return { text: new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes), indices };
}
