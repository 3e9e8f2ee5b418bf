// The slider and its play button.

/** @import { Walk } from "./walk.js" */
import { grouped } from "./captions.js";
import { byId, inputById } from "./dom.js";

export class Slider {
  input = inputById("slider");
  button = byId("play");
  label = byId("progress");
  step = 0;
  /** The animation frame that is asked for, while it plays. */
  #frame = 0;

  /** `go` gets the step that the slider was moved to. @param {Walk} walk @param {(step: number) => void} go @param {AbortSignal} signal */
  constructor(walk, go, signal) {
    this.walk = walk;
    this.go = go;
    // A serpentine is mostly padding, so past the program a notch may be many steps.
    this.program = walk.lastLinked + 1;
    const padding = walk.length - this.program;
    this.stride = Math.max(Math.ceil(padding / Math.max(this.program / 4, 100)), 1);
    this.input.max = String(this.#notch(walk.length - 1));
    this.label.style.minWidth = `${2 * grouped(walk.length).length + 7}ch`;
    const slide = () => {
      this.pause();
      go(this.#stepOf(this.input.valueAsNumber));
    };
    this.input.addEventListener("input", slide, { signal });
    this.button.addEventListener("click", () => this.toggle(), { signal });
    signal.addEventListener("abort", () => this.pause());
    this.show(0);
  }

  /** @param {number} step */
  show(step) {
    this.step = step;
    this.input.valueAsNumber = this.#notch(step);
    this.label.textContent = `${this.walk.isPath ? "step" : "cell"} ${grouped(step + 1)} of ${grouped(this.walk.length)}`;
    this.input.setAttribute("aria-valuetext", this.label.textContent);
  }

  toggle() {
    if (this.#frame !== 0) return this.pause();
    const last = Number(this.input.max);
    const from = this.input.valueAsNumber === last ? 0 : this.input.valueAsNumber;
    // Slow enough to follow in a short walk, and a minute for a long one.
    const [began, perSecond] = [performance.now(), Math.max(last / 60, 12)];
    const advance = () => {
      const notch = Math.min(from + Math.floor(((performance.now() - began) / 1000) * perSecond), last);
      if (this.#stepOf(notch) !== this.step || notch === from) this.go(this.#stepOf(notch));
      if (notch < last) this.#frame = requestAnimationFrame(advance);
      else this.pause();
    };
    this.button.textContent = "Pause";
    advance();
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.button.textContent = "Play";
  }

  /** @param {number} step */
  #notch(step) {
    return step < this.program ? step : this.program + Math.ceil((step - this.program) / this.stride);
  }

  /** @param {number} notch */
  #stepOf(notch) {
    return Math.min(notch < this.program ? notch : this.program + (notch - this.program) * this.stride, this.walk.length - 1);
  }
}
