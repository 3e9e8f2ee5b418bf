// What a file is, as far as the page must know to name it or to speak of it.

/** Each extension, with how such a file starts. @type {[string, RegExp][]} */
const SIGNATURES = [
  ["jpg", /^\xff\xd8\xff/],
  ["png", /^\x89PNG/],
  ["gif", /^GIF8[79]a/],
  ["webp", /^RIFF.{4}WEBP/s],
  ["wav", /^RIFF.{4}WAVE/s],
  ["heic", /^.{4}ftyp(hei|hev|m[is]f1)/s],
  ["mp4", /^.{4}ftyp(isom|mp4)/s],
  ["pdf", /^%PDF-/],
  // eslint-disable-next-line no-control-regex
  ["zip", /^PK\x03\x04/],
  // UTF-16, which unlike other text has NULs.
  ["txt", /^(\xff\xfe|\xfe\xff)/],
];

/** A note keeps no name, and a phone opens a file by its extension. @param {Uint8Array} bytes */
export function extensionOf(bytes) {
  const start = String.fromCharCode(...bytes.subarray(0, 16));
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0] ?? (bytes.includes(0) ? "bin" : "txt");
}

/** Its name with no extension. @param {File} file */
export const stemOf = (file) => file.name.replace(/\.[^.]*$/, "");
