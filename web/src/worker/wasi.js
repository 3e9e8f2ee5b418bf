// The four calls of WASI preview 1 that the `wasm` backend's modules make.

/** @import { Outcome } from "./types.js" */

const STDOUT = 1;
const CHARACTER_DEVICE = 2;

/** As on the command line, a program that reads so often past the end of its input is taken to be endless. */
const MOST_EMPTY_READS = 10_000;
const ENDLESS = "the program keeps reading after its input has ended; try “store 0” for the option “At the end of input”";

/** Unwinds a module. */
class Exit {
  /** @param {Outcome["status"]} status */
  constructor(status) {
    this.status = status;
  }
}

/**
 * Runs a command module to its end, or until it has read all of an input that is not complete.
 * @param {WebAssembly.Module} module @param {Uint8Array} input @param {boolean} isComplete
 * @param {boolean} isEofChosen Otherwise the program may expect another rule at the end of its input.
 * @param {(bytes: Uint8Array) => void} print
 * @returns {Outcome}
 */
export function runCommand(module, input, isComplete, isEofChosen, print) {
  let [fault, emptyReads] = ["", 0];

  /** The modules pass one buffer at a time. `transfer` returns how much of it was used. @param {(file: number, buffer: Uint8Array) => number} transfer */
  const withBuffer = (transfer) => (/** @type {number[]} */ ...[file, vector, , result]) => {
    const words = new DataView(memory.buffer);
    const buffer = new Uint8Array(memory.buffer, words.getUint32(vector, true), words.getUint32(vector + 4, true));
    words.setUint32(result, transfer(file, buffer), true);
    return 0;
  };

  const wasi_snapshot_preview1 = {
    fd_write: withBuffer((file, buffer) => {
      if (file === STDOUT) print(buffer);
      else fault += new TextDecoder().decode(buffer);
      return buffer.length;
    }),
    fd_read: withBuffer((_, buffer) => {
      if (input.length === 0 && !isComplete) throw new Exit("waiting");
      if (input.length === 0 && !isEofChosen && ++emptyReads > MOST_EMPTY_READS) {
        fault = ENDLESS;
        throw new Exit("failed");
      }
      const part = input.subarray(0, buffer.length);
      buffer.set(part);
      input = input.subarray(part.length);
      return part.length;
    }),
    // A terminal gets each line as soon as it is printed.
    fd_fdstat_get(/** @type {number} */ _, /** @type {number} */ result) {
      new Uint8Array(memory.buffer)[result] = CHARACTER_DEVICE;
      return 0;
    },
    proc_exit(/** @type {number} */ status) {
      throw new Exit(status === 0 ? "ended" : "failed");
    },
  };

  const { exports } = new WebAssembly.Instance(module, { wasi_snapshot_preview1 });
  const { memory, _start } = /** @type {{memory: WebAssembly.Memory, _start(): void}} */ (exports);
  try {
    _start();
    return { status: "ended", fault };
  } catch (exit) {
    if (exit instanceof Exit) return { status: exit.status, fault: fault.trim() };
    throw exit;
  }
}
