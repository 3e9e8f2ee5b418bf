// The page that the `html` backend writes: the viewer beside a listing of the source.

import { Listing } from "./listing.js";
import { describeFacts, describeSubject } from "./viewer/captions.js";
import { dataOf } from "./viewer/data.js";
import { byId, offerCopy, offerFile } from "./viewer/dom.js";
import { unpackModel } from "./viewer/model.js";
import { ARROWS, Viewer, isShortcut } from "./viewer/viewer.js";

/** @param {Listing} listing @param {Viewer} viewer */
function watchListing(listing, viewer) {
  const { element, walk } = listing;
  element.onpointermove = (event) => viewer.point(listing.pick(event));
  element.onpointerleave = () => viewer.point(null);
  element.onclick = (event) => viewer.hold(listing.pick(event));
  element.ondblclick = (event) => listing.pick(event) !== null && viewer.closeUp();
  element.onkeydown = (event) => {
    /** @type {Record<string, number[]>} */
    const moves = { ...ARROWS, PageUp: [0, -listing.pageRows], PageDown: [0, listing.pageRows] };
    const [{ key }, step] = [event, viewer.held?.step ?? null];
    if (isShortcut(event) || event.shiftKey || !(key in moves || key === "Home" || key === "End")) return;
    event.preventDefault();
    if (key === "Home") viewer.hold(walk.nextLinked(-1, 1));
    else if (key === "End") viewer.hold(walk.nextLinked(walk.length, -1));
    else if (step !== null && walk.isLinked(step)) viewer.hold(listing.neighbour(step, moves[key]));
    else viewer.skip(viewer.held && Math.min(...moves[key]) < 0 ? -1 : 1);
  };
}

/** @param {string} text @param {string} name */
function offerSource(text, name) {
  offerFile(byId("save"), name, new Blob([text]));
  offerCopy(byId("copy"), text);
  byId("copy").addEventListener("click", ({ detail }) => detail > 0 && byId("listing").focus());
}

async function start() {
  byId("about").textContent = "Unpacking…";
  const data = dataOf(document);
  const model = await unpackModel(data);
  const name = document.querySelector("h1")?.textContent ?? "";
  byId("about").textContent = describeSubject(model);
  byId("facts").replaceChildren(...describeFacts(model));
  byId("language").textContent = data.isFromImage ? `Its program, read as ${data.language}` : `Source, read as ${data.language}`;
  byId("source").hidden = data.listing === null;
  byId("key").toggleAttribute("open", matchMedia("(min-width: 901px) and (min-height: 481px)").matches);
  // A message may be any bytes, of which the page has only a text.
  offerSource(model.walk.text, name + (data.isFromImage ? ".bf" : data.language === "message" ? ".txt" : ""));
  const listing = new Listing(byId("listing"), model.walk, data.wraps);
  const viewer = new Viewer(model, listing);
  watchListing(listing, viewer);
  addEventListener("keydown", (event) => viewer.press(event));
  document.body.removeAttribute("aria-busy");
}

start().catch((error) => {
  byId("about").textContent = `This browser cannot show the page: ${error.message}`;
  throw error;
});
