// A link that holds a source. It is all in the fragment, which a browser never sends to a server.

import { fromBase64 } from "../../../src/back/drawing/html/viewer/unpack.js";

/** @typedef {Record<string, string>} Shared The text, its language and its options. */

const MOST_BYTES = 4 << 20;
/** Firefox opens no address of over 1 MiB, and some of that is the page's own. */
const MOST_CHARACTERS = 1_000_000;

const tooLong = () => new Error("this source is too long for a link, so copy its text or hide it in a picture");

/** JSON, in zlib's format and then in Base64 for URLs. @param {Shared} shared */
export async function pack(shared) {
  const json = new Blob([JSON.stringify(shared)]);
  if (json.size > MOST_BYTES) throw tooLong();
  const bytes = new Uint8Array(await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer());
  if ((4 * bytes.length) / 3 > MOST_CHARACTERS) throw tooLong();
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Fails if the link was cut short, since zlib's format ends in a checksum. @param {string} packed @returns {Promise<Shared>} */
export async function unpack(packed) {
  let size = 0;
  const bound = new TransformStream({
    transform(chunk, stream) {
      if ((size += chunk.length) > MOST_BYTES) throw new RangeError();
      stream.enqueue(chunk);
    },
  });
  const bytes = new Blob([fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/"))]);
  const shared = await new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(bound)).json();
  if (typeof shared.text !== "string") throw new TypeError();
  return shared;
}
