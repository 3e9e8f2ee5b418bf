//! A note: any bytes, as a program that prints them and can prove that it is whole.
//!
//! Text takes fewest commands through the [printer](pass::printer), and dense data when it is
//! [packed]. Either program then gets a [seal].

mod fragment;
mod packed;
mod seal;
#[cfg(test)]
mod tests;

pub(crate) use fragment::{is_tidy, may_be_fragment, may_print_text};
pub(crate) use seal::{Seal, is_marked};

use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{Balanced, Program, Size};
use crate::pass;
use crate::wording::pluralised;

/// What is known of a note without running it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// How many bytes it prints.
    pub length: usize,
    /// Whether those are an age file.
    pub is_encrypted: bool,
}

impl Note {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        Self { length: bytes.len(), is_encrypted: is_encrypted(bytes) }
    }

    /// About how long it was before any encryption.
    fn plain_length(self) -> usize {
        /// The armor's first and last lines, and age's header, nonce and tag in Base64.
        const OVERHEAD: usize = 320;
        match self.is_encrypted {
            // A line of armor takes 65 bytes to hold 48.
            true => self.length.saturating_sub(OVERHEAD) / 65 * 48,
            false => self.length,
        }
    }
}

pub(crate) fn is_encrypted(output: &[u8]) -> bool {
    output.starts_with(b"-----BEGIN AGE ENCRYPTED FILE-----")
        || output.starts_with(b"age-encryption.org/v1\n")
}

/// Whether packing takes fewer commands, and about how many the shorter way takes.
fn plan(bytes: &[u8]) -> (bool, u64) {
    let (packed, printed) = (packed::length(bytes), pass::printer_length(bytes));
    (packed < printed, seal::LENGTH + packed.min(printed))
}

/// The program of a note. Each command has the origin of its byte.
pub(crate) fn program(bytes: &Program<u8>) -> Result<Balanced, Diagnostic> {
    let (is_packed, _) = plan(bytes.ops());
    let body = if is_packed { packed::program(bytes) } else { pass::printer(bytes)? };
    Ok(seal::sealed(&body, Note::of(bytes.ops())))
}

/// Whether the note cannot fit in so many commands, by more than a sample of it can mislead.
pub(crate) fn is_far_past(bytes: &[u8], commands: usize) -> bool {
    let (is_packed, estimate) = plan(bytes);
    let percent = if is_packed { 97 } else { 70 };
    estimate.saturating_sub(seal::LENGTH) * percent / 100 > commands as u64
}

/// About how many of its bytes fit in so many commands. Of an encrypted note, those are the bytes
/// before encryption.
pub(crate) fn room(bytes: &[u8], commands: usize) -> usize {
    let (mut fits, mut too_many) = (0, bytes.len());
    while fits + 1 < too_many {
        let middle = fits.midpoint(too_many);
        // A fiftieth is kept in hand for what a sample misses.
        if plan(&bytes[..middle]).1 * 51 / 50 <= commands as u64 {
            fits = middle
        } else {
            too_many = middle
        }
    }
    Note { length: fits, ..Note::of(bytes) }.plain_length()
}

/// The same for a note that is already a program of `needed` commands.
pub(crate) fn share_that_fits(note: Note, needed: usize, commands: usize) -> usize {
    let body = |commands: usize| (commands as u64).saturating_sub(seal::LENGTH);
    let length = note.length as u64 * body(commands) / body(needed).max(1);
    Note { length: length as usize, ..note }.plain_length()
}

/// The error for a note of which only `room` bytes fit. It has no label, which would quote the note.
pub(crate) fn does_not_fit(size: Size, room: usize) -> Diagnostic {
    let room = match room {
        0 => "none".into(),
        _ => format!("about {}", pluralised(room as u64, "byte")),
    };
    let message = format!("the note is too long: {size} has room for {room} of it");
    let help = "use a larger size or carrier, or let `compile --grow` enlarge this one";
    Diagnostic::new(Code::DoesNotFit, message, help)
}

/// The same where no size would do.
pub(crate) fn too_large(room: usize) -> Diagnostic {
    let room = pluralised(room as u64, "byte");
    let message = format!("the note is too long: the limit leaves room for about {room} of it");
    Diagnostic::new(Code::TooLarge, message, "compress it, or split it into several notes")
}
