// The layout, the IR and the drawing. Only the one that is shown is compiled.

/** @import { Marks } from "../../../src/back/drawing/html/viewer/viewer.js" */
/** @import { Options, Range, Text } from "../worker/types.js" */
/** @import { Editor } from "./editor.js" */
import { dataOf } from "../../../src/back/drawing/html/viewer/data.js";
import { byId, offerFile } from "../../../src/back/drawing/html/viewer/dom.js";
import { unpackModel } from "../../../src/back/drawing/html/viewer/model.js";
import { Viewer } from "../../../src/back/drawing/html/viewer/viewer.js";
import { Compiler, Stopped } from "../compiler.js";
import { explain } from "../wording.js";

/** More would be slow to lay out. The saved file has it all. */
const SHOWN_IR = 200_000;

/** By backend. */
const STAGES = ["html", "ir", "svg"];

export class Stages {
  #compiler = new Compiler();
  /** Null while the text is newer than the layout. @type {Viewer | null} */
  #viewer = null;
  /** @type {Range | null} */
  #next = null;
  #updates = 0;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    byId("stage-html").onkeydown = (event) => this.#viewer?.press(event);
  }

  /** Unties the layout from a text that has changed. */
  outdate() {
    this.#updates++;
    this.#viewer?.close();
    this.#viewer = null;
    this.editor.mark("lit", []);
  }

  /** @param {Text} source @param {Options} options */
  async update(source, options) {
    const backend = byId("stage-choice").querySelector("input:checked")?.getAttribute("value") ?? "html";
    for (const stage of STAGES) byId(`stage-${stage}`).hidden = stage !== backend;
    const update = ++this.#updates;
    try {
      const { file } = await this.#compiler.call("emit", source, backend, options);
      const text = new TextDecoder().decode(file);
      // A layout that is up to date keeps its zoom while another stage is shown.
      const model = backend === "html" && !this.#viewer && (await unpackModel(dataOf(new DOMParser().parseFromString(text, "text/html"))));
      if (update !== this.#updates) return;
      const url = offerFile(byId("save-stage"), `program.${backend}`, new Blob([file], { type: backend === "svg" ? "image/svg+xml" : "" }));
      if (backend === "svg") byId("drawing").setAttribute("src", url);
      if (backend === "ir") byId("stage-ir").textContent = text.length > SHOWN_IR ? `${text.slice(0, SHOWN_IR)}\n…` : text;
      if (model) {
        const span = (/** @type {number} */ step) => /** @type {Range} */ (model.walk.span(step));
        // The debugger marks its own command.
        const mark = (/** @type {Marks} */ { lit }) => this.editor.mark("lit", (this.#next ? [] : lit).map((step) => ({ range: span(step), name: "lit" })));
        this.#viewer = new Viewer(model, { mark, reveal: (step) => this.editor.reveal(span(step)[0]) });
        this.follow(this.#next);
      }
      this.#dim("");
    } catch (error) {
      if (!(error instanceof Stopped) && update === this.#updates) this.#dim(explain(error));
    }
  }

  /** Lights the cell of the text at an index. @param {number | null} index */
  point(index) {
    this.#viewer?.point(index === null || byId("stage-html").hidden ? null : this.#viewer.model.walk.stepAtIndex(index));
  }

  /** Holds the pixel of the command that the debugger is at. @param {Range | null} next */
  follow(next) {
    this.#next = next;
    this.#viewer?.pin(next && this.#viewer.model.walk.stepAtIndex(next[0]));
  }

  /** @param {string} reason Empty if the stage is up to date. */
  #dim(reason) {
    byId("stage-status").textContent = reason && `Not updated. ${reason}`;
    for (const element of [byId("save-stage"), ...STAGES.map((stage) => byId(`stage-${stage}`))]) element.inert = reason !== "";
  }
}
