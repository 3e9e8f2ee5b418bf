// All that the viewer shows, unpacked.

/** @import { Data } from "./data.js" */
import { Changes } from "./changes.js";
import { Grid } from "./grid.js";
import { Backdrop } from "./overview.js";
import { Picture } from "./picture.js";
import { Walk } from "./walk.js";

/** @typedef {Awaited<ReturnType<typeof unpackModel>>} Model */

/** @param {Data} data */
export async function unpackModel(data) {
  const [grid, walk, picture, changes] = await Promise.all([
    Grid.unpack(data),
    Walk.unpack(data),
    data.png === null ? null : Picture.unpack(data.png, data.width, data.height),
    data.changes && Changes.unpack(data.changes),
  ]);
  const { language, caption, commands } = data;
  return { language, caption, glossary: new Map(data.glossary), commands, grid, walk, picture, changes, fills: Backdrop.ofFills(grid) };
}
