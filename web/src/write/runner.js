// Running a source, and stepping through it.

/** @import { Motion, Options, Range, State, Text } from "../worker/types.js" */
import { grouped } from "../../../src/back/drawing/html/viewer/captions.js";
import { byId, make } from "../../../src/back/drawing/html/viewer/dom.js";
import { Compiler, Stopped } from "../compiler.js";
import { Terminal } from "../terminal.js";
import { explain, sentence } from "../wording.js";

/** @typedef {{motion: Motion, isForwards: boolean, mayBeLong: boolean}} Move */

/** By the id of its button, each motion and whether it goes forwards. Rewind starts anew, so that other input can be given. @type {Record<string, [Motion, boolean]>} */
const MOTIONS = {
  "to-start": ["continue", false],
  "step-back": ["step", false],
  step: ["step", true],
  "step-over": ["over", true],
  "to-end": ["continue", true],
};

/** @param {State} state */
function describeTape({ first, cells, head }) {
  return cells.map((value, index) => {
    const character = value > 32 && value < 127 ? String.fromCharCode(value) : "";
    const cell = make("li", [make("small", [String(first + index)]), " ", make("b", [String(value)]), " ", make("i", [character])]);
    cell.setAttribute("aria-current", String(first + index === head));
    return cell;
  });
}

/** The status line has room for this many variables, and this many elements of each. */
const [MOST_VARIABLES, MOST_ELEMENTS] = [6, 8];

/** @param {State} state */
function describeNext({ variables }) {
  if (!variables) return "The lit command is next.";
  const shown = variables.slice(-MOST_VARIABLES).map(({ name, isArray, values }) => {
    const list = values.slice(0, MOST_ELEMENTS).join(", ") + (values.length > MOST_ELEMENTS ? ", …" : "");
    return ` ${name} = ${isArray ? `[${list}]` : list}`;
  });
  return `The lit statement is next.${shown.join(";")}`;
}

export class Runner {
  #compiler = new Compiler();
  #terminal = new Terminal(byId("write-terminal"), this.#compiler);
  #isDebugging = false;
  /** The motions that have been asked for and are not over. @type {Set<Move>} */
  #moves = new Set();
  /** Steps queue up, so that no press of a button is lost. */
  #queue = Promise.resolve();
  /** Ends a wait for input. */
  #cancelInput = () => {};

  /** @param {() => [Text, Options]} current @param {(next: Range | null) => void} onMove */
  constructor(current, onMove) {
    this.current = current;
    this.onMove = onMove;
    byId("run").onclick = () => this.run();
    // It is not `disabled` when idle, which would lose the keyboard's focus.
    byId("write-stop").onclick = () => {
      if (byId("write-stop").getAttribute("aria-disabled") === "true") return;
      this.#pause();
      if (this.#isDebugging) return;
      this.#terminal.stop();
      this.#tell("Stopped.");
    };
    for (const [id, [motion, isForwards]] of Object.entries(MOTIONS)) {
      byId(id).onclick = () => {
        // A single step always ends. Any other motion may not, so it gives way to the next.
        this.#pause([...this.#moves].filter((move) => move.mayBeLong));
        const move = { motion, isForwards, mayBeLong: motion !== "step" };
        this.#moves.add(move);
        this.#queue = this.#queue.then(() => this.#attempt(() => this.#move(move))).then(() => void this.#moves.delete(move));
      };
    }
  }

  /** Forgets the run of a source that has changed. */
  reset() {
    this.#halt("");
    this.#terminal.clear();
  }

  run() {
    this.reset();
    this.#attempt(async () => {
      this.#tell("Compiling…", true);
      await this.#compiler.call("load", ...this.current());
      const fault = await this.#terminal.run(...this.current(), (status) => this.#tell(status, true));
      this.#tell(fault || (this.#terminal.isEmpty ? "Finished, with no output." : "Finished."));
    });
  }

  /** @param {string} status */
  #halt(status) {
    this.#pause();
    this.#compiler.cancel();
    this.#isDebugging = false;
    byId("tape").hidden = true;
    this.onMove(null);
    this.#tell(status);
  }

  #pause(moves = [...this.#moves]) {
    moves.forEach((move) => this.#moves.delete(move));
    this.#terminal.form.hidden = true;
    this.#cancelInput();
  }

  /** @param {Move} move */
  async #move(move) {
    if (!this.#moves.has(move)) return;
    const { motion, isForwards } = move;
    const isRewind = motion === "continue" && !isForwards;
    if (!this.#isDebugging || isRewind) {
      // Back goes on from where Run got to.
      const { reach } = this.#terminal;
      const retraces = reach !== null && motion === "step" && !isForwards;
      if (retraces) this.#terminal.rewind();
      else this.#terminal.clear();
      this.#tell("Compiling…", true);
      this.#show(await this.#compiler.call("debug", ...this.current()));
      this.#isDebugging = true;
      if (retraces) {
        await this.#compiler.call("giveInput", this.#terminal.typed);
        move.mayBeLong = true;
        await this.#travel(move, "continue", true, reach);
      } else if (motion !== "continue" || isRewind) {
        // The first step shows the start, with nothing done yet.
        return;
      }
    }
    if (this.#moves.has(move)) await this.#travel(move, motion, isForwards, null);
  }

  /**
   * Goes on until the motion is over, or `move` is withdrawn.
   * @param {Move} move @param {Motion} motion @param {boolean} isForwards
   * @param {number | null} reach When retracing a run, the output at which to pause. No input is then asked for.
   */
  async #travel(move, motion, isForwards, reach) {
    await this.#compiler.call("begin", motion, isForwards);
    for (;;) {
      const state = await this.#compiler.call("advance");
      if (state.status === "paused" || state.status === "failed") return this.#show(state);
      const hasCaughtUp = reach !== null && (state.status === "waiting" || state.written >= reach);
      const givesWay = hasCaughtUp || !this.#moves.has(move) || (state.status === "waiting" && this.#moves.size > 1);
      this.#show(givesWay ? { ...state, status: "paused" } : state);
      if (givesWay) return;
      if (state.status === "running") continue;
      /** @type {Promise<undefined>} */
      const cancelled = new Promise((resolve) => (this.#cancelInput = () => resolve(undefined)));
      const typed = await Promise.race([this.#terminal.ask(), cancelled]);
      if (!typed) return this.#isDebugging ? this.#show({ ...state, status: "paused" }) : undefined;
      await this.#compiler.call("giveInput", typed);
    }
  }

  /** @param {State} state */
  #show(state) {
    const { status, faults, steps, next, written } = state;
    byId("tape").hidden = false;
    byId("tape").replaceChildren(...describeTape(state));
    this.#terminal.show(written);
    this.onMove(next);
    const done = `${grouped(steps)} ${steps === 1 ? "step" : "steps"}`;
    const words = {
      running: `Running: ${done} so far.`,
      waiting: `After ${done}, the program is waiting for you to type something.`,
      failed: `After ${done}: ${sentence(faults[0]?.message ?? "")}`,
      paused: next ? `After ${done}. ${describeNext(state)}` : `Finished after ${done}.`,
    };
    this.#tell(words[status], status === "running" || status === "waiting");
  }

  /** @param {() => Promise<void>} work */
  #attempt(work) {
    return work().catch((error) => void (error instanceof Stopped || this.#halt(explain(error))));
  }

  /** @param {string} status */
  #tell(status, isBusy = false) {
    byId("write-status").textContent = status;
    byId("write-stop").setAttribute("aria-disabled", String(!isBusy));
  }
}
