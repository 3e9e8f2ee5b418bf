//! The options that the backends which read the optimised IR share.

use boustro::optimiser::IrOptions;
use boustro::{BackendOption, CellBits, Eof, Error, Job, TapeRule};

pub(super) const CELL_BITS: BackendOption = BackendOption::new::<CellBits>(
    "cell-bits",
    "BITS",
    "The width of a cell in ir, asm, c and wasm: 8, 16 or 32 [default: 8]",
);

pub(super) const EOF: BackendOption = BackendOption::new::<Eof>(
    "eof",
    "RULE",
    "What , stores at the end of the input in c and wasm: unchanged, zero or max [default: unchanged]",
);

pub(super) const TAPE: BackendOption = BackendOption::new::<TapeRule>(
    "tape",
    "RULE",
    "What < does at cell 0 in ir, c and wasm: grow, clamp or strict [default: grow]",
);

pub(super) const OPTIMISER: BackendOption = BackendOption::new::<String>(
    "optimiser",
    "SWITCH",
    "Whether ir, asm, c and wasm are optimised [default: on]",
)
.with_choices(&[("on", ""), ("off", "")]);

pub(super) fn read(job: Job<'_>) -> Result<IrOptions, Error> {
    let mut options = IrOptions::default();
    (options.cell_bits, options.tape) =
        (job.option(&CELL_BITS)?.unwrap_or_default(), job.option(&TAPE)?.unwrap_or_default());
    options.optimise = job.option(&OPTIMISER)?.is_none_or(|word: String| word == "on");
    Ok(options)
}
