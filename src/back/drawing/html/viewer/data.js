// What data.rs tells the viewer.

/**
 * @typedef {{count: number, largest: number, bytes: string}} Packed A list of numbers.
 * @typedef {Uint8Array | Uint32Array} Numbers
 * @typedef {number[]} Colour Red, green and blue.
 * @typedef {number[]} Point Across and down.
 *
 * @typedef {object} Look
 * @property {string} kind
 * @property {string} glyph
 * @property {"nothing" | "glyph" | "diamond"} figure
 * @property {"square" | "triangle-up" | "triangle-down"} shape
 * @property {Colour | null} fill
 * @property {Point[]} line
 * @property {boolean} marked
 * @property {number | null} number
 *
 * @typedef {object} Data
 * @property {string} language
 * @property {string | null} caption
 * @property {[string, string][]} glossary
 * @property {number} width
 * @property {number} height
 * @property {number | null} commands
 * @property {Look[]} looks
 * @property {Packed} cells
 * @property {string | null} listing
 * @property {boolean} isFromImage
 * @property {boolean} wraps
 * @property {{isPath: boolean, cells: Packed, starts: Packed, lengths: Packed}} walk
 * @property {string | null} png
 * @property {{deltas: number[][], pixels: Packed} | null} changes
 */

/** @param {Document} page One that the `html` backend wrote. */
export const dataOf = (page) => /** @type {Data} */ (JSON.parse(page.getElementById("data")?.textContent ?? ""));
