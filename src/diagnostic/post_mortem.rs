//! Where a program stood when a fault, a limit or an interrupt stopped it.

use std::fmt::{self, Display};

use super::{Dump, Source, Span};
use crate::wording::pluralised;

#[derive(Clone, Debug)]
pub(crate) struct PostMortem {
    /// The `[` of each enclosing loop, from the innermost. At most `MOST_LOOPS` are kept.
    pub(super) loops: Vec<Span>,
    /// How many loops enclose the place in all.
    pub(super) depth: usize,
    pub(super) tape: Dump,
    pub(super) input_ended: bool,
}

impl PostMortem {
    const MOST_LOOPS: usize = 8;

    pub(crate) fn new(
        mut loops: impl Iterator<Item = Span>,
        tape: Dump,
        input_ended: bool,
    ) -> Self {
        let kept: Vec<_> = loops.by_ref().take(Self::MOST_LOOPS).collect();
        Self { depth: kept.len() + loops.count(), loops: kept, tape, input_ended }
    }

    /// The lines that follow the help in the [human](super::Format::Human) format.
    pub(super) fn display(&self, source: &Source) -> impl Display {
        fmt::from_fn(move |out| {
            writeln!(out)?;
            for &span in &self.loops {
                writeln!(out, "  in the loop at {}", source.place(span))?;
            }
            if let more @ 1.. = self.depth - self.loops.len() {
                writeln!(out, "  and in {}", pluralised(more as u64, "more loop"))?;
            }
            write!(out, "  with the head on cell {}\n{}", self.tape.head, self.tape)
        })
    }
}
