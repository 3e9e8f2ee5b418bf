// What the compiler answers. Ranges count UTF-16 units, as strings do.

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {[from: number, to: number]} Range
 *
 * @typedef {object} Finding
 * @property {string} code
 * @property {"error" | "warning" | "hint"} severity
 * @property {string} message
 * @property {string} help
 * @property {{range: Range, place: string, text: string}[]} labels The first is its place.
 * @property {{title: string, range: Range, text: string}[]} fixes
 *
 * @typedef {{findings: Finding[], isGrid: boolean, tokens: {kind: string, range: Range}[]}} Analysis
 *
 * @typedef {{language: string, text: string}} Text
 * @typedef {{name: string, bytes: Bytes}} Upload A file that the page has read.
 * @typedef {Text | Upload} Input
 * @typedef {Record<string, string>} Options Those of the command line, by name.
 *
 * @typedef {{text: string, isComplete: boolean}} Typed Input for a program, and whether it ends there.
 * @typedef {{status: "ended" | "waiting" | "failed", fault: string}} Outcome How a run stopped.
 *
 * @typedef {"step" | "over" | "continue"} Motion
 *
 * @typedef {object} State Where the debugger stands.
 * @property {"running" | "paused" | "waiting" | "failed"} status
 * @property {Finding[]} faults
 * @property {number} steps
 * @property {Range | null} next The command that is next, unless the program has ended.
 * @property {number} head
 * @property {number} first The number of the first of the cells.
 * @property {number[]} cells
 * @property {{name: string, isArray: boolean, values: number[]}[] | null} variables Those in scope, if the program has statements.
 * @property {number} written How many bytes have been printed by this step.
 */

export {};
