//! How to run a program, and the points on which BF implementations differ.

/// How to run a program. The defaults are the same for source and for images.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunOptions {
    /// The width of a cell.
    pub cell_bits: CellBits,
    /// What `,` does at the end of the input.
    pub eof: Eof,
    /// What lies left of cell 0.
    pub tape: TapeRule,
    /// What runs the program. It changes nothing but the speed.
    pub engine: Engine,
    /// The most commands that the program may execute, if there is a bound.
    pub max_steps: Option<u64>,
}

/// What runs the optimised program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Machine code on x86-64. On other processors, and on a system that refuses executable
    /// memory, the interpreter takes its place.
    #[default]
    Native,
    /// The portable interpreter.
    Interpreter,
}

/// The width of a cell. Cells wrap, and `.` writes the low byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CellBits {
    /// 8 bits.
    #[default]
    Eight,
    /// 16 bits.
    Sixteen,
    /// 32 bits.
    ThirtyTwo,
}

/// What `,` does at the end of the input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Eof {
    /// The cell keeps its value.
    #[default]
    Unchanged,
    /// The cell becomes 0.
    Zero,
    /// The cell becomes its largest value, which is −1.
    Max,
}

/// What lies left of cell 0. To the right, every tape grows up to 1 GiB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TapeRule {
    /// More cells.
    #[default]
    Grow,
    /// Nothing: `<` stays at cell 0.
    Clamp,
    /// Nothing: `<` at cell 0 is an error.
    Strict,
}
