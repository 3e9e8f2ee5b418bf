//! Why a program did not reach its end.

use std::io;

use crate::diagnostic::{Code, Diagnostic, Dump, Error, PostMortem};
use crate::input;
use crate::ir::{Balanced, Eof, TapeRule};

/// Each index names a command that has not been executed. The tape is as that command finds it.
#[derive(Debug)]
pub(super) enum Stop {
    /// The move with this index in the program would leave the tape.
    OutOfBounds(Edge, usize),
    /// The command with this index would be one step too many.
    OutOfSteps(usize),
    /// The stop flag was seen before the command with this index.
    Interrupted(usize),
    /// The `,` with this index would read past the end of the input once too often.
    EndlessInput(usize),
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

/// What else a report on a [`Stop`] needs.
pub(super) struct Circumstances {
    pub(super) tape: Dump,
    /// The rule that the last `,` followed, if it found the input at its end.
    pub(super) eof: Option<Eof>,
    pub(super) has_timeout: bool,
    /// Whether the user set the stop flag, and not the timer.
    pub(super) by_user: bool,
}

impl Stop {
    pub(super) fn explain(self, program: &Balanced, circumstances: Circumstances) -> Error {
        const STEPS: &str =
            "it may be in an endless loop; if it only needs longer, raise `--max-steps`";
        const TIME: &str =
            "it may be in an endless loop; if it only needs longer, raise `--timeout`";
        const USER: &str = "if it seemed to hang, `--profile` shows which loops take its steps";
        const INPUT: &str =
            "give it its input with `--input` or `<`, or end what you type with Ctrl-D";
        const LATE_INPUT: &str = "give it its input with `--input` or `<`, or raise `--timeout`";
        let Circumstances { tape, eof, has_timeout, by_user } = circumstances;
        let flagged = |user_help, timer_help| match by_user {
            true => (Code::INTERRUPTED, "the program was interrupted".into(), user_help),
            false => (Code::TIME_LIMIT, "the program reached its limit of time".into(), timer_help),
        };
        let ((code, mut message, help), command, label) = match self {
            Self::OutOfBounds(edge, at) => (edge.describe(), at, "this move leaves the tape"),
            Self::OutOfSteps(at) => {
                let message = "the program reached its limit of steps".into();
                ((Code::STEP_LIMIT, message, STEPS), at, "it was stopped before this command")
            }
            Self::EndlessInput(at) => {
                let help = "`--eof unchanged` lets it go on";
                let found = (Code::ENDLESS_INPUT, "the program kept reading".into(), help);
                (found, at, "there is nothing left to read here")
            }
            Self::Interrupted(at) => (flagged(USER, TIME), at, "it was stopped here"),
            Self::Read(error, at)
                if error.kind() == io::ErrorKind::TimedOut && (has_timeout || by_user) =>
            {
                // A terminal can give more input after an end.
                let label = match eof {
                    Some(_) => "it read on past the end, and was waiting here for more",
                    None => "it was waiting for input here",
                };
                (flagged(INPUT, LATE_INPUT), at, label)
            }
            Self::Read(error, _) => return input::unreadable("the program's input", &error),
            Self::Write(error) => return Error::from(error),
        };
        let mut help = help.to_owned();
        if let Some(eof) = eof {
            message += ", after its input had ended";
            help = format!("{}. Otherwise, {help}", other_rules(eof));
        }
        let loops = program.table().open_at(command).map(|it| program.origin(it.open()));
        Diagnostic::new(code, message, help)
            .with_label(program.origin(command), label)
            .with_post_mortem(PostMortem::new(loops, tape, eof.is_some()))
            .into()
    }
}

/// A program that runs on after its input has most often been written for another rule. Each
/// rule leads only to later ones, so that the advice comes to an end.
fn other_rules(eof: Eof) -> &'static str {
    match eof {
        Eof::Unchanged => {
            "at the end of the input `,` leaves the cell unchanged; if the program expects 0 or -1 there, run it with `--eof zero` or `--eof max`"
        }
        Eof::Zero => {
            "at the end of the input `,` gives 0; if the program expects -1 there, run it with `--eof max`"
        }
        Eof::Max => {
            "at the end of the input `,` gives -1; the program may expect no change or 0 there"
        }
    }
}

impl Edge {
    fn describe(self) -> (Code, String, &'static str) {
        match self {
            Self::CellZero => (
                Code::TAPE_UNDERFLOW,
                "the program moved left of cell 0".into(),
                "start it with a few `>` to make room, or run it with `--tape grow`",
            ),
            Self::Limit => (
                Code::TAPE_LIMIT,
                TapeRule::limit_message(),
                "look for a loop that keeps moving one way; the program may expect another `--eof` or `--cell-bits`",
            ),
            Self::Memory => (
                Code::TAPE_LIMIT,
                "the system has no memory for a longer tape".into(),
                "look for a loop that keeps moving one way, or give the program more memory",
            ),
        }
    }
}
