//! What a processor must provide: the instructions for each small step of the code.

use dynasmrt::relocations::Relocation;
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi, VecAssembler};

use super::lanes::Lanes;
use crate::engine::bytecode::{Bytecode, Charge, Operand, Place};
use crate::ir::CellBits;
use crate::optimiser::Operator;

/// A macro assembler. Methods that have the name of an [op](crate::engine::bytecode::Op) do that
/// op. Distances on the tape are in bytes.
pub(super) trait Emitter {
    type Relocation: Relocation;

    /// How far a conditional jump can go, in bytes.
    const BRANCH_RANGE: usize;
    /// How far an unconditional jump can go.
    const JUMP_RANGE: usize;

    /// Emits the prologue, which is the entry point, and the epilogue that every pause jumps to.
    fn new(code: &Bytecode, bits: CellBits) -> Self;

    fn assembler(&mut self) -> &mut VecAssembler<Self::Relocation>;
    fn finish(self) -> Option<Vec<u8>>;

    fn set(&mut self, to: Place, value: u32);
    fn add(&mut self, to: Place, amount: u32);
    fn set_scaled(&mut self, to: Place, from: Place, factor: u32);
    fn add_scaled(&mut self, to: Place, from: Place, factor: u32);
    fn combine(&mut self, operator: Operator, register: u32, with: Operand);

    fn shift(&mut self, distance: i32);
    /// Puts the base plus `offset` in this word of the frame.
    fn save_address(&mut self, offset: i32, word: usize);
    fn forget_row(&mut self);
    fn retrace(&mut self, offset: i32, is_leftward: bool);

    fn jump(&mut self, label: DynamicLabel);
    fn jump_if_zero(&mut self, test: Place, label: DynamicLabel);
    /// `start` is a position in the code, however far back.
    fn jump_back_unless_zero(&mut self, test: Place, start: usize);
    /// Jumps if the base plus `offset` is below the frame's lowest base. The comparison is signed,
    /// as an offset may be larger than the base's address.
    fn jump_if_below(&mut self, offset: i32, label: DynamicLabel);
    /// Jumps if the base plus `offset` is above the frame's highest base, by a signed comparison.
    fn jump_if_above(&mut self, offset: i32, label: DynamicLabel);
    fn jump_if_stopped(&mut self, label: DynamicLabel);
    /// Returns the index of an op to the caller.
    fn pause(&mut self, index: u32);

    /// The charge has at least one term. The sum can overflow only if `may_overflow`.
    fn charge(&mut self, charge: &Charge, may_overflow: bool, failed: DynamicLabel);
    /// Takes `(distance >> zeros) × factor` steps, for the distance from the start of the scan.
    fn charge_scan(&mut self, zeros: u32, factor: i64, failed: DynamicLabel);

    /// Moves the base to the first lane that is zero.
    fn search(&mut self, lanes: Lanes);
    /// Adds `amounts` to every four bytes, span by span, up to a span in which a lane is zero.
    fn add_to_whole_spans(&mut self, lanes: Lanes, amounts: u32);

    fn position(&mut self) -> usize {
        self.assembler().offset().0
    }

    fn new_label(&mut self) -> DynamicLabel {
        self.assembler().new_dynamic_label()
    }

    fn bind(&mut self, label: DynamicLabel) {
        self.assembler().dynamic_label(label);
    }
}

/// A reciprocal with 32 fractional bits, by which a product divides a number of 16 bits exactly.
pub(super) fn reciprocal(divisor: u32) -> u32 {
    u32::MAX / divisor + 1
}
