// Writing a source: joins the editor, its stages and its run.

/** @import { Options, Text } from "../worker/types.js" */
/** @import { Shared } from "./link.js" */
import { byId, make } from "../../../src/back/drawing/html/viewer/dom.js";
import { ADDRESS } from "../address.js";
import { Compiler, Stopped } from "../compiler.js";
import { download } from "../download.js";
import { controlsOf, readOptions, setOptions } from "../options.js";
import { explain, sentence } from "../wording.js";
import { Editor } from "./editor.js";
import { EXAMPLES } from "./examples.js";
import { pack, unpack } from "./link.js";
import { describeProblems } from "./problems.js";
import { Runner } from "./runner.js";
import { Stages } from "./stages.js";

/** How long typing must rest before the text is compiled, in milliseconds. */
const REST = 120;

/** @param {string} id */
const menu = (id) => /** @type {HTMLSelectElement} */ (byId(id));

/** Whether an element, or the label around it, is for the chosen language. @param {Element} element */
const applies = (element) => element.closest("[data-only]")?.getAttribute("data-only")?.split(" ").includes(menu("language").value) ?? true;

/** The language, and those of its options that are set. */
const settings = () => readOptions(controlsOf(byId("settings")).filter(applies));

export class Writer {
  #checker = new Compiler();
  #exporter = new Compiler();
  #editor = new Editor(byId("editor"), {
    onChange: () => this.#changed(),
    onPoint: (index) => this.#stages.point(index),
    onRun: () => this.#runner.run(),
  });
  #stages = new Stages(this.#editor);
  #runner = new Runner(
    () => this.#current(),
    (next) => {
      this.#editor.mark("next", next ? [{ range: next, name: "next" }] : []);
      if (next) this.#editor.reveal(next[0]);
      this.#stages.follow(next);
    },
  );
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #isOpen = false;
  /** The last text that can be had again, from an example, a picture or a link. */
  #kept = "";
  /** The link that the editor was last filled from, or that was last made. */
  #link = "";

  constructor() {
    const examples = menu("example");
    examples.append(...EXAMPLES.map(({ name, language }) => make("option", [`${name} (${language})`])));
    examples.onchange = () => {
      if (examples.selectedIndex > 0) this.open(EXAMPLES[examples.selectedIndex - 1]);
      this.#nameExample();
    };
    byId("options").onchange = () => this.#changed();
    menu("language").onchange = () => {
      const example = examples.selectedIndex > 0 && EXAMPLES.find(({ language }) => language === menu("language").value);
      if (example) this.open(example);
      else this.#changed();
    };
    addEventListener("beforeunload", (event) => this.#isUnsaved && event.preventDefault());
    byId("stage-choice").onchange = () => this.#stages.update(...this.#current());
    byId("share").onclick = () => this.#attempt(() => this.#share());
    byId("export").onclick = () => this.#attempt(() => this.#export());
  }

  /** @param {string | undefined} link What follows `#write/` in the address. */
  show(link) {
    if (link && link !== this.#link) {
      this.#link = link;
      const refuse = () => this.#say("This link is damaged or cut short, so its source cannot be shown.");
      unpack(link).then((shared) => this.#setLink(this.open(shared) ? link : ""), refuse);
    } else if (!this.#isOpen) {
      this.open(EXAMPLES[0]);
    }
  }

  get #isUnsaved() {
    return this.#editor.text !== this.#kept && this.#editor.text.trim() !== "";
  }

  /** Returns whether the user let it replace what was there. @param {Shared} shared */
  open(shared, remark = "") {
    if (this.#isUnsaved && !confirm("Replace what you have written? It is not saved anywhere.")) return false;
    setOptions(controlsOf(byId("settings")), shared);
    this.#editor.text = shared.text;
    this.#kept = this.#editor.text;
    this.#changed();
    this.#say(remark);
    return true;
  }

  /** The address holds a link only while that matches the editor. @param {string} link */
  #setLink(link) {
    this.#link = link;
    if (location.hash.startsWith("#write")) history.replaceState(null, "", link ? `#write/${link}` : "#write");
  }

  /** @returns {[Text, Options]} */
  #current() {
    const options = settings();
    // A wandering path needs room to choose its way.
    if (options.layout === "wander") options.size = menu("language").value === "bf" ? "48x32" : "96x64";
    return [{ language: menu("language").value, text: this.#editor.text }, options];
  }

  #changed() {
    this.#isOpen = true;
    if (this.#link) this.#setLink("");
    this.#checker.cancel();
    this.#runner.reset();
    this.#stages.outdate();
    this.#nameExample();
    byId("problems").inert = true;
    this.#say("");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#attempt(() => this.#compile()), REST);
  }

  #nameExample() {
    const { text } = this.#editor;
    menu("example").selectedIndex = EXAMPLES.findIndex((example) => example.text === text) + 1;
  }

  async #compile() {
    const [source, options] = this.#current();
    for (const element of byId("write").querySelectorAll("[data-only]")) {
      element.toggleAttribute("hidden", !applies(element));
    }
    byId("options").hidden = !byId("options").querySelector("label:not([hidden])");
    this.#stages.update(source, options);
    const analysis = await this.#checker.call("check", source, options);
    this.#editor.wraps = !analysis.isGrid;
    this.#editor.annotate(analysis);
    byId("problems").replaceChildren(...describeProblems(analysis.findings, this.#editor));
    byId("problems").inert = false;
  }

  async #share() {
    const { text } = this.#editor;
    const packed = pack({ ...settings(), text });
    const address = packed.then((link) => new Blob([`${ADDRESS}#write/${link}`], { type: "text/plain" }));
    // WebKit allows copying only during the click, so the clipboard gets a promise. A page that is served without TLS has none.
    const copying = navigator.clipboard?.write([new ClipboardItem({ "text/plain": address })]).then(() => true, () => false);
    await address;
    this.#setLink(await packed);
    const isCopied = await copying;
    if (isCopied) this.#kept = text;
    const reach = location.protocol === "file:" ? " It opens only on this computer, unless the page is put on a web server." : "";
    this.#say(`${isCopied ? "The link is copied" : "The link is in the address bar"}, and holds the source.${reach}`);
  }

  async #export() {
    const [source, options] = this.#current();
    const { file, warnings } = await this.#exporter.call("emit", source, "braincopter", { ...options, size: "720x450" });
    download("program.png", file);
    this.#say(warnings.map(({ message }) => sentence(message)).join(" "));
  }

  /** @param {() => Promise<void>} work */
  #attempt(work) {
    work().catch((error) => error instanceof Stopped || this.#say(explain(error)));
  }

  /** @param {string} remark */
  #say(remark) {
    byId("write-remark").textContent = remark;
  }
}
