// The list of diagnostics, with their fixes.

/** @import { Finding } from "../worker/types.js" */
/** @import { Editor } from "./editor.js" */
import { make } from "../../../src/back/drawing/html/viewer/dom.js";

/** Backquotes mark code in the compiler's messages. @param {string} text */
const rich = (text) => text.split("`").map((part, index) => (index % 2 === 1 ? make("code", [part]) : part));

/** @param {string} title @param {() => void} onclick */
const button = (title, onclick) => Object.assign(make("button", rich(title), "link"), { onclick });

/** @param {Finding[]} findings @param {Editor} editor */
export function describeProblems(findings, editor) {
  return findings.map(({ severity, code, message, help, labels, fixes }) => {
    const place = labels.slice(0, 1).map(({ range, place }) => button(place, () => editor.select(range)));
    const heading = make("p", [...place, make("b", [`${severity}[${code}] `]), ...rich(message)]);
    const offers = fixes.map(({ title, range, text }) => button(title, () => editor.replace(range, text)));
    return make("li", [heading, make("p", rich(help), "aside"), ...offers], severity);
  });
}
