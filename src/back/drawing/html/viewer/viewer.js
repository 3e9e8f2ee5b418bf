// Joins the parts of viewer.html to each other, and to a pane that shows the source.

/** @import { Point } from "./data.js" */
/** @import { Model } from "./model.js" */
/** @import { View } from "./stage.js" */
import { describeCell, describeLegend, describeSubject, describeTerms } from "./captions.js";
import { byId, inputById, make } from "./dom.js";
import { watchGestures } from "./gestures.js";
import { Slider } from "./slider.js";
import { Stage } from "./stage.js";

/**
 * @typedef {{cell: number, step: number | null}} Spot A cell and its step, which is null off the walk.
 *
 * @typedef {object} Marks
 * @property {number[]} lit The linked steps on the lit cell. A path may cross itself.
 * @property {number | null} passed The last linked step, if the lit one is a turn or a NOP.
 * @property {number} reached How far the walk has come, or -1.
 *
 * @typedef {{mark(marks: Marks): void, reveal(step: number): void}} SourcePane
 */

/** @type {Record<string, Point>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Ctrl with Alt is how some keyboards type a bracket. @param {KeyboardEvent} event */
export const isShortcut = ({ key, metaKey, ctrlKey, altKey }) => metaKey || (ctrlKey && !altKey) || (altKey && key in ARROWS);

/** A page has one at a time. To show another model, close this one and make a new one. */
export class Viewer {
  /** What was clicked or stepped to. It stays in view, and is lit whenever nothing is pointed at. @type {Spot | null} */
  held = null;
  /** While a debugger decides what is held, the user's pointer lights nothing else. */
  #isPinned = false;
  #closing = new AbortController();
  #views = [...byId("views").querySelectorAll("input")];

  /** @param {Model} model @param {SourcePane} pane */
  constructor(model, pane) {
    const [{ walk, picture, changes }, { signal }] = [model, this.#closing];
    this.model = model;
    this.pane = pane;
    byId("views").hidden = !picture;
    byId("changes-view").hidden = !changes;
    // The picture of a drawing shows nothing of what was found in it.
    if (picture && !walk.isPath) this.#views.forEach((input) => (input.checked = input.value === "cells"));
    byId("path-switch").hidden = !walk.isPath;
    byId("walk").hidden = walk.length === 0;
    byId("subject").textContent = describeSubject(model);
    byId("terms").replaceChildren(...describeTerms(model));
    this.stage = new Stage(byId("stage"), model, () => this.#caption(), signal);
    this.slider = new Slider(walk, (step) => this.#hold(this.#atStep(step), true), signal);
    const point = (/** @type {number | null} */ cell) => this.#show(this.#atCell(cell) ?? this.held, { scrolls: !this.held });
    watchGestures(this.stage, { point, choose: (cell) => this.#take(this.#atCell(cell), false) }, signal);
    this.#watchButtons(signal);
    this.#show(null);
    this.#look();
  }

  close() {
    this.#closing.abort();
  }

  /** Lights a step that is pointed at in the source, or with null, what is held. @param {number | null} step */
  point(step) {
    if (step === null) this.#show(this.held);
    else this.#show(this.#atStep(step), { pans: !this.held, cells: this.model.walk.cellsSharing(step) });
  }

  /** @param {number | null} step Null changes nothing. */
  hold(step) {
    this.#take(this.#atStep(step), true);
  }

  /** Holds a step until the next call, or with null, lets go. @param {number | null} step */
  pin(step) {
    this.#isPinned = false;
    if (step === null) this.release();
    else this.hold(step);
    this.#isPinned = step !== null;
  }

  release() {
    if (this.#isPinned) return;
    this.slider.pause();
    this.held = null;
    this.#reach(-1);
    this.#show(null);
  }

  /** Holds the next linked step. @param {number} direction 1 or -1 */
  skip(direction) {
    this.hold(this.model.walk.nextLinked(this.held ? this.slider.step : -1, direction));
  }

  closeUp() {
    this.stage.camera.closeUp(this.#focus());
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const action = isShortcut(event) || event.defaultPrevented ? null : this.#actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** @param {number | null} step @returns {Spot | null} */
  #atStep(step) {
    return step === null ? null : { cell: this.model.walk.cells[step], step };
  }

  /** @param {number | null} cell @returns {Spot | null} */
  #atCell(cell) {
    return cell === null ? null : { cell, step: this.model.walk.stepOnCell(cell) };
  }

  /** The cell to zoom to: the held one, or else the first that shows something. */
  #focus() {
    const { walk, grid } = this.model;
    const first = this.#atStep(walk.nextLinked(-1, 1))?.cell;
    return this.held?.cell ?? first ?? (walk.isPath ? 0 : grid.nearest(grid.width >> 1, grid.height >> 1));
  }

  /** Lights a spot in both panes, and with it any other `cells`. @param {Spot | null} spot */
  #show(spot, { pans = false, scrolls = false, cells = spot ? [spot.cell] : [] } = {}) {
    if (this.#isPinned) return;
    const { walk } = this.model;
    const step = spot?.step ?? null;
    const inSource = step === null || walk.isLinked(step) ? step : walk.nextLinked(step, -1);
    if (spot && pans) this.stage.camera.reveal(spot.cell);
    if (inSource !== null && scrolls) this.pane.reveal(inSource);
    this.stage.light(cells);
    const lit = spot ? walk.linkedStepsOnCell(spot.cell) : [];
    this.pane.mark({ lit, passed: inSource === step ? null : inSource, reached: walk.isPath ? this.stage.reached : -1 });
    const hint = make("span", [`Point at or tap the picture${walk.text ? " or the source" : ""}. Scroll or pinch to zoom, and drag to pan.`], "aside");
    byId("readout").replaceChildren(...(spot ? describeCell(this.model, spot) : [hint]));
  }

  /** @param {number} step */
  #reach(step) {
    this.slider.show(Math.max(step, 0));
    this.stage.reached = step;
    this.stage.redraw();
  }

  /** @param {Spot | null} spot @param {boolean} pans */
  #hold(spot, pans) {
    if (spot === null || this.#isPinned) return;
    this.held = spot;
    if (spot.step !== null) this.#reach(spot.step);
    this.#show(spot, { pans, scrolls: true });
  }

  /** Holds a spot that the user chose, which ends any playing. @param {Spot | null} spot @param {boolean} pans */
  #take(spot, pans) {
    this.slider.pause();
    this.#hold(spot, pans);
  }

  /** @param {AbortSignal} signal */
  #watchButtons(signal) {
    const actions = {
      "zoom-in": () => this.#zoom(2),
      "zoom-out": () => this.#zoom(1 / 2),
      fit: () => this.stage.camera.fit(),
      "close-up": () => this.closeUp(),
      previous: () => this.skip(-1),
      next: () => this.skip(1),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action, { signal });
    byId("tools").addEventListener("change", () => this.#look(), { signal });
    // A control that kept the focus after a click would take Space and the arrows for itself. A label
    // focuses its input only once this event is over.
    const yieldFocus = (/** @type {MouseEvent} */ { detail, target }) => {
      const isButton = detail > 0 && target instanceof Element && target.closest("button, label, summary");
      if (isButton) setTimeout(() => this.stage.element.focus({ preventScroll: true }));
    };
    for (const id of ["tools", "key", "walk"]) byId(id).addEventListener("click", yieldFocus, { signal });
  }

  #look() {
    const chosen = this.model.picture && this.#views.find((input) => input.checked)?.value;
    this.stage.view = /** @type {View} */ (chosen ?? "cells");
    byId("key").hidden = this.stage.view === "picture" && !this.model.walk.isPath;
    this.stage.showsPath = inputById("show-path").checked;
    this.stage.redraw();
  }

  #caption() {
    const { scale } = this.stage.camera;
    byId("scale").textContent = scale < 10 ? `${Math.round(100 * scale) || "<1"}%` : `${Math.round(scale)}×`;
    byId("legend").replaceChildren(...describeLegend(this.stage));
  }

  /** @param {number} factor */
  #zoom(factor) {
    const { camera } = this.stage;
    const [x, y] = camera.toScreen(this.model.grid.centre(this.#focus()));
    const isOnScreen = x >= 0 && x <= camera.width && y >= 0 && y <= camera.height;
    camera.zoom(factor, isOnScreen ? [x, y] : undefined);
  }

  /** @param {Point} arrow @param {boolean} pans */
  #move([right, down], pans) {
    const { grid } = this.model;
    if (pans) return this.stage.camera.pan(-120 * right, -120 * down);
    const [x, y] = this.held ? grid.position(this.held.cell) : [-right, -down];
    this.#take(this.#atCell(grid.nearest(x + right, y + down)), true);
  }

  /** Arrows, Enter and Space are left to a control that has the focus and uses them itself. @param {KeyboardEvent} event */
  #actionOf({ key, target, shiftKey }) {
    const isOn = (/** @type {string} */ selector) => target instanceof Element && target.matches(selector);
    if (key in ARROWS) return isOn("input, #help") ? null : () => this.#move(ARROWS[key], shiftKey);
    if ((key === "Enter" || key === " ") && isOn("a, button, summary, [type=checkbox]")) return null;
    if (key === "Escape") return byId("help").matches(":popover-open") ? null : () => this.release();
    /** @type {Record<string, string>} */
    const ids = {
      "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", 0: "fit", Enter: "close-up", "[": "previous", "]": "next",
      " ": "play", "?": "open-help", p: "show-path", P: "show-path",
    };
    const control = key in ids ? byId(ids[key]) : this.#views[Number(key) - 1];
    return control && !control.closest("[hidden]") ? () => control.click() : null;
  }
}
