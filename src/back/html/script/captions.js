// What the page says in words. Each function returns the children of one element.

const grouped = (number) => number.toLocaleString("en-US");
const hex = (colour) => `#${colour.map((part) => part.toString(16).padStart(2, "0")).join("")}`;

function make(tag, children, className = "") {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

function swatch(colour) {
  const element = make("i", [], "swatch");
  element.style.background = cssColour(colour);
  return element;
}

function describeFacts({ grid, hiding }, commands) {
  const facts = [["size", `${grouped(grid.width)} × ${grouped(grid.height)}`]];
  if (commands !== null) facts.push(["commands", grouped(commands)]);
  if (hiding) {
    const share = (100 * hiding.changed) / grid.cells.length;
    const percent = share > 0 && share < 0.05 ? "under 0.1" : share.toFixed(1);
    facts.push(["pixels changed", `${grouped(hiding.changed)} (${percent}%)`]);
    if (commands > 0) facts.push(["change for each command", grouped(Number((hiding.total / commands).toFixed(2)))]);
    facts.push(["largest change", String(hiding.largest)]);
  }
  return facts.map(([name, value]) => make("div", [make("dt", [name]), make("dd", [value])]));
}

function describeLegend(stage) {
  const { view, grid, hiding, isDetailed, drawsPath } = stage;
  const showsBeads = isDetailed && drawsPath;
  const entries = new Map();
  if (view === "changes") {
    if (drawsPath) entries.set("on the path, unchanged", HEAT[0]);
    for (let change = 1; change <= hiding.largest; change++) entries.set(`changed by ${change}`, HEAT[change]);
  } else if (view === "cells" || showsBeads) {
    const shown = grid.looks.filter(({ fill, figure }) => fill && (view === "cells" || figure === "glyph"));
    shown.sort((a, b) => a.kind.localeCompare(b.kind)).forEach(({ kind, fill }) => entries.set(kind, fill));
  }
  if (drawsPath && view !== "changes") entries.set("path walked", LINES[view].walked).set("path ahead", LINES[view].ahead);
  return [...entries].map(([name, colour]) => make("li", [swatch(colour), name]));
}

function describeCell({ grid, walk, hiding }, listing, { cell, step }) {
  const [[x, y], { kind, glyph, figure }] = [grid.position(cell), grid.look(cell)];
  const parts = [[`x ${x}, y ${y}`], figure === "glyph" ? [`${kind} `, make("b", [glyph])] : [kind]];
  if (step !== null && walk.isLinked(step)) {
    const [line, column] = listing.locate(walk.span(step)[0]);
    parts.push([`line ${line}, column ${column}`]);
  }
  if (hiding) parts.push(...describeNudge(hiding.colour(x, y), hiding.delta(cell), step !== null));
  return parts.map((children) => make("span", children));
}

function describeNudge(after, delta, isOnPath) {
  const shown = (colour) => [swatch(colour), make("code", [hex(colour)])];
  const steps = delta.flatMap((part, channel) =>
    part === 0 ? [] : `${["red", "green", "blue"][channel]} ${part > 0 ? "+" : "−"}${Math.abs(part)}`,
  );
  const verdict = [steps.join(", ") || (isOnPath ? "already right" : "untouched")];
  if (!after) return [verdict];
  const before = steps.length > 0 ? [...shown(after.map((part, channel) => part - delta[channel])), " → "] : [];
  const number = (65536 * after[0] + 256 * after[1] + after[2]) % 11;
  return [[...before, ...shown(after), make("span", [isOnPath ? ` mod 11 = ${number}` : ""], "aside")], verdict];
}
