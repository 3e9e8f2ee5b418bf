//! The commands by which a note proves that it is whole.
//!
//! ```text
//! MARK [ kind length commands checksum ] ++++[>++<-] MARK >+.>-.<.  [-] MARK
//! ```
//!
//! Every part that is added is a loop on a cell that is zero, so no interpreter enters it. The
//! marks say that there should be a check. Damage may destroy the check, so a mark also follows
//! each outermost loop, ends the program, and is inside any loop that prints: whatever is left that
//! can print text has a mark nearby.

mod fragment;
mod note;
mod scrap;

pub(crate) use fragment::{is_tidy, may_be_fragment, may_print_text};
pub use note::Note;
pub(crate) use note::{does_not_fit, is_encrypted, share_that_fits, too_large};
pub(crate) use scrap::Scrap;

use flate2::Crc;

use crate::diagnostic::Span;
use crate::ir::Command::{Close, Decrement, Increment, Left, Open, Right};
use crate::ir::{Balanced, Command, Program};

/// `[[+-[><[-+]<]>]-]`. No program has a use for the mark, and no part of it balances but its inner
/// loops. `shrink` spoils the mark wherever it stands, by cancelling the `+-`.
pub(crate) const MARK: [Command; 17] = [
    Open, Open, Increment, Decrement, Open, Right, Left, Open, Decrement, Increment, Close, Left,
    Close, Right, Close, Decrement, Close,
];

/// The mark on a path that is followed from its other end.
const BACKWARDS: [Command; MARK.len()] = {
    let mut mark = MARK;
    mark.reverse();
    mark
};

/// The fields are numbers in base 4, whose digits are `><+-`. The widths of the fields before the
/// checksum: whether the note is encrypted, its length, and how many commands follow the check.
const FIELDS: [usize; 3] = [1, 14, 15];

/// The width of the checksum: a CRC-32 of the other fields and of all that follows the check.
const CHECKSUM: usize = 16;

const CHECK: usize = FIELDS[0] + FIELDS[1] + FIELDS[2] + CHECKSUM;

const CLEAR: [Command; 3] = [Open, Decrement, Close];

/// How many commands a seal adds to a program that has one loop, and does not end with that loop.
pub(crate) const LENGTH: u64 = (3 * MARK.len() + CHECK + 2 + CLEAR.len()) as u64;

pub(crate) fn sealed(body: &Balanced, note: Note) -> Balanced {
    let origin = |index: usize| match body.ops().is_empty() {
        true => Span::before(0),
        false => body.origin(index),
    };
    let (mut program, mut copied) = (Program::new(), 0);
    program.extend_from(head(&[Right; CHECK]), origin(0));
    let start = program.ops().len();
    for it in body.loops() {
        if it.open() >= copied {
            program.extend_from_part(body, copied..it.close() + 1);
            program.extend_from(MARK, origin(it.close()));
            copied = it.close() + 1;
        }
    }
    if copied < body.ops().len() {
        program.extend_from_part(body, copied..body.ops().len());
        program.extend_from(CLEAR.into_iter().chain(MARK), origin(body.ops().len() - 1));
    }
    let check = check(note, &program.ops()[start..]);
    program.ops_mut()[MARK.len() + 1..][..CHECK].copy_from_slice(&check);
    Balanced::new(program).expect("only whole loops were added")
}

fn head(check: &[Command]) -> impl Iterator<Item = Command> {
    MARK.into_iter().chain([Open]).chain(check.iter().copied()).chain([Close])
}

fn check(note: Note, rest: &[Command]) -> Vec<Command> {
    let digits = |(number, width): (usize, usize)| {
        (0..width).rev().map(move |place| Command::ALL[number >> (2 * place) & 3])
    };
    let numbers = [note.is_encrypted.into(), note.length, rest.len()];
    let mut check: Vec<_> = numbers.into_iter().zip(FIELDS).flat_map(digits).collect();
    let (mut crc, mut symbols) = (Crc::new(), Vec::new());
    for commands in [&check[..]].into_iter().chain(rest.chunks(1 << 16)) {
        symbols.splice(.., commands.iter().map(|command| command.to_byte()));
        crc.update(&symbols);
    }
    check.extend(digits((crc.sum() as usize, CHECKSUM)));
    check
}

/// What a program's commands say of being a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seal {
    Absent,
    Broken,
    Whole(Note),
}

impl Seal {
    pub(crate) fn of(commands: &[Command]) -> Self {
        // A stroke may tear each mark. Ten commands of a mark are rare enough to count near the
        // ends, where the marks are, but a long program might have them somewhere by chance.
        let near = commands.len().min(512);
        let ends = [&commands[..near], &commands[commands.len() - near..]];
        let is_torn = || ends.into_iter().any(has_part_of_mark::<10>);
        match whole(commands) {
            Some(note) => Self::Whole(note),
            None if is_marked(commands) || is_torn() => Self::Broken,
            None if has_part_of_mark::<{ MARK.len() }>(commands) => Self::Broken,
            None => Self::Absent,
        }
    }
}

fn has_part_of_mark<const LENGTH: usize>(commands: &[Command]) -> bool {
    let mut parts = MARK.array_windows::<LENGTH>().chain(BACKWARDS.array_windows());
    parts.any(|part| commands.array_windows().any(|it| it == part))
}

fn whole(commands: &[Command]) -> Option<Note> {
    let (found, rest) = commands.split_at_checked(MARK.len() + CHECK + 2)?;
    let fields = found.strip_prefix(&MARK)?.strip_prefix(&[Open])?;
    let (kind, length) = (fields[0], &fields[FIELDS[0]..][..FIELDS[1]]);
    let length = length.iter().fold(0, |number, &digit| number << 2 | digit as usize & 3);
    let note = Note { length, is_encrypted: kind != Right };
    head(&check(note, rest)).eq(found.iter().copied()).then_some(note)
}

/// Whether the commands start as a note's do. An enlargement repeats some commands, so a slightly
/// longer prefix also counts if it matches once each run is taken as one command.
pub(crate) fn is_marked(commands: &[Command]) -> bool {
    let runs = commands.chunk_by(PartialEq::eq).map(|run| &run[0]);
    commands.starts_with(&MARK[..6]) || runs.take(8).eq(&MARK[1..9])
}
