// What the page can ask of a worker. A program's output is posted on the way, as `{output}`.

/** @import { Analysis, Bytes, Finding, Input, Motion, Options, Outcome, State, Text, Typed, Upload } from "./types.js" */
/** @import { Compiled } from "../../dist/compiler.js" */
import { Debugger, Source, check, checkNote, checkPhoto, decrypt, hide, isEncrypted } from "../../dist/compiler.js";
import { Outbox } from "./outbox.js";
import { runCommand } from "./wasi.js";

/** How long the debugger works before the page gets its state, in milliseconds. */
const SLICE = 40;

/** How long a run that was stopped is replayed for. */
const REPLAY = 300;

/** What `run` runs, or else all that the source prints. @type {WebAssembly.Module | Uint8Array} */
let program;
/** The input that its source gives. @type {Uint8Array | undefined} */
let ownInput;
let isEofChosen = false;
/** @type {Debugger} */
let session;

/** @template T @param {Input} input @param {Options} options @param {(source: Source) => T} use */
function withSource(input, options, use) {
  const given = JSON.stringify(options);
  const source = "bytes" in input ? Source.fromFile(input.name, input.bytes, given) : Source.fromText(input.language, input.text, given);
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

/** @param {Compiled} compiled @returns {{file: Bytes, warnings: Finding[], isEnlarged: boolean, isScrubbed: boolean}} */
const withSummary = (compiled) => ({ ...JSON.parse(compiled.summary), file: intoBytes(compiled) });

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

  /** @param {Upload} photo */
  checkPhoto: (photo) => checkPhoto(photo.bytes),

  /** @param {string | Upload} note @param {Upload | null} photo @param {string} passphrase */
  hide: (note, photo, passphrase) => withSummary(hide(typeof note === "string" ? new TextEncoder().encode(note) : note.bytes, photo?.bytes, passphrase)),

  isEncrypted,
  checkNote,

  /** @param {Bytes} output @param {string} passphrase */
  decrypt: (output, passphrase) => /** @type {Bytes} */ (decrypt(output, passphrase)),

  /**
   * Prepares what `run` runs. For a file that has a drawing of its own, `file` is that drawing as a PNG.
   * @param {Input} input @param {Options} options
   * @returns {{kind: string, language: string, warnings: Finding[], file: Bytes | null}}
   */
  load: (input, options) =>
    withSource(input, options, (source) => {
      const kind = source.kind();
      // A script's BF sees the end of its input under any rule.
      [ownInput, isEofChosen] = [source.input(), "eof" in options || source.language() === "script"];
      const file = kind === "drawing" && "bytes" in input ? intoBytes(emit(source, "picture", options)) : null;
      program = kind === "program" ? new WebAssembly.Module(intoBytes(emit(source, "wasm", options))) : source.output();
      return { kind, language: source.language(), warnings: JSON.parse(source.warnings()), file };
    }),

  /**
   * A worker cannot wait for the page, so a run that needs more input is done again with more.
   * @param {Typed} typed @param {number} shown The bytes that earlier runs printed.
   * @returns {Outcome}
   */
  run({ text, isComplete }, shown) {
    if (program instanceof Uint8Array) {
      postMessage({ output: program });
      return { status: "ended", fault: "" };
    }
    const outbox = new Outbox(shown);
    const outcome = runCommand(program, ownInput ?? new TextEncoder().encode(text), isComplete || !!ownInput, isEofChosen, (bytes) => outbox.write(bytes));
    outbox.flush();
    return outcome;
  },

  /**
   * Ending a worker loses the output that it held back. If the program hung early, the debugger can
   * print that again, since it never holds any.
   * @param {Input} input @param {Options} options @param {Typed} typed @param {number} shown
   */
  replay: (input, options, typed, shown) =>
    withSource(input, options, (source) => {
      const replay = newSession(source, options);
      replay.giveInput(typed.text, typed.isComplete);
      replay.begin("continue", true);
      advanceFor(replay, REPLAY);
      postMessage({ output: replay.takeOutput().slice(shown) });
      replay.free();
    }),

  /** @param {Text} text @param {Options} options @returns {State} */
  debug: (text, options) =>
    withSource(text, options, (source) => {
      const old = session;
      session = newSession(source, options);
      old?.free();
      return JSON.parse(session.state());
    }),

  /** @param {Motion} motion @param {boolean} isForwards */
  begin: (motion, isForwards) => session.begin(motion, isForwards),

  /** @param {Typed} typed */
  giveInput: ({ text, isComplete }) => session.giveInput(text, isComplete),

  /** @returns {State} */
  advance() {
    advanceFor(session, SLICE);
    postMessage({ output: session.takeOutput() });
    return JSON.parse(session.state());
  },
};
