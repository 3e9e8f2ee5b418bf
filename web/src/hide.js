// Hiding a text or a file in a photo.

import { byId, inputById, make, offerCopy, offerFile } from "../../src/back/drawing/html/viewer/dom.js";
import { newContext } from "../../src/back/drawing/html/viewer/overview.js";
import { ADDRESS } from "./address.js";
import { Compiler, Stopped } from "./compiler.js";
import { stemOf } from "./formats.js";
import { preview } from "./preview.js";
import { describeSize, explain, sentence } from "./wording.js";

/** Hiding takes some 350 bytes of memory for each byte of a file. */
const MOST_NOTE_BYTES = 4e6;

function offerAddress() {
  const isHosted = /^https?:/.test(ADDRESS);
  [byId("is-hosted").hidden, byId("is-on-disk").hidden] = [!isHosted, isHosted];
  byId("is-local").hidden = !/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  Object.assign(byId("address"), { href: ADDRESS, textContent: ADDRESS });
  offerCopy(byId("copy-address"), ADDRESS);
}

export class Hider {
  #compiler = new Compiler();
  #checker = new Compiler();
  #isWarm = false;
  /** @type {File | null} */
  #photo = null;
  /** What is hidden in place of the text. @type {File | null} */
  #file = null;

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
      this.#hide(this.#file ?? inputById("note").value, passphrase.value).catch((error) => error instanceof Stopped || this.#fail(error));
    };
    byId("hide-stop").onclick = () => this.#reset("Stopped.");
    byId("no-photo").onclick = () => {
      this.takePhoto(null);
      byId("hide-several").textContent = "";
      byId("photo").focus();
    };
    byId("no-file").onclick = () => {
      this.takeFile(null);
      byId("hide-several").textContent = "";
      byId("note").focus();
    };
    this.takePhoto(null);
    offerAddress();
  }

  /** A browser optimises code only once it has run, so this hides nothing in some noise while the note is typed. */
  async warmUp() {
    if (this.#isWarm) return;
    this.#isWarm = true;
    const [context, noise] = [newContext(1200, 800), new ImageData(120, 80)];
    crypto.getRandomValues(noise.data);
    context.drawImage(await createImageBitmap(noise), 0, 0, 1200, 800);
    const photo = await context.canvas.convertToBlob({ type: "image/jpeg" });
    if (!this.#isBusy) await this.#compiler.call("hide", "", new File([photo], ""), "").catch(() => {});
  }

  /** A file that is no photo is refused at once, and not when the form is sent. @param {File | null} photo */
  takePhoto(photo) {
    this.#setPhoto(photo, "");
    if (!photo) return this.#checker.stop();
    const refuse = (/** @type {unknown} */ error) => error instanceof Stopped || this.#setPhoto(null, `${photo.name} cannot be used. ${explain(error)}`);
    this.#checker.call("checkPhoto", photo).then(() => this.#checker.stop(), refuse);
  }

  /** @param {File | null} file */
  takeFile(file) {
    this.#file = file;
    byId("note-name").replaceChildren(...(file ? [make("b", ["Your file: "]), `${file.name}, ${describeSize(file.size)}. The picture will not hold its name.`] : []));
    byId("note-field").hidden = byId("choose-file").hidden = inputById("note").disabled = !!file;
    byId("no-file").hidden = !file;
    if (file) byId("no-file").focus();
    this.#reset("");
  }

  /** @param {File | null} photo @param {string} fault */
  #setPhoto(photo, fault) {
    this.#photo = photo;
    byId("photo-fault").textContent = fault;
    byId("photo-prompt").textContent = photo?.name ?? "Choose a photo";
    byId("photo-name").textContent = photo ? "is the photo. Choose again to change it." : "or go without, and get a drawing of hills";
    byId("no-photo").hidden = !photo;
    this.#reset("");
    if (fault) byId("photo-fault").scrollIntoView({ block: "nearest" });
  }

  get #isBusy() {
    return !byId("hide-stop").hidden;
  }

  /** A picture that no longer matches the form must not be saved by mistake. @param {string} status */
  #reset(status) {
    if (this.#isBusy) this.#compiler.stop();
    byId("hide-result").hidden = byId("hide-stop").hidden = true;
    byId("hide-status").textContent = status;
    byId("hide-status").classList.remove("bad");
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#reset(explain(error));
    byId("hide-status").classList.add("bad");
    byId("hide-status").scrollIntoView({ block: "nearest" });
  }

  /** @param {string | File} note @param {string} passphrase */
  async #hide(note, passphrase) {
    if (new Blob([note]).size > MOST_NOTE_BYTES) throw new Error(`the page hides at most ${describeSize(MOST_NOTE_BYTES)}; the command line takes more`);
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
    const name = (this.#photo && stemOf(this.#photo)) || "hills";
    const picture = new Blob([file], { type: "image/png" });
    offerFile(byId("save-picture"), `${name}-1.png`, picture);
    preview(byId("hidden-picture"), picture);
    // The address is now likely to be sent to a friend, who needs Read.
    if (location.hash === "#hide") history.replaceState(null, "", ADDRESS);
    byId("hide-result").hidden = false;
    byId("save-picture").focus({ preventScroll: true });
    byId("hide-result").scrollIntoView();
  }
}
