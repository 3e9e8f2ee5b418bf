//! The native code of a program, to be looked at and not run.

use super::lower::{self, Tuning};
use super::native;
use crate::ir::TapeRule;
use crate::optimiser::{Ir, Statement};

/// The code that a run with no bounds makes of an [`Ir`], for this processor.
///
/// The code starts with a prologue and an epilogue, and ends with the exits for guards that fail.
/// Input and output are left to the caller, so the code is of no use outside the engine.
#[derive(Debug)]
pub struct MachineCode {
    ir: Ir,
    /// The instructions.
    pub bytes: Vec<u8>,
    /// The offset at which the code of the last statement ends.
    pub end: usize,
    /// The offset of the code of each IR instruction, and then the end of the last one's code.
    starts: Vec<u32>,
}

impl MachineCode {
    /// Returns `None` where the engine has no native code, or unless the IR is for a tape that
    /// [grows](TapeRule::Grow). The engine applies the other rules when a guard fails.
    pub fn new(ir: Ir) -> Option<Self> {
        let ir = Some(ir).filter(|ir| ir.settings.left_edge == TapeRule::Grow)?.guarded();
        let code = lower::lower(&ir, Tuning { favours_registers: true, polls: false });
        let (bytes, op_starts) = native::assemble(&code, ir.settings.cell_bits)?;
        let starts: Vec<_> = code.starts.iter().map(|&op| op_starts[op as usize]).collect();
        Some(Self { ir, bytes, end: *starts.last()? as usize, starts })
    }

    /// Each statement, guards included, and the offset at which its code starts. Assignments that
    /// are computed together share an offset.
    pub fn statements(&self) -> impl Iterator<Item = (usize, Statement)> {
        self.ir.statements().map(|statement| (self.starts[statement.inst] as usize, statement))
    }
}
