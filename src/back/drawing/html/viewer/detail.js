// Cells drawn one by one, with their shapes, lines and glyphs.

/** @import { Camera } from "./camera.js" */
/** @import { Colour, Look, Point } from "./data.js" */
import { outlineOf } from "./grid.js";
import { newContext } from "./overview.js";

/** @typedef {{line: string | null, bead: Colour | null}} Style The path's colour, and what replaces the look's own fill. */
/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context */

const INK = "#1b2233";
/** @param {Colour} colour */
export const cssColour = ([red, green, blue]) => `rgb(${red} ${green} ${blue})`;
/** @param {Colour | null} fill */
const inkOn = (fill) => (fill && 299 * fill[0] + 587 * fill[1] + 114 * fill[2] < 128000 ? "#ffffff" : INK);

/** @param {Context} context @param {Point[]} corners */
export function trace(context, corners) {
  corners.forEach(([x, y], index) => (index === 0 ? context.moveTo(x, y) : context.lineTo(x, y)));
  context.closePath();
}

/** Each look is painted once for a size, and then stamped. */
export class Detail {
  /** The least width of a cell, in pixels, at which a glyph can be read. */
  static LEGIBLE = 11;
  #stamps = new Map();
  #pitch = 0;

  /**
   * `styleOf` gives null for a cell to leave out, and one object for all cells that are drawn alike.
   * @param {Context} context @param {Camera} camera @param {(cell: number) => Style | null} styleOf
   */
  draw(context, camera, styleOf) {
    const { grid } = camera;
    const pitch = Math.round(camera.scale * devicePixelRatio);
    if (pitch !== this.#pitch) this.#stamps.clear();
    this.#pitch = pitch;
    const { left, top, right, bottom } = camera.visible();
    // Stamps land on whole pixels of the device, which keeps them sharp.
    context.save();
    context.resetTransform();
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const cell = y * grid.width + x;
        const style = styleOf(cell);
        const stamp = style && this.#stamp(grid.look(cell), style);
        if (!stamp) continue;
        const [across, down] = camera.toScreen(grid.centre(cell)).map((at) => at * devicePixelRatio);
        context.drawImage(stamp, Math.round(across - stamp.width / 2), Math.round(down - stamp.height / 2));
      }
    }
    context.restore();
  }

  /** @param {Look} look @param {Style} style @returns {ImageBitmap | null} */
  #stamp(look, style) {
    if (!this.#stamps.has(style)) this.#stamps.set(style, new Map());
    const stamps = this.#stamps.get(style);
    if (!stamps.has(look)) stamps.set(look, paintStamp(look, style, this.#pitch));
    return stamps.get(look);
  }
}

/**
 * A square's ground is drawn before it, so a look with nothing on top has no stamp.
 * @param {Look} look @param {Style} style @param {number} pitch
 */
function paintStamp(look, { line, bead }, pitch) {
  const isSquare = look.shape === "square";
  const sides = line ? look.line : [];
  if (isSquare && look.figure === "nothing" && sides.length === 0) return null;
  // A pixel to spare on each side joins the lines of neighbours, however they are rounded.
  const context = isSquare ? newContext(pitch + 2, pitch + 2) : newContext(3 * pitch, 2 * pitch);
  const { canvas } = context;
  context.setTransform(pitch, 0, 0, pitch, canvas.width / 2, canvas.height / 2);
  Object.assign(context, { lineCap: "round", lineJoin: "round", lineWidth: 0.16, strokeStyle: line ?? INK });
  for (const [dx, dy] of sides) {
    context.moveTo(0, 0);
    context.lineTo(dx, dy);
  }
  context.stroke();

  const fill = bead ?? look.fill;
  context.beginPath();
  context.fillStyle = cssColour(fill ?? [255, 255, 255]);
  if (!isSquare) {
    paintTriangle(context, look);
  } else if (fill && (look.figure === "glyph" || bead)) {
    context.arc(0, 0, look.figure === "glyph" ? 0.42 : 0.22, 0, 2 * Math.PI);
    context.fill();
  }
  context.fillStyle = inkOn(fill);
  paintFigure(context, look, pitch);
  return canvas.transferToImageBitmap();
}

/** Leaves the origin at its centroid. @param {Context} context @param {Look} look */
function paintTriangle(context, { shape, marked }) {
  const height = Math.sqrt(3);
  const centroid = shape === "triangle-up" ? height / 6 : -height / 6;
  context.translate(0, centroid);
  // Shrunk about the centroid, so that an outline is never covered by a neighbour.
  const corners = outlineOf(shape, -0.5, -height / 2 - centroid, 1, height);
  trace(context, corners.map((corner) => corner.map((part) => part * (marked ? 0.9 : 0.96))));
  context.fill();
  Object.assign(context, { strokeStyle: INK, lineWidth: 0.08 });
  if (marked) context.stroke();
}

/** @param {Context} context @param {Look} look @param {number} pitch */
function paintFigure(context, { figure, glyph, fill }, pitch) {
  if (figure === "diamond") {
    context.beginPath();
    trace(context, [[0, -0.25], [0.25, 0], [0, 0.25], [-0.25, 0]]);
    context.fill();
  } else if (figure === "glyph") {
    // Browsers round the sizes of fonts, so text is set in pixels.
    const size = pitch * (fill ? 0.66 : 0.45);
    context.scale(1 / pitch, 1 / pitch);
    context.font = `bold ${size}px "DejaVu Sans Mono", ui-monospace, Menlo, Consolas, monospace`;
    context.textAlign = "center";
    context.fillText(glyph, 0, 0.34 * size, pitch);
  }
}
