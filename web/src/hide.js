// Hiding a note in a photo.

import { byId, inputById, make, offerFile } from "../../src/back/drawing/html/viewer/dom.js";
import { newContext } from "../../src/back/drawing/html/viewer/overview.js";
import { Compiler, Stopped } from "./compiler.js";
import { explain, sentence } from "./wording.js";

export class Hider {
  #compiler = new Compiler();
  #isWarm = false;
  /** @type {File | null} */
  #photo = null;

  constructor() {
    const [form, passphrase, again] = [byId("hide-form"), inputById("hide-passphrase"), inputById("hide-again")];
    form.oninput = ({ target }) => {
      if (target === byId("hide-show")) return;
      byId("hide-again-field").hidden = passphrase.value === "";
      passphrase.setCustomValidity(/^\s|\s$|\p{Cc}/u.test(passphrase.value) ? "Leave out tabs, and spaces at its start or end, which are easily missed." : "");
      again.setCustomValidity(passphrase.value === "" || again.value === passphrase.value ? "" : "The two passphrases differ.");
      this.#reset("");
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#hide(inputById("note").value, passphrase.value).catch((error) => error instanceof Stopped || this.#reset(explain(error)));
    };
    byId("hide-stop").onclick = () => this.#reset("Stopped.");
    byId("no-photo").onclick = () => {
      this.open(null);
      byId("photo").focus();
    };
    this.open(null);
  }

  /** A browser optimises code only once it has run, so this hides nothing in some noise while the note is typed. */
  async warmUp() {
    if (this.#isWarm) return;
    this.#isWarm = true;
    const [context, noise] = [newContext(1200, 800), new ImageData(120, 80)];
    crypto.getRandomValues(noise.data);
    context.drawImage(await createImageBitmap(noise), 0, 0, 1200, 800);
    const photo = await context.canvas.convertToBlob({ type: "image/jpeg" });
    if (!this.#isBusy) await this.#compiler.call("hide", "", photo, "").catch(() => {});
  }

  /** @param {File | null} photo */
  open(photo) {
    this.#photo = photo;
    byId("photo-name").textContent = photo?.name ?? "or go without, and get a drawing of hills";
    byId("no-photo").hidden = !photo;
    this.#reset("");
  }

  get #isBusy() {
    return !byId("hide-stop").hidden;
  }

  /** A picture that no longer matches the form must not be saved by mistake. @param {string} status */
  #reset(status) {
    if (this.#isBusy) this.#compiler.stop();
    byId("hide-result").hidden = byId("hide-stop").hidden = true;
    byId("hide-status").textContent = status;
  }

  /** @param {string} note @param {string} passphrase */
  async #hide(note, passphrase) {
    this.#reset("Hiding the note…");
    byId("hide-stop").hidden = false;
    const { file, warnings, isEnlarged, isScrubbed } = await this.#compiler.call("hide", note, this.#photo, passphrase);
    this.#reset("");
    const notices = warnings.map(({ message }) => message);
    if (isScrubbed) notices.unshift("the photo held an older note or program, which was erased");
    if (isEnlarged) notices.unshift("the photo was enlarged to make room for the note");
    byId("hide-notices").replaceChildren(...notices.map((notice) => make("li", [sentence(notice)])));
    byId("is-locked").hidden = passphrase === "";
    byId("is-open").hidden = passphrase !== "";
    const name = this.#photo?.name.replace(/\.[^.]*$/, "") || "hills";
    byId("hidden-picture").setAttribute("src", offerFile(byId("save-picture"), `${name}-1.png`, file));
    byId("hide-result").hidden = false;
    byId("save-picture").focus({ preventScroll: true });
    byId("hide-result").scrollIntoView();
  }
}
