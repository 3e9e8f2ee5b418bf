// Saving a file that is made only when it is asked for.

import { make, offerFile } from "../../src/back/drawing/html/viewer/dom.js";

/** One link serves them all, so each file frees the one before it. */
const link = make("a", []);

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  offerFile(link, name, new Blob([content]));
  link.click();
}
