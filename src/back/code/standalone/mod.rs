//! The backends whose output runs without boustro, and what they share.

pub(super) mod c;
mod outline;
#[cfg(feature = "wasm")]
pub(super) mod wasm;

use boustro::optimiser::{BinaryOperator, Expression, Ir, IrOptions};
use boustro::{BackendOption, Eof, Error, Job};

use super::ir_options::{self, CELL_BITS, EOF, OPTIMISER, TAPE};
use outline::Function;

const OPTIONS: &[BackendOption] = &[CELL_BITS, EOF, TAPE, OPTIMISER];

/// A program with its guards, cut into functions.
struct Outlined {
    options: IrOptions,
    eof: Eof,
    /// Each function calls only earlier functions, and the last is the whole program.
    functions: Vec<Function>,
}

impl Outlined {
    fn of(job: Job<'_>) -> Result<Self, Error> {
        let (options, eof) = (ir_options::read(job)?, job.option(&EOF)?.unwrap_or_default());
        let ir = Ir::new(job.program()?, options)?.guarded();
        Ok(Self { options, eof, functions: outline::outline(ir.statements(), job.program()?)? })
    }
}

/// Whether a value that is worked out in 32 bits may have bits above the width of a cell. Sums and
/// products can ignore the extra bits, but division and comparison cannot.
fn may_overflow(expression: &Expression) -> bool {
    use BinaryOperator::{Add, Multiply, Subtract};
    matches!(
        expression,
        Expression::Binary(Add | Subtract | Multiply, _) | Expression::Conditional(_)
    )
}
