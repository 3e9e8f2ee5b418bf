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

function describeFacts({ grid, walk, hiding }) {
  const facts = [["size", `${grouped(grid.width)} × ${grouped(grid.height)}`]];
  if (walk.isPath) facts.push(["commands", grouped(countCommands(grid, walk))]);
  if (hiding) {
    const share = (100 * hiding.changed) / grid.cells.length;
    const percent = share > 0 && share < 0.05 ? "under 0.1" : share.toFixed(1);
    facts.push(["pixels changed", `${grouped(hiding.changed)} (${percent}%)`]);
    if (walk.linked > 0) facts.push(["change a command", (hiding.total / walk.linked).toLocaleString("en-US", { maximumFractionDigits: 2 })]);
    facts.push(["largest change", String(hiding.largest)]);
  }
  return facts.map(([name, value]) => make("div", [make("dt", [name]), make("dd", [value])]));
}

function countCommands({ looks, cells }, walk) {
  const isCommand = looks.map(({ kind }) => kind === "command");
  let count = 0;
  for (let step = 0; step < walk.length; step++) count += isCommand[cells[walk.cells[step]]];
  return count;
}

function describeLegend(stage) {
  const { view, grid, hiding, isDetailed, drawsPath } = stage;
  const showsBeads = isDetailed && drawsPath;
  const entries = new Map();
  if (view === "changes") {
    if (showsBeads) entries.set("free", HEAT[0]);
    for (let change = 1; change <= hiding.largest; change++) entries.set(`changed by ${change}`, HEAT[change]);
  } else if (view === "cells" || showsBeads) {
    const shown = grid.looks.filter(({ fill, figure }) => fill && (view === "cells" || figure === "glyph"));
    shown.sort((a, b) => a.kind.localeCompare(b.kind)).forEach(({ kind, fill }) => entries.set(kind, fill));
  }
  if (drawsPath && (isDetailed || view !== "changes")) entries.set("path walked", WALKED).set("path ahead", stage.ahead);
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
