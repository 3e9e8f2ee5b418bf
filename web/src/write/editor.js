// CodeMirror, with the compiler's colours and diagnostics.

/** @import { Analysis, Range } from "../worker/types.js" */
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Compartment, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";

/**
 * @typedef {{range: Range, name: string}} Mark A stretch of the text, and its class.
 * @typedef {{onChange(): void, onPoint(index: number | null): void, onRun(): void}} Listeners
 */

/** A longer line is left uncoloured. Selecting all of it would lay out an element for each token. */
const LONGEST_COLOURED = 2000;

/** Marks that are replaced together, and follow edits until then. */
function markLayer() {
  /** @type {import("@codemirror/state").StateEffectType<Mark[]>} */
  const replace = StateEffect.define();
  const decorate = (/** @type {Mark[]} */ marks) =>
    marks.filter(({ range: [from, to] }) => from < to).map(({ range, name }) => Decoration.mark({ class: name }).range(...range));
  const field = StateField.define({
    create: () => Decoration.none,
    update(marks, { effects, changes }) {
      const effect = effects.find((effect) => effect.is(replace));
      return effect ? Decoration.set(decorate(effect.value), true) : marks.map(changes);
    },
    provide: (field) => EditorView.decorations.from(field),
  });
  return { replace, field };
}

export class Editor {
  #layers = { next: markLayer(), lit: markLayer(), tokens: markLayer() };
  #wrapping = new Compartment();

  /** @param {HTMLElement} parent @param {Listeners} listeners */
  constructor(parent, { onChange, onPoint, onRun }) {
    const run = () => (onRun(), true);
    const extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap]),
      this.#wrapping.of([]),
      Object.values(this.#layers).map(({ field }) => field),
      EditorView.contentAttributes.of({ "aria-label": "Source", tabindex: "0" }),
      // The compiler drops a byte order mark, which would shift its offsets from ours.
      EditorView.clipboardInputFilter.of((text) => text.replaceAll("\ufeff", "")),
      EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
        if (docChanged) onChange();
        else if (selectionSet) onPoint(state.selection.main.head);
      }),
      EditorView.scrollHandler.of((_, { head }, { y }) => y === "center" && this.#centre(head)),
      EditorView.domEventObservers({
        mousemove: (event, view) => onPoint(view.posAtCoords({ x: event.clientX - view.defaultCharacterWidth / 2, y: event.clientY })),
        mouseleave: () => onPoint(null),
      }),
    ];
    this.view = new EditorView({ parent, extensions });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  /** It can be undone. @param {string} text */
  set text(text) {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
    this.view.scrollDOM.scrollTo(0, 0);
  }

  /** @param {boolean} wraps */
  set wraps(wraps) {
    this.view.dispatch({ effects: this.#wrapping.reconfigure(wraps ? EditorView.lineWrapping : []) });
  }

  /** @param {"next" | "lit" | "tokens"} layer @param {Mark[]} marks */
  mark(layer, marks) {
    this.view.dispatch({ effects: this.#layers[layer].replace.of(marks) });
  }

  /** @param {Analysis} analysis */
  annotate({ findings, tokens }) {
    const diagnostics = findings.flatMap(({ severity, message, help, labels }) => {
      const [{ range: [from, to] } = { range: [0, 0] }, ...others] = labels;
      const remarks = others.map(({ range: [from, to], text }) => ({ from, to, severity: /** @type {const} */ ("hint"), message: text.replaceAll("`", "") }));
      return [{ from, to, severity, message: `${message}\n${help}`.replaceAll("`", "") }, ...remarks];
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
    const coloured = tokens.filter(({ range: [from] }) => this.view.state.doc.lineAt(from).length <= LONGEST_COLOURED);
    this.mark("tokens", coloured.map(({ kind, range }) => ({ range, name: `token-${kind.toLowerCase()}` })));
  }

  /** @param {number} index */
  reveal(index) {
    this.view.dispatch({ effects: EditorView.scrollIntoView(index, { y: "center" }) });
  }

  /** Scrolls the editor, but never the page, whose buttons would move from under a finger. @param {number} index */
  #centre(index) {
    // CodeMirror gives no coordinates while it scrolls, so they come from the document.
    const [{ scrollDOM, state }, range] = [this.view, document.createRange()];
    const [from, to] = [index, Math.min(index + 1, state.doc.length)].map((at) => this.view.domAtPos(at));
    range.setStart(from.node, from.offset);
    range.setEnd(to.node, to.offset);
    const [place, box] = [range.getBoundingClientRect(), scrollDOM.getBoundingClientRect()];
    if (place.top < box.top || place.bottom > box.bottom) scrollDOM.scrollTop += (place.top + place.bottom - box.top - box.bottom) / 2;
    if (place.left < box.left || place.right > box.right) scrollDOM.scrollLeft += (place.left + place.right - box.left - box.right) / 2;
    return true;
  }

  /** @param {Range} range */
  select([anchor, head]) {
    this.view.dispatch({ selection: { anchor, head }, scrollIntoView: true });
    this.view.focus();
  }

  /** @param {Range} range @param {string} insert */
  replace([from, to], insert) {
    this.view.dispatch({ changes: { from, to, insert } });
    this.view.focus();
  }
}
