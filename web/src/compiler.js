// The compiler in a worker, which can be stopped at any moment.

/** @import { api } from "./worker/api.js" */
/** @import { Bytes, Finding, Upload } from "./worker/types.js" */
import { byId } from "../../src/back/drawing/html/viewer/dom.js";
import { inflate } from "../../src/back/drawing/html/viewer/unpack.js";

/** @typedef {typeof api} Api */
/** @template T @typedef {T extends Upload ? File : T} Sent What the page passes for a parameter. */
/** @template {unknown[]} List @typedef {{[At in keyof List]: Sent<List[At]>}} AllSent */

const MOST_FILE_BYTES = 256 << 20;

const script = URL.createObjectURL(new Blob([byId("worker").textContent], { type: "text/javascript" }));
export const compiled = inflate(byId("module").textContent).then(WebAssembly.compile);

/** A call was stopped, or another has taken its place. */
export class Stopped extends Error {}

export class Failure extends Error {
  /** @param {Finding[]} findings */
  constructor(findings) {
    const gravest = findings.find(({ severity }) => severity === "error") ?? findings[0];
    super(gravest.message);
    this.finding = gravest;
    this.code = gravest.code;
  }
}

/** The page reads a file, since WebKit lets no worker do so if the page came from disk. @param {File} file @returns {Promise<Upload>} */
async function upload(file) {
  if (file.size > MOST_FILE_BYTES) throw new Error(`this file is larger than ${MOST_FILE_BYTES >> 20} MiB, which is the most that the page opens`);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error("this cannot be read: it is a folder, or it was moved or changed after it was chosen");
  });
  return { name: file.name, bytes: new Uint8Array(buffer) };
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
   * @param {Name} name @param {AllSent<Parameters<Api[Name]>>} args
   * @returns {Promise<Awaited<ReturnType<Api[Name]>>>}
   */
  call(name, ...args) {
    this.cancel();
    const worker = (this.#worker ??= compiled.then((module) => this.#start(module)));
    return new Promise((resolve, reject) => {
      const call = (this.#call = { resolve, reject });
      Compiler.#send(worker, name, args).catch((error) => this.#call === call && this.stop(error));
    });
  }

  /** A file's bytes are handed over, which spares a copy. @param {Promise<Worker>} worker @param {string} name @param {unknown[]} given */
  static async #send(worker, name, given) {
    const uploads = await Promise.all(given.map((it) => (it instanceof File ? upload(it) : null)));
    const args = given.map((it, at) => uploads[at] ?? it);
    (await worker).postMessage({ name, args }, uploads.flatMap((it) => it?.bytes.buffer ?? []));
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
      if (crash) return this.stop(new Error(`the browser gave up, most likely because this is too large for its memory (${crash})`));
      if (findings) this.#call?.reject(new Failure(findings));
      else this.#call?.resolve(result);
      this.#call = null;
    };
    return worker;
  }
}
