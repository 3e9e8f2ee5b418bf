// Shows one of the three jobs, and hands it the files that are picked, dropped or pasted.

import { byId, inputById, offerFile } from "../../src/back/drawing/html/viewer/dom.js";
import { inflate } from "../../src/back/drawing/html/viewer/unpack.js";
import { compiled } from "./compiler.js";
import { download } from "./download.js";
import { Hider } from "./hide.js";
import { Reader } from "./read.js";
import { Writer } from "./write/writer.js";

const JOBS = ["read", "hide", "write"];

// The page is copied before anything that was typed can be in it.
offerFile(byId("save-page"), "boustro.html", new Blob([`<!doctype html>\n${document.documentElement.outerHTML}`], { type: "text/html" }));
byId("save-licences").onclick = async () => download("licences.txt", await inflate(byId("licences").textContent));

const writer = new Writer();
const hider = new Hider();
const reader = new Reader((text, options) => {
  if (writer.open({ ...options, language: "bf", text }, "This is the file’s program, laid out anew in a drawing of hills.")) location.hash = "write";
});

function route() {
  const [name, shared] = location.hash.slice(1).split("/");
  const current = JOBS.includes(name) ? name : "read";
  for (const job of JOBS) {
    byId(job).hidden = job !== current;
    byId(`to-${job}`).setAttribute("aria-current", job === current ? "page" : "false");
  }
  if (current === "hide") hider.warmUp();
  if (current === "write") writer.show(shared);
  scrollTo(0, 0);
}

/** @param {Event} event @param {FileList | null | undefined} files */
function take(event, files) {
  if (!files?.length || event.defaultPrevented) return;
  event.preventDefault();
  const [file, isHiding] = [files[0], !byId("hide").hidden];
  byId(isHiding ? "hide-several" : "read-several").textContent = files.length > 1 ? `Only ${file.name} was taken, of ${files.length} files. The page takes one at a time.` : "";
  // A paste goes to the focus, which is still in the note when its photo is pasted.
  const isSecret = event.type !== "paste" && byId("secret").contains(/** @type {Node} */ (event.target));
  if (isHiding) return isSecret ? hider.takeFile(file) : hider.takePhoto(file);
  if (byId("read").hidden) location.hash = "read";
  reader.open(file);
}

for (const input of [inputById("read-file"), inputById("photo"), inputById("note-file")]) {
  input.onchange = (event) => {
    take(event, input.files);
    // So that the same file can be picked again.
    input.value = "";
  };
}
for (const [box, fields] of Object.entries({ "read-show": ["read-passphrase"], "hide-show": ["hide-passphrase", "hide-again"] })) {
  byId(box).onchange = () => fields.forEach((id) => (inputById(id).type = inputById(box).checked ? "text" : "password"));
}
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => take(event, event.dataTransfer?.files));
// Word processors put a picture of copied text beside the text.
addEventListener("paste", (event) => {
  const isTyping = event.target instanceof Element && event.target.closest("textarea, [type=text], [type=password]");
  if (!(isTyping && event.clipboardData?.types.includes("text/plain"))) take(event, event.clipboardData?.files);
});
addEventListener("hashchange", route);
route();

compiled.then(
  () => (byId("unsupported").hidden = true),
  (error) => (byId("unsupported").textContent = `This browser cannot run the page: ${error.message}`),
);
