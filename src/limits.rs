//! The sizes past which boustro refuses a job.

/// The largest source file, and the most that is read from a pipe, in bytes.
pub(crate) const SOURCE_BYTES: u64 = 256 << 20;

/// The longest that a text of this length may become by formatting. Only loops nested by the
/// hundred thousand need so much indentation.
pub(crate) fn formatted_bytes(length: usize) -> usize {
    length.saturating_mul(4).saturating_add(32 << 20).min(SOURCE_BYTES as usize)
}

/// The largest image or grid, in pixels. The limit keeps every pixel's index within a `u32`.
pub(crate) const PIXELS: u64 = 250_000_000;

/// The longest tape, in bytes. A phone ends a browser's tab long before that has 1 GiB.
pub(crate) const TAPE_BYTES: usize = if cfg!(target_family = "wasm") { 64 << 20 } else { 1 << 30 };

/// The most commands that are optimised as a whole.
pub(crate) const IR_COMMANDS: usize = 16 << 20;

/// The most commands in a program that is debugged, dumped or profiled.
pub(crate) const DEBUGGED_COMMANDS: usize = 16 << 20;

/// The most memory for the tapes of a debugging session's snapshots, in bytes.
pub(crate) const SNAPSHOT_BYTES: usize = 64 << 20;

/// The most diagnostics shown for one file. The rest are counted.
pub(crate) const DIAGNOSTICS: usize = 50;

/// The most lints of one code that `check --fix` mends before it reads the file again.
pub(crate) const FIXES: usize = 100_000;

/// The most semantic tokens in one answer to an editor.
pub(crate) const EDITOR_TOKENS: usize = 500_000;

/// The most folds, inlay hints, completions or stack frames in one answer to an editor.
pub(crate) const EDITOR_ITEMS: usize = 10_000;
