// Posts a program's output promptly, but never so often that the page cannot keep up.

/** So many writes in a row are posted at once, and then one more for each interval, in milliseconds. */
const BURST = 200;
const INTERVAL = 25;

export class Outbox {
  #buffer = new Uint8Array(1 << 20);
  #length = 0;
  #skipped;
  /** A write is held back until this time. */
  #due = -Infinity;

  /** @param {number} skipped How many bytes to leave out at the start. */
  constructor(skipped) {
    this.#skipped = skipped;
  }

  /** @param {Uint8Array} bytes */
  write(bytes) {
    const fresh = bytes.subarray(this.#skipped);
    this.#skipped -= bytes.length - fresh.length;
    if (this.#length + fresh.length > this.#buffer.length) this.flush();
    this.#buffer.set(fresh, this.#length);
    this.#length += fresh.length;
    const now = performance.now();
    if (now < this.#due || this.#length === 0) return;
    this.#due = Math.max(this.#due, now - BURST * INTERVAL) + INTERVAL;
    this.flush();
  }

  flush() {
    postMessage({ output: this.#buffer.slice(0, this.#length) });
    this.#length = 0;
  }
}
