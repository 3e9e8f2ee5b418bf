// Reading a picture.

/** @import { Bytes, Options } from "./worker/types.js" */
import { byId, inputById, make } from "../../src/back/drawing/html/viewer/dom.js";
import { Compiler, Failure, Stopped } from "./compiler.js";
import { Terminal } from "./terminal.js";
import { caution, explain, sentence } from "./wording.js";

export class Reader {
  #compiler = new Compiler();
  #terminal = new Terminal(byId("read-terminal"), this.#compiler);

  /** @param {(text: string) => void} edit Opens BF in the editor. */
  constructor(edit) {
    this.edit = edit;
    byId("read-stop").onclick = () => this.#stop();
  }

  /** @param {File} file @param {Options} options With `from`, it is run even if it seems to hold no program. */
  open(file, options = {}) {
    this.#compiler.stop();
    this.#terminal.clear();
    for (const id of ["unlock", "nothing", "read-program", "caution"]) byId(id).hidden = true;
    byId("read-result").hidden = false;
    byId("read-name").textContent = file.name;
    this.#preview(file);
    byId("read-notices").replaceChildren();
    byId("insist").hidden = "from" in options;
    byId("insist").onclick = () => this.open(file, { from: "braincopter" });
    byId("read-program").onclick = () => this.#attempt(() => this.#showProgram(file, options));
    this.#attempt(() => this.#read(file, options));
    byId("read-result").scrollIntoView({ block: "nearest" });
  }

  #stop() {
    this.#terminal.stop();
    this.#tell("Stopped.");
  }

  /** @param {File} file @param {Options} options */
  async #showProgram(file, options) {
    if (!byId("read-stop").hidden) this.#stop();
    this.edit(await (await this.#compiler.call("emit", file, "bf", options)).file.text());
  }

  /** It is only for show, and a browser knows fewer formats than the compiler. @param {File} file */
  #preview(file) {
    const image = /** @type {HTMLImageElement} */ (byId("read-picture"));
    URL.revokeObjectURL(image.src);
    Object.assign(image, { hidden: true, onload: () => (image.hidden = false), src: URL.createObjectURL(file) });
  }

  /** @param {File} file @param {Options} options */
  async #read(file, options) {
    this.#tell("Reading the picture…", { isBusy: true });
    const { warnings, note } = await this.#compiler.call("load", file, options);
    byId("read-notices").replaceChildren(...warnings.map((warning) => make("li", [caution(warning)])));
    [byId("read-program").hidden, byId("caution").hidden] = [false, note !== undefined];

    const isLocked = () => this.#compiler.call("isEncrypted", this.#terminal.output);
    // A locked note reads no input, unless it has no check and a changed pixel has become a `,`.
    const fault = note ? "" : await this.#terminal.run(file, options, (status) => this.#tell(status, { isBusy: true }), async () => !(await isLocked()));
    if (note) this.#terminal.print(note);
    if (await isLocked()) return this.#askForPassphrase(this.#terminal.output);
    const silence = note ? "The note is empty." : "The picture holds a program, but it prints nothing.";
    this.#tell(fault || (this.#terminal.isEmpty ? silence : "The picture says:"), { isBad: fault !== "" });
  }

  /** @param {string} reason */
  #findNothing(reason) {
    this.#tell("No hidden note or program could be read from this picture.", { isBad: true });
    byId("nothing").hidden = false;
    byId("nothing-reason").textContent = sentence(reason);
  }

  /** @param {Bytes} output */
  async #askForPassphrase(output) {
    const [form, field] = [byId("unlock"), inputById("read-passphrase")];
    byId("read-program").hidden = byId("caution").hidden = true;
    // A note that is encrypted to a key stays on show, for another program to open.
    await this.#compiler.call("checkNote", output);
    this.#terminal.clear();
    this.#tell("This note is locked. Type the passphrase that the sender gave you.");
    form.hidden = false;
    field.value = "";
    field.focus();
    form.onsubmit = (event) => {
      event.preventDefault();
      field.select();
      this.#attempt(async () => {
        this.#tell("Unlocking…", { isBusy: true });
        this.#terminal.print(await this.#compiler.call("decrypt", output, field.value));
        this.#compiler.stop();
        [form.hidden, field.value] = [true, ""];
        this.#tell(this.#terminal.isEmpty ? "The note is empty." : "The note says:");
        this.#terminal.screen.focus();
      });
    };
  }

  /** @param {() => Promise<void>} work */
  #attempt(work) {
    work().catch((error) => {
      if (error instanceof Failure && error.code === "damaged-note") {
        byId("unlock").hidden = true;
        this.#terminal.clear();
      }
      if (error instanceof Failure && error.code === "no-program") this.#findNothing(error.message);
      else if (!(error instanceof Stopped)) this.#tell(explain(error), { isBad: true });
    });
  }

  /** @param {string} status */
  #tell(status, { isBusy = false, isBad = false } = {}) {
    byId("read-status").textContent = status;
    byId("read-status").classList.toggle("bad", isBad);
    byId("read-stop").hidden = !isBusy;
  }
}
