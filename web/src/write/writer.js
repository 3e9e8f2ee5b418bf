// Writing a source: joins the editor, its stages and its run.

/** @import { Options, Text } from "../worker/types.js" */
/** @import { Shared } from "./link.js" */
import { byId, make } from "../../../src/back/drawing/html/viewer/dom.js";
import { Compiler, Stopped } from "../compiler.js";
import { download } from "../download.js";
import { explain, sentence } from "../wording.js";
import { Editor } from "./editor.js";
import { EXAMPLES } from "./examples.js";
import { pack, unpack } from "./link.js";
import { describeProblems } from "./problems.js";
import { Runner } from "./runner.js";
import { Stages } from "./stages.js";

/** How long typing must rest before the text is compiled, in milliseconds. */
const REST = 120;

/** The ids of the menus whose choices a link keeps. */
const SETTINGS = ["language", "layout", "cell-bits", "eof"];

/** @param {string} id */
const menu = (id) => /** @type {HTMLSelectElement} */ (byId(id));

/** The controls of the languages' own options, which the build makes from the registry. */
const declared = () => [.../** @type {NodeListOf<HTMLInputElement>} */ (byId("options").querySelectorAll("[name]"))];

/** Whether an element, or the label around it, is for the chosen language. @param {Element} element */
const applies = (element) => element.closest("[data-only]")?.getAttribute("data-only")?.split(" ").includes(menu("language").value) ?? false;

/** Those that are set for the chosen language. */
function languageOptions() {
  const own = declared().filter(applies);
  const given = own.filter(({ type, checked, value }) => (type === "checkbox" ? checked : value));
  return Object.fromEntries(given.map(({ name, value }) => [name, value]));
}

/** @param {string[]} ids */
const choices = (ids) => Object.fromEntries(ids.map((id) => [id, menu(id).value]));

const settings = () => ({ ...languageOptions(), ...choices(SETTINGS) });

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
    examples.onchange = () => examples.selectedIndex > 0 && this.open(EXAMPLES[examples.selectedIndex - 1]);
    byId("options").onchange = () => this.#changed();
    menu("language").onchange = () => {
      const example = examples.selectedIndex > 0 && EXAMPLES.find(({ language }) => language === menu("language").value);
      if (example) this.open(example);
      else this.#changed();
    };
    addEventListener("beforeunload", (event) => this.#editor.text !== this.#kept && event.preventDefault());
    byId("stage-choice").onchange = () => this.#stages.update(...this.#current());
    byId("share").onclick = () => this.#attempt(() => this.#share());
    byId("export").onclick = () => this.#attempt(() => this.#export());
  }

  /** @param {string | undefined} link What follows `#write/` in the address. */
  show(link) {
    if (link && link !== this.#link) {
      this.#link = link;
      const refuse = () => this.#say("This link is damaged or cut short, so its source cannot be shown.");
      const open = (/** @type {Shared} */ shared) => {
        this.open(shared);
        this.#setLink(link);
      };
      unpack(link).then(open, refuse);
    } else if (!this.#isOpen) {
      this.open(EXAMPLES[0]);
    }
  }

  /** @param {Shared} shared */
  open(shared, remark = "") {
    for (const id of SETTINGS) menu(id).selectedIndex = Math.max([...menu(id).options].findIndex(({ value }) => value === shared[id]), 0);
    for (const control of declared()) {
      Object.assign(control, control.type === "checkbox" ? { checked: !!shared[control.name] } : { value: shared[control.name] ?? "" });
    }
    this.#editor.text = shared.text;
    this.#kept = this.#editor.text;
    this.#changed();
    this.#say(remark);
  }

  /** The address holds a link only while that matches the editor. @param {string} link */
  #setLink(link) {
    this.#link = link;
    if (location.hash.startsWith("#write")) history.replaceState(null, "", link ? `#write/${link}` : "#write");
  }

  /** @returns {[Text, Options]} */
  #current() {
    const options = { ...languageOptions(), ...choices(SETTINGS.filter((id) => applies(menu(id)))) };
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
    const { text } = this.#editor;
    menu("example").selectedIndex = EXAMPLES.findIndex((example) => example.text === text) + 1;
    byId("problems").inert = true;
    this.#say("");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#attempt(() => this.#compile()), REST);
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
    this.#setLink(await pack({ ...settings(), text }));
    this.#kept = text;
    // A page that is served without TLS has no clipboard.
    const isCopied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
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
