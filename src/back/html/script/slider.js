// The slider and its play button.

class Slider {
  #frame = null;

  /** `go` gets the step that the slider was moved to. */
  constructor({ input, button, label }, walk, go) {
    Object.assign(this, { input, button, label, walk, go, step: 0 });
    // A serpentine is mostly padding, so past the program a notch may be many steps.
    this.program = walk.lastLinked + 1;
    const padding = walk.length - this.program;
    this.stride = Math.max(Math.ceil(padding / Math.max(this.program / 4, 100)), 1);
    input.max = this.#notch(walk.length - 1);
    label.style.minWidth = `${2 * grouped(walk.length).length + 7}ch`;
    input.addEventListener("input", () => {
      this.pause();
      go(this.#stepOf(input.valueAsNumber));
    });
    button.addEventListener("click", () => this.toggle());
    this.show(0);
  }

  show(step) {
    this.step = step;
    this.input.value = this.#notch(step);
    this.label.textContent = `${this.walk.isPath ? "step" : "cell"} ${grouped(step + 1)} of ${grouped(this.walk.length)}`;
    this.input.setAttribute("aria-valuetext", this.label.textContent);
  }

  toggle() {
    if (this.#frame !== null) return this.pause();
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
    this.#frame = null;
    this.button.textContent = "Play";
  }

  #notch(step) {
    return step < this.program ? step : this.program + Math.ceil((step - this.program) / this.stride);
  }

  #stepOf(notch) {
    return Math.min(notch < this.program ? notch : this.program + (notch - this.program) * this.stride, this.walk.length - 1);
  }
}
