// The compiler's messages, for people who have no command line.

/** @import { Finding } from "./worker/types.js" */
import { Failure } from "./compiler.js";

/** @type {Record<string, string>} */
const PLAIN = {
  "unsupported-image": "This is not a kind of picture that the page can open. It takes PNG, JPEG, WebP, GIF, BMP, TIFF, QOI and PNM.",
  "damaged-image": "This picture is damaged or incomplete. Try to get the file again.",
  "wrong-passphrase": "That passphrase does not open the note. Check its capitals and spaces. If it is right, the picture was changed on its way.",
  "damaged-note": "The picture was changed on its way, and the note is damaged. Ask for the original, sent as a file.",
};

const HEIC = "This is a HEIC picture, as phones take them, which the page cannot open. Export it as JPEG or PNG from your photo app.";

/** @param {string} message */
export const sentence = (message) => message && `${message.charAt(0).toUpperCase()}${message.slice(1)}.`.replaceAll("`", "").replace(/([.?])\.$/, "$1");

/** @param {Finding} warning */
export function caution({ code, message, help }) {
  return code === "recovered-image" ? `The picture was altered, but could still be read. ${sentence(message)}` : `${sentence(message)} ${sentence(help)}`;
}

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof Failure && error.code === "unsupported-image" && error.message.includes("HEIC")) return HEIC;
  return (error instanceof Failure && PLAIN[error.code]) || sentence(error instanceof Error ? error.message : String(error));
}

/** Where a failure is and what to do about it, unless `explain` has said that. @param {unknown} error */
export function advise(error) {
  if (!(error instanceof Failure) || error.code in PLAIN) return "";
  const { labels, help } = error.finding;
  return [labels[0] && `at ${labels[0].place}`, help].filter(Boolean).map(sentence).join(" ");
}

/** @param {number} bytes */
export const describeSize = (bytes) => (bytes < 1e4 ? `${bytes} ${bytes === 1 ? "byte" : "bytes"}` : bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);
