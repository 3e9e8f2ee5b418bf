// The picture pane. The scene and the lights are two canvases, so pointing repaints only the lights.

/** @import { Point } from "./data.js" */
/** @import { Style } from "./detail.js" */
/** @import { Model } from "./model.js" */
import { Camera } from "./camera.js";
import { Detail, cssColour, trace } from "./detail.js";
import { byId } from "./dom.js";
import { clamp } from "./grid.js";
import { Overlay, packColour } from "./overview.js";

/** @typedef {"picture" | "changes" | "cells"} View */

const LIGHT = "#e0157a";
/** The path's colours in each view. */
export const LINES = {
  picture: { walked: [92, 255, 110], ahead: [255, 255, 255] },
  changes: { walked: [235, 238, 245], ahead: [105, 117, 146] },
  cells: { walked: [24, 166, 74], ahead: [127, 147, 184] },
};
/** By the size of a change. They differ in brightness, so they do not rely on hue. */
export const HEAT = [[84, 96, 124], [216, 74, 60], [255, 196, 64], [255, 244, 170], [255, 255, 255]];
const HEAT_DOTS = HEAT.map((colour, change) => change && packColour(colour));

export class Stage {
  /** @type {View} */
  view = "cells";
  showsPath = true;
  /** How far the walk has come, or -1 before it starts. */
  reached = -1;
  /** @type {number[]} */
  #lit = [];
  /** @type {Set<CanvasRenderingContext2D>} */
  #stale = new Set();
  #detail = new Detail();
  #styles = new Map();

  /** @param {HTMLElement} element @param {Model} model @param {() => void} onDraw @param {AbortSignal} signal */
  constructor(element, model, onDraw, signal) {
    const { grid, walk, changes } = model;
    const [scene, lights] = [...element.querySelectorAll("canvas")].map(
      (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")),
    );
    this.element = element;
    this.model = model;
    this.onDraw = onDraw;
    this.scene = scene;
    this.lights = lights;
    this.looks = new Overlay(grid, grid.cells);
    this.path = new Overlay(grid, walk.remaining);
    this.heat = changes && new Overlay(grid, changes.sizes);
    this.camera = new Camera(grid, () => this.redraw());
    const resize = () => this.camera.resize(element.clientWidth, element.clientHeight);
    const observer = new ResizeObserver(resize);
    observer.observe(element);
    signal.addEventListener("abort", () => observer.disconnect());
    resize();
  }

  get isDetailed() {
    return this.camera.scale >= Detail.LEGIBLE;
  }

  get drawsPath() {
    return this.model.walk.isPath && this.showsPath;
  }

  /** @param {number[]} cells */
  light(cells) {
    this.#lit = cells;
    this.redraw([this.lights]);
  }

  redraw(contexts = [this.scene, this.lights]) {
    if (this.#stale.size === 0) requestAnimationFrame(() => this.#draw());
    contexts.forEach((context) => this.#stale.add(context));
  }

  /** The cell at a point of the screen. From afar it is the nearest on the path, which is hard to hit. @param {Point} point */
  pick(point) {
    const [{ grid, walk }, { camera }] = [this.model, this];
    const cell = grid.at(camera.toGrid(point));
    if (cell === null || !walk.isPath || this.isDetailed) return cell;
    const [[x, y], reach] = [grid.position(cell), Math.min(Math.floor(10 / camera.scale), 100)];
    let [best, least] = [cell, Infinity];
    for (let dy = -reach; dy <= reach; dy++) {
      for (let dx = -reach; dx <= reach; dx++) {
        const [near, distance] = [grid.nearest(x + dx, y + dy), dx * dx + dy * dy];
        if (walk.remaining[near] > 0 && distance < least) [best, least] = [near, distance];
      }
    }
    return best;
  }

  #draw() {
    // A stage that is not shown is drawn when it gets a size.
    if (this.camera.width === 0 || this.camera.height === 0) return this.#stale.clear();
    const [width, height] = [this.camera.width, this.camera.height].map((side) => Math.round(side * devicePixelRatio));
    for (const context of this.#stale) {
      const { canvas } = context;
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      context.reset();
      context.scale(devicePixelRatio, devicePixelRatio);
      if (context === this.scene) this.#drawScene(context);
      else this.#drawLights(context);
    }
    this.#stale.clear();
  }

  /** @param {CanvasRenderingContext2D} context */
  #drawScene(context) {
    const { camera, view } = this;
    this.element.classList.toggle("plain", view === "cells");
    this.#drawGround(context);
    if (this.isDetailed && (this.drawsPath || view === "cells")) {
      this.#detail.draw(context, camera, (cell) => this.#style(cell));
    } else {
      if (this.drawsPath) this.path.draw(context, camera, this.#pathColours());
      if (view === "changes") this.heat?.draw(context, camera, (change) => HEAT_DOTS[change]);
    }
    this.#markStart();
    this.onDraw();
  }

  #markStart() {
    const [x, y] = this.camera.toScreen([0.5, 0]);
    byId("start").hidden = !this.drawsPath;
    Object.assign(byId("start").style, { left: `${x}px`, top: `${y}px` });
  }

  /** @param {CanvasRenderingContext2D} context */
  #drawGround(context) {
    const [{ grid, picture, fills }, { camera, view }] = [this.model, this];
    if (view !== "cells") {
      // Dimmed under what is drawn on it, and otherwise just as it is.
      context.globalAlpha = view === "changes" ? 0.2 : this.drawsPath ? 0.7 : 1;
      picture?.backdrop.draw(context, camera);
      context.globalAlpha = 1;
      if (this.isDetailed) this.#drawSeams(context);
    } else if (!this.isDetailed) {
      fills.draw(context, camera);
    } else if (!grid.hasTriangles) {
      // A cell with a glyph is a bead on bare paper, so that the path shows.
      const grounds = grid.looks.map(({ fill, figure }) => (fill && figure !== "glyph" ? packColour(fill) : 0));
      this.looks.draw(context, camera, (look) => grounds[look]);
    }
  }

  /** Neighbouring pixels of a photo are often too alike to tell apart. @param {CanvasRenderingContext2D} context */
  #drawSeams(context) {
    const { left, top, right, bottom } = this.camera.visible();
    const [x, y] = this.camera.toScreen([left, top]);
    const { scale } = this.camera;
    context.fillStyle = "#00000018";
    for (let column = 1; column < right - left; column++) context.fillRect(Math.round(x + column * scale), y, 1, (bottom - top) * scale);
    for (let row = 1; row < bottom - top; row++) context.fillRect(x, Math.round(y + row * scale), (right - left) * scale, 1);
  }

  /** Padding is faint, and so is a program that covers much, or a serpentine would hide its picture. */
  #pathColours() {
    const { length, lastLinked } = this.model.walk;
    const [whenReached, whenDone] = [length - this.reached, length - lastLinked];
    const lines = this.view === "changes" ? { walked: HEAT[0], ahead: HEAT[0] } : LINES[this.view];
    const alpha = clamp(255 - (1500 * lastLinked) / this.model.grid.cells.length, 100, 255);
    const [walked, ahead] = [lines.walked, lines.ahead].map((colour) => [packColour(colour, 50), packColour(colour, alpha)]);
    return (/** @type {number} */ remaining) => remaining && (remaining >= whenReached ? walked : ahead)[remaining >= whenDone ? 1 : 0];
  }

  /** @param {number} cell @returns {Style | null} */
  #style(cell) {
    const { walk, changes } = this.model;
    const step = walk.stepOnCell(cell);
    if (step === null && this.view !== "cells") return null;
    const line = this.drawsPath ? LINES[this.view][(step ?? 0) <= this.reached ? "walked" : "ahead"] : null;
    const bead = this.view === "changes" && changes ? HEAT[changes.sizes[cell]] : null;
    if (!this.#styles.has(line)) this.#styles.set(line, new Map());
    const styles = this.#styles.get(line);
    if (!styles.has(bead)) styles.set(bead, { line: line && cssColour(line), bead });
    return styles.get(bead);
  }

  /** @param {CanvasRenderingContext2D} context */
  #drawLights(context) {
    const [{ grid }, { camera }] = [this.model, this];
    if (this.#lit.length === 0) return;
    if (this.isDetailed) {
      this.#lit.forEach((cell) => trace(context, grid.outline(cell).map((corner) => camera.toScreen(corner))));
    } else {
      const [x, y] = camera.toScreen(grid.centre(this.#lit[0]));
      context.arc(x, y, 11, 0, 2 * Math.PI);
    }
    context.lineJoin = "round";
    for (const [strokeStyle, lineWidth] of [["#ffffff", 6], [LIGHT, 3]]) {
      Object.assign(context, { strokeStyle, lineWidth }).stroke();
    }
    if (this.isDetailed) return;
    context.fillStyle = LIGHT;
    const side = Math.max(camera.scale, 3);
    for (const [x, y] of this.#lit.map((cell) => camera.toScreen(grid.centre(cell)))) {
      context.fillRect(x - side / 2, y - side / 2, side, side);
    }
  }
}
