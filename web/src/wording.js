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
export const sentence = (message) => `${message.charAt(0).toUpperCase()}${message.slice(1)}.`.replaceAll("`", "");

/** @param {Finding} warning */
export const caution = ({ code, message }) => `${code === "recovered-image" ? "The picture was altered, but could still be read. " : ""}${sentence(message)}`;

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof Failure && error.code === "unsupported-image" && error.message.includes("HEIC")) return HEIC;
  return (error instanceof Failure && PLAIN[error.code]) || sentence(error instanceof Error ? error.message : String(error));
}
