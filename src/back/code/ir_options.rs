//! The options that the backends which read the optimised IR share.

use std::str::FromStr;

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

pub(super) const OPTIMISER: BackendOption = BackendOption::new::<Switch>(
    "optimiser",
    "SWITCH",
    "Whether ir, asm, c and wasm are optimised: on or off [default: on]",
);

struct Switch(bool);

impl FromStr for Switch {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "on" => Ok(Self(true)),
            "off" => Ok(Self(false)),
            _ => Err("the optimiser is `on` or `off`"),
        }
    }
}

pub(super) fn read(job: Job<'_>) -> Result<IrOptions, Error> {
    let mut options = IrOptions::default();
    (options.cell_bits, options.tape) =
        (job.option(&CELL_BITS)?.unwrap_or_default(), job.option(&TAPE)?.unwrap_or_default());
    options.optimise = job.option(&OPTIMISER)?.is_none_or(|Switch(is_on)| is_on);
    Ok(options)
}
