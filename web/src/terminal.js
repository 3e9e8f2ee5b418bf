// A program's output and its input, and a run that joins them.

/** @import { Compiler } from "./compiler.js" */
/** @import { Bytes } from "./worker/types.js" */
import { byId, offerFile } from "../../src/back/html/viewer/dom.js";
import { sentence } from "./wording.js";

/** A program that prints more is stopped. */
const MOST_BYTES = 16 << 20;
/** More would be slow to lay out. The saved file has it all. */
const SHOWN_BYTES = 64 << 10;

export class Terminal {
  #buffer = new Uint8Array(MOST_BYTES);
  #length = 0;

  /** @param {HTMLElement} element @param {Compiler} compiler Its output comes here. */
  constructor(element, compiler) {
    element.append(/** @type {HTMLTemplateElement} */ (byId("terminal")).content.cloneNode(true));
    const part = (/** @type {string} */ name) => /** @type {HTMLElement} */ (element.querySelector(`.${name}`));
    this.compiler = compiler;
    this.screen = part("screen");
    this.form = part("prompt");
    this.line = /** @type {HTMLInputElement} */ (part("line"));
    this.end = part("end");
    this.more = part("more");
    const save = part("save");
    save.onclick = () => void offerFile(save, "output.txt", new Blob([this.output]));
    compiler.onOutput = (bytes) => this.print(bytes);
  }

  /** @returns {Bytes} */
  get output() {
    return this.#buffer.slice(0, this.#length);
  }

  clear() {
    this.#length = 0;
    this.form.hidden = true;
    this.show(0);
  }

  /** @param {Uint8Array} bytes */
  print(bytes) {
    const kept = bytes.subarray(0, MOST_BYTES - this.#length);
    this.#buffer.set(kept, this.#length);
    this.#length += kept.length;
    if (kept.length > 0) this.show(this.#length);
    if (kept.length < bytes.length) this.compiler.stop(new Error(`the program was stopped after printing ${MOST_BYTES >> 20} MiB`));
  }

  /** Shows the start of the output, as far as a step has printed it. @param {number} length */
  show(length) {
    const text = new TextDecoder().decode(this.#buffer.subarray(0, Math.min(length, SHOWN_BYTES)));
    if (text !== this.screen.textContent) this.screen.textContent = text;
    this.more.hidden = length <= SHOWN_BYTES && !text.includes("\ufffd");
  }

  /** A line with its newline, or null if the input is to end. @returns {Promise<string | null>} */
  ask() {
    this.form.hidden = false;
    this.screen.scrollTop = this.screen.scrollHeight;
    this.line.focus();
    return new Promise((resolve) => {
      const answer = (/** @type {string | null} */ text) => {
        this.form.hidden = true;
        this.line.value = "";
        this.screen.focus();
        resolve(text);
        return false;
      };
      this.form.onsubmit = () => answer(`${this.line.value}\n`);
      this.end.onclick = () => answer(null);
    });
  }

  /**
   * Runs the program that the compiler has loaded, and returns its fault in words, if it has one.
   * @param {(status: string) => void} tell
   */
  async run(tell) {
    this.clear();
    for (let input = "", isComplete = false; ; ) {
      tell("Running…");
      const { status, fault } = await this.compiler.call("run", input, isComplete, this.#length);
      if (status !== "waiting") return fault && sentence(fault.replace("error: ", ""));
      tell("The program is waiting for you to type something.");
      const line = await this.ask();
      [input, isComplete] = [input + (line ?? ""), line === null];
    }
  }
}
