// A program's output and its input, and a run that joins them.

/** @import { Compiler } from "./compiler.js" */
/** @import { Bytes, Input, Options } from "./worker/types.js" */
import { byId, make } from "../../src/back/drawing/html/viewer/dom.js";
import { download } from "./download.js";
import { sentence } from "./wording.js";

/** A program that prints more is stopped. */
const MOST_BYTES = 16 << 20;
/** More would be slow to lay out. The saved file has it all. */
const SHOWN_BYTES = 64 << 10;
const SHOWN_LINES = 5000;
const NEWLINE = 10;

export class Terminal {
  #buffer = new Uint8Array(MOST_BYTES);
  #length = 0;
  /** The lines that were typed, each after so many bytes of output. @type {{at: number, element: HTMLElement}[]} */
  #echoes = [];
  /** What is on the screen, so that it is not laid out again. */
  #shown = "";
  /** While a run is under way, what recovers its last output. @type {(() => Promise<void>) | null} */
  #catchUp = null;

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
    this.why = part("why");
    part("save").onclick = () => download("output.txt", new Blob([this.output]));
    compiler.onOutput = (bytes) => this.print(bytes);
  }

  get isEmpty() {
    return this.#length === 0;
  }

  /** A copy. @returns {Bytes} */
  get output() {
    return this.#buffer.slice(0, this.#length);
  }

  clear() {
    [this.#length, this.#echoes, this.#catchUp] = [0, [], null];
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
    let [end, lines] = [0, 0];
    while (end < Math.min(length, SHOWN_BYTES) && lines < SHOWN_LINES) lines += Number(this.#buffer[end++] === NEWLINE);
    const echoes = this.#echoes.filter(({ at }) => at <= end);
    const key = `${end} ${echoes.length}`;
    if (key !== this.#shown) {
      const text = (/** @type {number} */ index) => new TextDecoder().decode(this.#buffer.subarray(echoes[index - 1]?.at ?? 0, echoes[index]?.at ?? end));
      this.screen.replaceChildren(...echoes.flatMap(({ element }, index) => [text(index), element]), text(echoes.length));
      this.screen.normalize();
    }
    this.#shown = key;
    this.why.textContent = end < length ? "Only the start is shown." : this.screen.textContent.includes("\ufffd") ? "Some of this is not text." : "";
    this.more.hidden = this.why.textContent === "";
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
        // The style sheet shows it, so that it is no part of the output when that is copied.
        const element = make("span", [], "echo");
        element.dataset.text = text ?? "";
        if (text !== null) this.#echoes.push({ at: this.#length, element });
        this.show(this.#length);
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
   * @param {Input} source @param {Options} options Those that it was loaded with.
   * @param {(status: string) => void} tell
   * @param {() => Promise<boolean>} mayAsk Otherwise a program that wants input finds the end of it.
   */
  async run(source, options, tell, mayAsk = async () => true) {
    this.clear();
    for (let input = "", isComplete = false; ; ) {
      tell("Running…");
      this.#catchUp = () => this.compiler.call("replay", source, options, input, isComplete, this.#length);
      const { status, fault } = await this.compiler.call("run", input, isComplete, this.#length);
      this.#catchUp = null;
      if (status !== "waiting") return fault && sentence(fault.replace("error: ", ""));
      const asks = await mayAsk();
      if (asks) tell("The program is waiting for you to type something.");
      const line = asks ? await this.ask() : null;
      [input, isComplete] = [input + (line ?? ""), line === null];
    }
  }

  /** Ends whatever the compiler is doing. */
  stop() {
    this.compiler.stop();
    this.form.hidden = true;
    // If that fails, what is shown stays as it is.
    this.#catchUp?.().catch(() => {});
    this.#catchUp = null;
  }
}
