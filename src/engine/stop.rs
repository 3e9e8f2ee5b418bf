//! Why a program did not reach its end.

use std::io;

use super::RunOptions;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::ir::Balanced;
use crate::{input, limits};

#[derive(Debug)]
pub(super) enum Stop {
    /// The move with this index in the program would leave the tape.
    OutOfBounds(Edge, usize),
    /// The command with this index would be one step too many.
    OutOfSteps(usize),
    /// The time ran out before the command with this index.
    OutOfTime(usize),
    /// The `,` with this index failed.
    Read(io::Error, usize),
    Write(io::Error),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edge {
    CellZero,
    Limit,
    /// The system has no memory for more cells.
    Memory,
}

impl Stop {
    pub(super) fn explain(self, program: &Balanced, options: RunOptions) -> Error {
        match self {
            Self::OutOfBounds(edge, command) => {
                let diagnostic = edge
                    .diagnostic()
                    .with_label(program.origin(command), "this move leaves the tape");
                diagnostic.into()
            }
            Self::OutOfSteps(command) => {
                let diagnostic = Diagnostic::new(
                    Code::StepLimit,
                    "the program reached its limit of steps",
                    "it may be in an endless loop; if it only needs longer, raise `--max-steps`",
                )
                .with_label(program.origin(command), "it was stopped before this command");
                diagnostic.into()
            }
            Self::OutOfTime(command) => {
                let help =
                    "it may be in an endless loop; if it only needs longer, raise `--timeout`";
                time_limit(help).with_label(program.origin(command), "it was stopped here").into()
            }
            Self::Read(error, command)
                if error.kind() == io::ErrorKind::TimedOut && options.timeout.is_some() =>
            {
                let help = "give it its input with `--input` or `<`, or raise `--timeout`";
                time_limit(help)
                    .with_label(program.origin(command), "it was waiting for input here")
                    .into()
            }
            Self::Read(error, _) => input::unreadable("the program's input", &error).into(),
            Self::Write(error) => Error::Write(error),
        }
    }
}

fn time_limit(help: &'static str) -> Diagnostic {
    Diagnostic::new(Code::TimeLimit, "the program reached its limit of time", help)
}

impl Edge {
    fn diagnostic(self) -> Diagnostic {
        match self {
            Self::CellZero => Diagnostic::new(
                Code::TapeUnderflow,
                "the program moved left of cell 0",
                "start it with a few `>` to make room, or run it with `--tape grow`",
            ),
            Self::Limit => Diagnostic::new(
                Code::TapeLimit,
                format!("the tape reached its limit of {} GiB", limits::TAPE_BYTES >> 30),
                "look for a loop that keeps moving one way; the program may expect another `--eof` or `--cell-bits`",
            ),
            Self::Memory => Diagnostic::new(
                Code::TapeLimit,
                "the system has no memory for a longer tape",
                "look for a loop that keeps moving one way, or give the program more memory",
            ),
        }
    }
}
