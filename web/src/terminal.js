// A program's output and its input, and a run that joins them.

/** @import { Compiler } from "./compiler.js" */
/** @import { Bytes, Options, Text, Typed } from "./worker/types.js" */
import { byId, make } from "../../src/back/drawing/html/viewer/dom.js";
import { download } from "./download.js";
import { extensionOf } from "./formats.js";
import { sentence } from "./wording.js";

/** A program that prints more is stopped. */
const MOST_BYTES = 16 << 20;
/** More would be slow to lay out. The saved file has it all. */
const SHOWN_BYTES = 64 << 10;
const SHOWN_LINES = 5000;
const NEWLINE = 10;

export class Terminal {
  /** All that has been typed for this run. @type {Typed} */
  typed = { text: "", isComplete: false };
  /** Whether `run` has come to the program's end or to a wait for input. Null if it has not begun. @type {boolean | null} */
  #isAtRest = null;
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
    part("save").onclick = () => this.save("output");
    compiler.onOutput = (bytes) => this.print(bytes);
  }

  get isEmpty() {
    return this.#length === 0;
  }

  /** How much a debugger must print to catch up with `run`, or null if there was no run. One that came to rest is followed all the way. */
  get reach() {
    return this.#isAtRest === null ? null : this.#isAtRest ? Infinity : this.#length;
  }

  /** A copy. @returns {Bytes} */
  get output() {
    return this.#buffer.slice(0, this.#length);
  }

  /** @param {string} stem */
  save(stem) {
    const { output } = this;
    download(`${stem}.${extensionOf(output)}`, output);
  }

  clear() {
    [this.#echoes, this.typed, this.line.value] = [[], { text: "", isComplete: false }, ""];
    this.rewind();
  }

  /** Forgets the output but keeps the input, for the same run to be done again. */
  rewind() {
    [this.#length, this.#catchUp, this.#isAtRest] = [0, null, null];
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

  /** A line with its newline, or what was typed before the input was ended. @returns {Promise<Typed>} */
  ask() {
    this.form.hidden = false;
    this.screen.scrollTop = this.screen.scrollHeight;
    this.line.focus();
    this.form.scrollIntoView({ block: "nearest" });
    return new Promise((resolve) => {
      const answer = (/** @type {boolean} */ isComplete) => {
        const text = this.line.value + (isComplete ? "" : "\n");
        this.typed = { text: this.typed.text + text, isComplete };
        this.form.hidden = true;
        this.line.value = "";
        // The style sheet shows it, so that it is no part of the output when that is copied.
        const element = make("span", [], "echo");
        element.dataset.text = text;
        if (text !== "") this.#echoes.push({ at: this.#length, element });
        this.show(this.#length);
        this.screen.focus();
        resolve({ text, isComplete });
        return false;
      };
      this.form.onsubmit = () => answer(false);
      this.end.onclick = () => answer(true);
    });
  }

  /**
   * Runs the program that the compiler has loaded, and returns its fault in words, if it has one.
   * @param {Text | File} source @param {Options} options Those that it was loaded with.
   * @param {(status: string) => void} tell
   * @param {() => Promise<boolean>} mayAsk Otherwise a program that wants input finds the end of it.
   */
  async run(source, options, tell, mayAsk = async () => true) {
    this.clear();
    for (;;) {
      tell("Running…");
      this.#isAtRest = false;
      this.#catchUp = () => this.compiler.call("replay", source, options, this.typed, this.#length);
      const { status, fault } = await this.compiler.call("run", this.typed, this.#length);
      [this.#catchUp, this.#isAtRest] = [null, true];
      if (status !== "waiting") return fault && sentence(fault.replace("error: ", ""));
      const asks = await mayAsk();
      if (asks) tell("The program is waiting for you to type something.");
      if (asks) await this.ask();
      else this.typed.isComplete = true;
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
