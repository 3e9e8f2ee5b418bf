// What the page can ask of a worker. A program's output is posted on the way, as `{output}`.

/** @import { Analysis, Bytes, Finding, Input, Motion, Options, State, Text } from "./types.js" */
/** @import { Compiled } from "../../dist/compiler.js" */
import { Debugger, Source, check, checkNote, decrypt, hide, isEncrypted } from "../../dist/compiler.js";
import { Outbox } from "./outbox.js";
import { runCommand } from "./wasi.js";

/** How long the debugger works before the page gets its state, in milliseconds. */
const SLICE = 40;

/** How long a run that was stopped is replayed for. */
const REPLAY = 300;

/** @type {WebAssembly.Module} */
let program;
/** The input that its source gives. @type {Uint8Array | undefined} */
let ownInput;
/** @type {Debugger} */
let session;

/** @param {Blob} file */
const bytesOf = async (file) => new Uint8Array(await file.arrayBuffer());

/** @template T @param {Input} input @param {Options} options @param {(source: Source) => T} use */
async function withSource(input, options, use) {
  const source = input instanceof Blob ? Source.fromImage(await bytesOf(input), options.from) : Source.fromText(input.language, input.text, JSON.stringify(options));
  try {
    return use(source);
  } finally {
    source.free();
  }
}

/** @param {Source} source @param {string} backend @param {Options} options */
const emit = (source, backend, options) => source.emit(backend, JSON.stringify(options));

/** @param {Compiled} compiled */
const intoBytes = (compiled) => /** @type {Bytes} */ (compiled.intoFile());

/** @param {Compiled} compiled @returns {{file: Blob, warnings: Finding[], isEnlarged: boolean, isScrubbed: boolean}} */
const withSummary = (compiled, type = "") => ({ ...JSON.parse(compiled.summary), file: new Blob([intoBytes(compiled)], { type }) });

/** @param {Source} source @param {Options} options */
const newSession = (source, options) => new Debugger(source, options["cell-bits"] ?? "8", options.eof ?? "unchanged");

/** Works on its motion until that is over, or the time is. @param {Debugger} session @param {number} milliseconds */
function advanceFor(session, milliseconds) {
  const until = performance.now() + milliseconds;
  while (!session.advance() && performance.now() < until);
}

export const api = {
  /** @param {Text} source @param {Options} options @returns {Analysis} */
  check: ({ language, text }, options) => JSON.parse(check(language, text, JSON.stringify(options))),

  /** @param {Input} input @param {string} backend @param {Options} options */
  emit: (input, backend, options) => withSource(input, options, (source) => withSummary(emit(source, backend, options))),

  /** @param {string} note @param {Blob | null} photo @param {string} passphrase */
  async hide(note, photo, passphrase) {
    return withSummary(hide(note, photo && (await bytesOf(photo)), passphrase), "image/png");
  },

  isEncrypted,
  checkNote,

  /** @param {Bytes} output @param {string} passphrase */
  decrypt: (output, passphrase) => /** @type {Bytes} */ (decrypt(output, passphrase)),

  /**
   * Compiles the program that `run` runs, unless it is a whole note, whose text is returned instead.
   * @param {Input} input @param {Options} options
   * @returns {Promise<{warnings: Finding[], note: Bytes | undefined}>}
   */
  load: (input, options) =>
    withSource(input, options, (source) => {
      const note = /** @type {Bytes | undefined} */ (source.note());
      ownInput = source.input();
      if (!note) program = new WebAssembly.Module(intoBytes(emit(source, "wasm", options)));
      return { warnings: JSON.parse(source.warnings()), note };
    }),

  /**
   * A worker cannot wait for the page, so a run that needs more input is done again with more.
   * @param {string} input @param {boolean} isComplete @param {number} shown The bytes that earlier runs printed.
   */
  run(input, isComplete, shown) {
    const outbox = new Outbox(shown);
    const outcome = runCommand(program, ownInput ?? new TextEncoder().encode(input), isComplete || !!ownInput, (bytes) => outbox.write(bytes));
    outbox.flush();
    return outcome;
  },

  /**
   * Ending a worker loses the output that it held back. If the program hung early, the debugger can
   * print that again, since it never holds any.
   * @param {Input} input @param {Options} options @param {string} typed @param {boolean} isComplete @param {number} shown
   */
  replay: (input, options, typed, isComplete, shown) =>
    withSource(input, options, (source) => {
      const replay = newSession(source, options);
      replay.giveInput(typed);
      if (isComplete) replay.giveInput(null);
      replay.begin("continue", true);
      advanceFor(replay, REPLAY);
      postMessage({ output: replay.takeOutput().slice(shown) });
      replay.free();
    }),

  /** @param {Text} text @param {Options} options @returns {Promise<State>} */
  debug: (text, options) =>
    withSource(text, options, (source) => {
      const old = session;
      session = newSession(source, options);
      old?.free();
      return JSON.parse(session.state());
    }),

  /** @param {Motion} motion @param {boolean} isForwards */
  begin: (motion, isForwards) => session.begin(motion, isForwards),

  /** @param {string | null} text */
  giveInput: (text) => session.giveInput(text),

  /** @returns {State} */
  advance() {
    advanceFor(session, SLICE);
    postMessage({ output: session.takeOutput() });
    return JSON.parse(session.state());
  },
};
