// Pictures that are only for show.

/** A browser takes four bytes for each pixel that it shows, which a phone cannot spare for a larger file. */
const MOST_BYTES = 32 << 20;

/** It stays hidden if the browser cannot show the file. @param {HTMLElement} image @param {Blob} file */
export function preview(image, file) {
  URL.revokeObjectURL(image.getAttribute("src") ?? "");
  image.removeAttribute("src");
  Object.assign(image, { hidden: true, onload: () => (image.hidden = false) });
  if (file.size <= MOST_BYTES) image.setAttribute("src", URL.createObjectURL(file));
}
