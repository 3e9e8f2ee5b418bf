// The compiler in a worker, which can be stopped at any moment.

/** @import { api } from "./worker/api.js" */
/** @import { Bytes, Finding } from "./worker/types.js" */
import { byId } from "../../src/back/drawing/html/viewer/dom.js";
import { inflate } from "../../src/back/drawing/html/viewer/unpack.js";

/** @typedef {typeof api} Api */

const script = URL.createObjectURL(new Blob([byId("worker").textContent], { type: "text/javascript" }));
export const compiled = inflate(byId("module").textContent).then(WebAssembly.compile);

/** A call was stopped, or another has taken its place. */
export class Stopped extends Error {}

export class Failure extends Error {
  /** @param {Finding[]} findings */
  constructor(findings) {
    const gravest = findings.find(({ severity }) => severity === "error") ?? findings[0];
    super(gravest.message);
    this.code = gravest.code;
  }
}

/** It does one call at a time. */
export class Compiler {
  /** @type {(bytes: Bytes) => void} */
  onOutput = () => {};
  /** @type {Promise<Worker> | null} */
  #worker = null;
  /** @type {{resolve(result: any): void, reject(error: Error): void} | null} */
  #call = null;

  /**
   * Takes the place of any call that is under way.
   * @template {keyof Api} Name
   * @param {Name} name @param {Parameters<Api[Name]>} args
   * @returns {Promise<Awaited<ReturnType<Api[Name]>>>}
   */
  call(name, ...args) {
    this.cancel();
    const worker = (this.#worker ??= compiled.then((module) => this.#start(module)));
    return new Promise((resolve, reject) => {
      this.#call = { resolve, reject };
      worker.then((worker) => worker.postMessage({ name, args }), reject);
    });
  }

  /** Stops any call that is under way, but keeps a worker that is idle. */
  cancel() {
    if (this.#call) this.stop();
  }

  /** Ends the worker, which also frees its memory and forgets what it was told. */
  stop(reason = new Stopped()) {
    this.#worker?.then((worker) => Object.assign(worker, { onmessage: null }).terminate());
    this.#call?.reject(reason);
    this.#worker = this.#call = null;
  }

  /** @param {WebAssembly.Module} module */
  #start(module) {
    const worker = new Worker(script);
    worker.postMessage(module);
    worker.onerror = ({ message }) => this.stop(new Error(`the compiler cannot start in this browser (${message})`));
    worker.onmessage = ({ data: { output, result, findings, crash } }) => {
      if (output) return this.onOutput(output);
      // After a trap, the module's memory cannot be trusted.
      if (crash) return this.stop(new Error(`this is too large for the browser’s memory, or of a kind that cannot be read (${crash})`));
      if (findings) this.#call?.reject(new Failure(findings));
      else this.#call?.resolve(result);
      this.#call = null;
    };
    return worker;
  }
}
