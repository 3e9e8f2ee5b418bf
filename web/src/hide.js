// Hiding a note in a photo.

import { byId, inputById, make, offerFile } from "../../src/back/html/viewer/dom.js";
import { Compiler, Stopped } from "./compiler.js";
import { explain, sentence } from "./wording.js";

export class Hider {
  #compiler = new Compiler();
  #trial = new Compiler();
  /** @type {File | null} */
  #photo = null;

  constructor() {
    const [form, passphrase, again] = [byId("hide-form"), inputById("hide-passphrase"), inputById("hide-again")];
    form.oninput = () => {
      byId("hide-again-field").hidden = passphrase.value === "";
      again.setCustomValidity(passphrase.value === "" || again.value === passphrase.value ? "" : "The two passphrases differ.");
      this.#reset("");
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#hide(inputById("note").value, passphrase.value).catch((error) => error instanceof Stopped || this.#reset(explain(error)));
    };
    byId("hide-stop").onclick = () => this.#reset("Stopped.");
  }

  /** @param {File} photo */
  open(photo) {
    this.#photo = photo;
    byId("photo-name").textContent = photo.name;
    byId("photo-fault").textContent = "";
    this.#reset("");
    // A trial finds a bad photo at once, and has the browser optimise the decoder while the form is filled in.
    this.#trial.call("hide", "", photo, "").then(
      () => this.#trial.stop(),
      (error) => error instanceof Stopped || (byId("photo-fault").textContent = explain(error)),
    );
  }

  /** A picture that no longer matches the form must not be saved by mistake. @param {string} status */
  #reset(status) {
    this.#compiler.stop();
    byId("hide-result").hidden = byId("hide-stop").hidden = true;
    byId("hide-status").textContent = status;
  }

  /** @param {string} note @param {string} passphrase */
  async #hide(note, passphrase) {
    this.#reset("Hiding the note…");
    byId("hide-stop").hidden = false;
    const { png, warnings, isEnlarged } = await this.#compiler.call("hide", note, this.#photo, passphrase);
    this.#reset("");
    const notices = [...(isEnlarged ? ["the photo was enlarged to make room for the note"] : []), ...warnings.map(({ message }) => message)];
    byId("hide-notices").replaceChildren(...notices.map((notice) => make("li", [sentence(notice)])));
    byId("is-locked").hidden = passphrase === "";
    byId("is-open").hidden = passphrase !== "";
    const name = this.#photo?.name.replace(/\.[^.]*$/, "") || "hills";
    byId("hidden-picture").setAttribute("src", offerFile(byId("save-picture"), `${name}-1.png`, png));
    byId("hide-result").hidden = false;
    byId("save-picture").focus({ preventScroll: true });
    byId("hide-result").scrollIntoView();
  }
}
