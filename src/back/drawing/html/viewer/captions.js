// What the viewer says in words. Most functions return the children of one element.

/** @import { Colour } from "./data.js" */
/** @import { Model } from "./model.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Spot } from "./viewer.js" */
import { cssColour } from "./detail.js";
import { make } from "./dom.js";
import { HEAT, LINES } from "./stage.js";

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en-US");

/** @param {Colour} colour */
const hex = (colour) => `#${colour.map((part) => part.toString(16).padStart(2, "0")).join("")}`;

/** @param {Colour} colour */
function swatch(colour) {
  const element = make("i", [], "swatch");
  element.style.background = cssColour(colour);
  return element;
}

/** @param {string[][]} entries */
const definitions = (entries) => entries.map(([term, text]) => make("div", [make("dt", [term]), make("dd", [text])]));

/** @param {Model} model */
export function describeSubject({ language, caption, walk, picture }) {
  if (walk.isPath && picture) return "This picture is a program. Along a path from its top left corner, each pixel’s colour is one instruction.";
  if (walk.isPath) return "A program folded into a grid. Along a path from its top left corner, each cell is one instruction.";
  return caption ?? `A drawing of a source in ${language}.`;
}

/** @param {Model} model */
export function describeFacts({ grid, changes, commands }) {
  const facts = [["size", `${grouped(grid.width)} × ${grouped(grid.height)}`]];
  if (commands !== null) facts.push(["commands", grouped(commands)]);
  if (changes) {
    const share = (100 * changes.count) / grid.cells.length;
    const percent = share > 0 && share < 0.05 ? "under 0.1" : share.toFixed(1);
    facts.push(["pixels changed", `${grouped(changes.count)} (${percent}%)`]);
    if (commands) facts.push(["change for each command", grouped(Number((changes.total / commands).toFixed(2)))]);
    facts.push(["largest change", String(changes.largest)]);
  }
  return definitions(facts);
}

/** @param {Model} model */
export function describeTerms({ grid: { looks }, glossary, changes }) {
  const terms = [...glossary].filter(([kind]) => looks.some((look) => look.kind.split(", ").includes(kind)));
  if (looks.some((look) => look.number !== null)) {
    terms.push(["mod 11", "What is left when a colour, read as one number, is divided by 11. It picks one of the 11 instructions."]);
  }
  if (changes) terms.push(["change", "How far a pixel’s red, green and blue were moved in all, each out of 255"]);
  return definitions(terms);
}

/** Zooming only hides entries, so that it never resizes the stage. @param {Stage} stage */
export function describeLegend({ view, model: { grid, glossary, changes }, isDetailed, drawsPath }) {
  /** @type {Map<string, Colour>} */
  const entries = new Map();
  if (drawsPath && view !== "changes") entries.set("path walked", LINES[view].walked).set("path ahead", LINES[view].ahead);
  const shown = view === "picture" && !isDetailed ? entries.size : Infinity;
  if (view === "changes") {
    if (drawsPath) entries.set("on the path, unchanged", HEAT[0]);
    for (let size = 1; size <= (changes?.largest ?? 0); size++) entries.set(`changed by ${size}`, HEAT[size]);
  } else if (view === "cells" || drawsPath) {
    for (const { kind, fill, figure } of grid.looks.toSorted((a, b) => a.kind.localeCompare(b.kind))) {
      if (fill && (view === "cells" || figure === "glyph")) entries.set(kind, fill);
    }
  }
  return [...entries].map(([name, colour], index) =>
    Object.assign(make("li", [swatch(colour), name], index < shown ? "" : "unseen"), { title: glossary.get(name) ?? "" }),
  );
}

/** @param {Model} model @param {Spot} spot */
export function describeCell({ grid, walk, picture, changes }, { cell, step }) {
  const [[x, y], { kind, glyph, figure, number }] = [grid.position(cell), grid.look(cell)];
  const parts = [[`x ${x}, y ${y}`], figure === "glyph" ? [`${kind} `, make("b", [glyph])] : [kind]];
  if (step !== null && walk.isLinked(step)) {
    const [line, column] = walk.locate(step);
    parts.push([`line ${line}, column ${column}`]);
  }
  const [colour, delta] = [picture?.colour(x, y), changes?.delta(cell) ?? [0, 0, 0]];
  const steps = delta.flatMap((part, channel) =>
    part === 0 ? [] : `${["red", "green", "blue"][channel]} ${part > 0 ? "+" : "−"}${Math.abs(part)}`,
  );
  if (colour) {
    const shown = (/** @type {Colour} */ colour) => [swatch(colour), make("code", [hex(colour)])];
    const before = steps.length > 0 ? [...shown(colour.map((part, channel) => part - delta[channel])), " → "] : [];
    parts.push([...before, ...shown(colour), make("span", [number === null ? "" : ` mod 11 = ${number}`], "aside")]);
  }
  if (changes) parts.push([steps.join(", ") || (step === null ? "untouched" : "already right")]);
  return parts.map((children) => make("span", children));
}
