// How wide the characters of a listing are. Even a monospaced font borrows wider ones from others.

import { newContext } from "./viewer/overview.js";

/** With a stand-in for each character that is invisible or reorders text. @param {string} text */
export function printable(text) {
  // eslint-disable-next-line no-control-regex
  const pictured = text.replace(/[\0-\x08\x0b\x0c\x0e-\x1f]/g, (control) => String.fromCharCode(0x2400 + control.charCodeAt(0)));
  return pictured.replace(/[\r\n]/g, "").replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, "\ufffd");
}

export class Ruler {
  #context = newContext(1, 1);
  /** By code point, plus one, so that 0 means not yet measured. */
  #widths = new Float32Array(0x110000);

  /** @param {HTMLElement} element */
  constructor(element) {
    const { fontSize, fontFamily } = getComputedStyle(element);
    this.#context.font = `${fontSize} ${fontFamily}`;
    this.column = this.#context.measureText("0").width;
    // The selector turns the symbol before it into an emoji, which is wider.
    Object.assign(this.#widths, { 0x09: 1 + 4 * this.column, 0xfe0f: 1 + 1.5 * this.column });
    // A pair of surrogates is measured at its first half.
    this.#widths.fill(1, 0xdc00, 0xe000);
  }

  /** The most pixels that a character takes. @param {string} text @param {number} at */
  width(text, at) {
    const code = text.codePointAt(at) ?? 0;
    return (this.#widths[code] ||= 1 + this.#context.measureText(printable(String.fromCodePoint(code))).width) - 1;
  }
}
