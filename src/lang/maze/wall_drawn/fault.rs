//! What can be wrong with a wall-drawn text.

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::lang::maze::warnings;
use crate::wording::clipped;

#[derive(Clone, Copy)]
pub(super) enum Fault {
    OutOfLine(Span),
    Outside(Span),
    BothEnds(Span),
    PartWall(Span),
    Covered(Span),
}

impl Fault {
    pub(super) fn code(self) -> Code {
        match self {
            Self::OutOfLine(_) => Code::RAGGED_ROW,
            Self::Outside(_) | Self::BothEnds(_) => Code::UNKNOWN_CELL,
            Self::PartWall(_) | Self::Covered(_) => Code("doubtful-maze"),
        }
    }

    pub(super) fn diagnostic(self) -> Diagnostic {
        let (span, message, help) = match self {
            Self::OutOfLine(span) => (
                span,
                "this wall does not meet the walls beside it",
                "line up the posts of all rows, with a line for the rooms between each two; look for a missing or an extra space",
            ),
            Self::Outside(span) => (
                span,
                "this lies outside the maze's posts",
                "put a marker in a room or in a gap of a wall, and keep notes out of the file",
            ),
            Self::BothEnds(span) => (
                span,
                "the start and an exit are in one room, which is one cell",
                "move one of them, or draw a post between them; to read each character as a cell, name the walls with `--walls`",
            ),
            Self::PartWall(span) => return warnings::part_wall(span),
            Self::Covered(span) => return warnings::covered_wall(span),
        };
        Diagnostic::new(self.code(), message, help).with_label(span, "here")
    }
}

pub(super) fn unknown(span: Span, text: &str) -> Diagnostic {
    let message = format!("`{}` is not a wall or floor", clipped(&text[span.range()]));
    let help = "between drawn walls, a space, `.` or `*` is floor, `S` or `A` the start and `E`, `F`, `G` or `B` an exit; put spaces in place of other marks, and remove a title or a note";
    Diagnostic::new(Code::UNKNOWN_CELL, message, help)
        .with_label(span, "the first unknown character of this row")
}
