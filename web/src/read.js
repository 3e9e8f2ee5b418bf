// Reading a picture, or any other file that the command line reads.

/** @import { Bytes, Options } from "./worker/types.js" */
import { byId, inputById, make, offerFile } from "../../src/back/drawing/html/viewer/dom.js";
import { Compiler, Failure, Stopped } from "./compiler.js";
import { extensionOf, stemOf } from "./formats.js";
import { controlsOf, readOptions, setOptions } from "./options.js";
import { preview } from "./preview.js";
import { Terminal } from "./terminal.js";
import { advise, caution, describeSize, explain, sentence } from "./wording.js";

/** The parts of the result that only some files have. */
const PARTS = ["unlock", "read-drawing", "caution", "converted", "changed", "save-file", "save-drawing", "save-note", "reply", "read-again", "read-output", "read-program"];

/** By its format, the part that says why a picture may have lost its note. `bin` stands for the rarer formats too. @type {Record<string, string>} */
const CAUSES = { jpg: "converted", heic: "converted", png: "changed", gif: "changed", webp: "changed", bin: "changed" };

/** @param {string[]} ids */
const showOnly = (...ids) => PARTS.forEach((id) => (byId(id).hidden = !ids.includes(id)));

export class Reader {
  #compiler = new Compiler();
  #terminal = new Terminal(byId("read-terminal"), this.#compiler);
  #controls = controlsOf(byId("read-options"));
  #file = new File([], "");
  /** How many readings have been started. */
  #starts = 0;

  /** @param {(text: string, options: Options) => void} edit Opens BF in the editor. */
  constructor(edit) {
    this.edit = edit;
    byId("read-stop").onclick = () => this.#stop();
    byId("read-again").onclick = byId("read-options").onchange = () => this.#start();
    byId("read-program").onclick = () => this.#attempt(() => this.#showProgram());
    byId("read-output").onclick = () => this.#attempt(() => this.#showOutput());
    byId("save-file").onclick = byId("save-note").onclick = () => this.#terminal.save("note");
  }

  /** @param {File} file */
  open(file) {
    this.#file = file;
    setOptions(this.#controls, {});
    byId("read-options").removeAttribute("open");
    byId("read-result").hidden = false;
    byId("read-name").textContent = file.name;
    preview(byId("read-picture"), file);
    this.#start();
    byId("read-result").scrollIntoView({ block: "nearest" });
  }

  /** @returns {[File, Options]} */
  get #source() {
    return [this.#file, readOptions(this.#controls)];
  }

  #start() {
    this.#starts++;
    this.#compiler.stop();
    this.#terminal.clear();
    showOnly();
    this.#offerOptions(() => true);
    for (const id of ["read-notices", "nothing-reason"]) byId(id).replaceChildren();
    byId("read-terminal").hidden = false;
    this.#attempt(() => this.#read());
  }

  /** @param {(language: string) => boolean} applies Whether a language's options are shown, besides those that are set. */
  #offerOptions(applies) {
    const [, given] = this.#source;
    for (const { name, parentElement: label } of this.#controls) {
      if (label?.dataset.only) label.hidden = !(name in given) && !applies(label.dataset.only);
    }
  }

  /** Opens the options if the advice on show names one. */
  #pointToOptions() {
    if (`${byId("read-notices").textContent}${byId("read-advice").textContent}`.includes("option “")) byId("read-options").setAttribute("open", "");
  }

  #stop() {
    this.#terminal.stop();
    this.#tell("Stopped.");
    byId("read-again").hidden = false;
  }

  async #showProgram() {
    if (!byId("read-stop").hidden) this.#stop();
    const [file, options] = this.#source;
    const { file: program } = await this.#compiler.call("emit", file, "bf", options);
    // The BF has no input after a `!`, so only the machine's options still apply.
    this.edit(new TextDecoder().decode(program), { "cell-bits": options["cell-bits"], eof: options.eof });
  }

  async #showOutput() {
    byId("read-output").hidden = true;
    await this.#terminal.run(...this.#source, () => {});
    this.#terminal.screen.focus();
  }

  async #read() {
    this.#tell("Reading…", { isBusy: true });
    const { kind, language, warnings, file } = await this.#compiler.call("load", ...this.#source);
    byId("read-notices").replaceChildren(...warnings.map((warning) => make("li", [caution(warning)])));
    // Whatever runs as BF has its machine's options.
    this.#offerOptions((it) => it === language || (it === "bf" && kind === "program"));
    this.#pointToOptions();
    if (file) return this.#showDrawing(new Blob([file], { type: "image/png" }), language);

    const isPicture = language.startsWith("brain");
    if (kind === "program") showOnly("read-program", isPicture ? "caution" : "");
    // What a note holds is not shown before it is known to be a text.
    byId("read-terminal").hidden = kind === "note";
    const isLocked = () => this.#compiler.call("isEncrypted", this.#terminal.output);
    // A locked note reads no input, unless it has no check and a changed pixel has become a `,`.
    const fault = await this.#terminal.run(...this.#source, (status) => this.#tell(status, { isBusy: true }), async () => !(await isLocked()));
    if (await isLocked()) return this.#askForPassphrase(this.#terminal.output);
    if (kind === "note") return this.#showNote("read-program");
    byId("read-again").hidden = false;
    const subject = isPicture ? "The picture" : "The file";
    this.#tell(fault || (this.#terminal.isEmpty ? `${subject} holds a program, but it prints nothing.` : `${subject} says:`), { isBad: fault !== "" });
  }

  /** @param {Blob} drawing @param {string} language */
  #showDrawing(drawing, language) {
    const name = `${stemOf(this.#file)}-drawn.png`;
    byId("read-drawing").setAttribute("src", offerFile(byId("save-drawing"), name, drawing));
    showOnly("read-drawing", "save-drawing", "read-output");
    this.#tell(`This is read as ${language}:`);
  }

  /** Shows the note that the terminal holds, or offers it as a file. @param {string[]} parts */
  #showNote(...parts) {
    const { output } = this.#terminal;
    const isText = extensionOf(output) === "txt";
    byId("read-terminal").hidden = !isText;
    showOnly(...parts, "reply", output.length === 0 ? "" : isText ? "save-note" : "save-file");
    this.#tell(output.length === 0 ? "The note is empty." : isText ? "The note says:" : `The note is a file of ${describeSize(output.length)}.`);
  }

  /** @param {Bytes} output */
  async #askForPassphrase(output) {
    const [form, field] = [byId("unlock"), inputById("read-passphrase")];
    // A note that is encrypted to a key stays on show, for another program to open.
    showOnly();
    byId("read-terminal").hidden = false;
    await this.#compiler.call("checkNote", output);
    this.#terminal.clear();
    this.#tell("This note is locked. Type the passphrase that the sender gave you.");
    showOnly("unlock");
    field.value = "";
    field.focus();
    form.onsubmit = (event) => {
      event.preventDefault();
      field.select();
      this.#attempt(async () => {
        this.#tell("Unlocking…", { isBusy: true });
        this.#terminal.print(await this.#compiler.call("decrypt", output, field.value));
        this.#compiler.stop();
        field.value = "";
        this.#showNote();
        (byId("read-terminal").hidden ? byId("save-file") : this.#terminal.screen).focus();
      });
    };
  }

  /** @param {() => Promise<void>} work */
  #attempt(work) {
    work().catch((error) => void (error instanceof Stopped || this.#fail(error)));
  }

  /** @param {unknown} error */
  async #fail(error) {
    const [starts, code] = [this.#starts, error instanceof Failure && error.code];
    if (code === "damaged-note") {
      showOnly();
      this.#terminal.clear();
    }
    const format = code && extensionOf(new Uint8Array(await this.#file.slice(0, 16).arrayBuffer()));
    if (starts !== this.#starts) return;
    if (code === "no-program" || format === "heic") {
      this.#tell("No hidden note, program or maze could be read from this file.", { isBad: true });
      showOnly(CAUSES[format || "bin"]);
      byId("nothing-reason").textContent = `${sentence(/** @type {Failure} */ (error).message)} ${advise(error)}`;
    } else {
      this.#tell(explain(error), { isBad: true, advice: advise(error) });
      this.#pointToOptions();
    }
  }

  /** @param {string} status */
  #tell(status, { isBusy = false, isBad = false, advice = "" } = {}) {
    byId("read-status").textContent = status;
    byId("read-status").classList.toggle("bad", isBad);
    byId("read-advice").textContent = advice;
    byId("read-stop").hidden = !isBusy;
  }
}
