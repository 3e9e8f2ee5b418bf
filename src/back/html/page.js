// Joins the parts. A spot is a cell together with its step, which is null off the walk.

const $ = (id) => document.getElementById(id);
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

class Explorer {
  /** What was clicked or stepped to. It is lit whenever nothing is pointed at. */
  #chosen = null;

  constructor(model, backdrops) {
    Object.assign(this, model, { model });
    this.stage = new Stage($("stage"), model, backdrops, () => this.#caption());
    this.listing = new Listing($("listing"), this.walk);
    const controls = { input: $("slider"), button: $("play"), label: $("progress") };
    this.slider = new Slider(controls, this.walk, (step) => this.#choose(this.#atStep(step), { pans: true }));
    this.#watchPointers();
    this.#watchButtons();
    addEventListener("keydown", (event) => this.#press(event));
    this.#show(null);
    this.#look();
  }

  #atStep(step) {
    return step === null ? null : { cell: this.walk.cells[step], step };
  }

  #atCell(cell) {
    return cell === null ? null : { cell, step: this.walk.stepOnCell(cell) };
  }

  /** Lights a spot in both panes, and with it any other `cells`. */
  #show(spot, { pans = false, scrolls = false, cells = spot ? [spot.cell] : [] } = {}) {
    const step = spot?.step ?? null;
    if (spot && pans) this.stage.camera.reveal(spot.cell);
    if (step !== null && scrolls && this.walk.isLinked(step)) this.listing.reveal(step);
    this.stage.light(cells);
    this.listing.mark(step, this.stage.reached);
    const hint = make("span", [`Point at the picture${this.walk.text ? " or the source" : ""}. Scroll to zoom, and drag to pan.`], "aside");
    $("readout").replaceChildren(...(spot ? describeCell(this.model, this.listing, spot) : [hint]));
  }

  #choose(spot, { pans = false } = {}) {
    if (spot === null) return;
    this.#chosen = spot;
    if (spot.step !== null) {
      this.slider.show(spot.step);
      this.stage.reached = spot.step;
      this.stage.redraw();
    }
    this.#show(spot, { pans, scrolls: true });
  }

  #take(spot, how) {
    this.slider.pause();
    this.#choose(spot, how);
  }

  #watchPointers() {
    watchGestures(this.stage, {
      point: (cell) => this.#show(this.#atCell(cell) ?? this.#chosen, { scrolls: cell !== null }),
      choose: (cell) => this.#take(this.#atCell(cell)),
    });
    const { listing } = this;
    listing.element.addEventListener("pointermove", (event) => {
      const step = listing.pick(event);
      if (step === null) this.#show(this.#chosen);
      else this.#show(this.#atStep(step), { pans: true, cells: this.walk.cellsSharing(step) });
    });
    listing.element.addEventListener("pointerleave", () => this.#show(this.#chosen));
    listing.element.addEventListener("click", (event) => this.#take(this.#atStep(listing.pick(event)), { pans: true }));
    listing.element.addEventListener("dblclick", (event) => listing.pick(event) !== null && this.#closeUp());
  }

  #watchButtons() {
    $("zoom-in").onclick = () => this.#zoom(2);
    $("zoom-out").onclick = () => this.#zoom(1 / 2);
    $("fit").onclick = () => this.stage.camera.fit();
    $("close-up").onclick = () => this.#closeUp();
    $("previous").onclick = () => this.#skip(-1);
    $("next").onclick = () => this.#skip(1);
    $("views").onchange = $("show-path").onchange = () => this.#look();
  }

  #look() {
    this.stage.view = this.hiding ? $("views").querySelector(":checked").value : "cells";
    this.stage.showsPath = $("show-path").checked;
    this.stage.redraw();
  }

  #caption() {
    const { scale } = this.stage.camera;
    $("scale").textContent = scale < 10 ? `${Math.round(100 * scale) || "<1"}%` : `${Math.round(scale)}×`;
    $("legend").replaceChildren(...describeLegend(this.stage));
  }

  #zoom(factor) {
    const { camera } = this.stage;
    const [x, y] = this.#chosen ? camera.toScreen(this.grid.centre(this.#chosen.cell)) : [-1, -1];
    const isOnScreen = x >= 0 && x <= camera.width && y >= 0 && y <= camera.height;
    camera.zoom(factor, isOnScreen ? [x, y] : undefined);
  }

  #closeUp() {
    this.stage.camera.closeUp(this.#chosen?.cell ?? 0);
  }

  #skip(direction) {
    const step = this.walk.nextLinked(this.#chosen ? this.slider.step : -1, direction);
    this.#take(this.#atStep(step), { pans: true });
  }

  #arrowOnStage([right, down], pans) {
    if (pans) return this.stage.camera.pan(-120 * right, -120 * down);
    const [x, y] = this.#chosen ? this.grid.position(this.#chosen.cell) : [-right, -down];
    this.#take(this.#atCell(this.grid.nearest(x + right, y + down)), { pans: true });
  }

  #arrowInListing(arrow) {
    const step = this.#chosen?.step ?? null;
    if (step === null || !this.walk.isLinked(step)) return this.#skip(this.#chosen && arrow.includes(-1) ? -1 : 1);
    this.#take(this.#atStep(this.listing.neighbour(step, arrow)), { pans: true });
  }

  #press(event) {
    const { key, target } = event;
    // Ctrl with Alt is how some keyboards type a bracket.
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey) || (event.altKey && key in ARROWS);
    const action = isShortcut ? null : this.#actionOf(key, target, event.shiftKey);
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** Arrows, Enter and Space are left to a control that has the focus and uses them itself. */
  #actionOf(key, target, withShift) {
    if (key in ARROWS) {
      if (target === this.listing.element && !withShift) return () => this.#arrowInListing(ARROWS[key]);
      return target.matches("input") ? null : () => this.#arrowOnStage(ARROWS[key], withShift);
    }
    if ((key === "Enter" || key === " ") && target.matches("button, [type=checkbox]")) return null;
    const view = (index) => $("views").elements[index];
    const controls = {
      "+": $("zoom-in"), "=": $("zoom-in"), "-": $("zoom-out"), 0: $("fit"), Enter: $("close-up"),
      "[": $("previous"), "]": $("next"), " ": $("play"), "?": document.querySelector("[popovertarget]"),
      1: view(0), 2: view(1), 3: view(2), p: $("show-path"), P: $("show-path"),
    };
    const control = controls[key];
    return control && !control.closest("[hidden]") ? () => control.click() : null;
  }
}

async function start() {
  $("readout").textContent = "Unpacking…";
  const data = JSON.parse($("data").textContent);
  const [grid, walk, hiding] = await Promise.all([Grid.unpack(data), Walk.unpack(data), data.hiding && Hiding.unpack(data.hiding)]);
  const backdrops = { cells: await Backdrop.ofFills(grid), picture: hiding && (await Backdrop.of(hiding.picture)) };
  $("facts").replaceChildren(...describeFacts({ grid, hiding }, data.commands));
  $("language").textContent = `Source, read as ${data.language}`;
  $("views").hidden = !hiding;
  $("path-switch").hidden = !walk.isPath;
  $("source").hidden = data.listing === null;
  $("walk").hidden = walk.length === 0;
  new Explorer({ grid, walk, hiding }, backdrops);
  document.body.removeAttribute("aria-busy");
}

start().catch((error) => {
  $("readout").textContent = `This browser cannot show the page: ${error.message}`;
  throw error;
});
