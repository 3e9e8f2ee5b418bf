//! Deoptimisation points.

/// A place where the tape is exactly as the source leaves it, so that the source can take over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Checkpoint {
    /// The index of the command that comes next. If a bracket is just before it, that bracket has
    /// been counted as a step, but may still have to jump.
    pub(crate) command: u32,
    /// The head, from the base.
    pub(crate) head: i32,
}
