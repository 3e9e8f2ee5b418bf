//! The program that prints a note.
//!
//! Text takes fewest commands through the [printer], and dense data when it is [packed]. Either
//! program then gets a [seal].

use super::packed;
use crate::diagnostic::Error;
use crate::ir::{Balanced, Program};
use crate::printer::{printer, printer_length};
use crate::seal::{self, Note};

/// Whether packing takes fewer commands, and about how many the shorter way takes.
fn plan(bytes: &[u8]) -> (bool, u64) {
    let (packed, printed) = (packed::length(bytes), printer_length(bytes));
    (packed < printed, seal::LENGTH + packed.min(printed))
}

/// The program of a note. Each command has the origin of its byte.
pub(super) fn program(bytes: &Program<u8>) -> Result<Balanced, Error> {
    let (is_packed, _) = plan(bytes.ops());
    let body = if is_packed { packed::program(bytes) } else { printer(bytes)? };
    Ok(seal::sealed(&body, Note::of(bytes.ops())))
}

/// Whether the note cannot fit in so many commands, by more than a sample of it can mislead.
pub(super) fn is_far_past(bytes: &[u8], commands: usize) -> bool {
    let (is_packed, estimate) = plan(bytes);
    let percent = if is_packed { 97 } else { 70 };
    estimate.saturating_sub(seal::LENGTH) * percent / 100 > commands as u64
}

/// About how many of the note's bytes fit in so many commands. An encrypted note's bytes are
/// counted before encryption.
pub(super) fn room(bytes: &[u8], commands: usize) -> usize {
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
