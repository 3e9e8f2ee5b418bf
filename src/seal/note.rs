//! What a seal says of its note, and the errors for a note that is too long.

use super::LENGTH;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::Size;
use crate::wording::pluralised;

/// What is known of a note without running it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    /// How many bytes the note's program prints.
    pub length: usize,
    /// Whether the printed bytes are an age file.
    pub is_encrypted: bool,
}

impl Note {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        Self { length: bytes.len(), is_encrypted: is_encrypted(bytes) }
    }

    /// About how long the note was before any encryption.
    pub(crate) fn plain_length(self) -> usize {
        /// The armour's first and last lines, and age's header, nonce and tag in Base64.
        const OVERHEAD: usize = 320;
        match self.is_encrypted {
            // A line of armour takes 65 bytes to hold 48.
            true => self.length.saturating_sub(OVERHEAD) / 65 * 48,
            false => self.length,
        }
    }
}

pub(crate) fn is_encrypted(output: &[u8]) -> bool {
    output.starts_with(b"-----BEGIN AGE ENCRYPTED FILE-----")
        || output.starts_with(b"age-encryption.org/v1\n")
}

/// About how many bytes fit in so many `commands`, of a note whose program has more: `needed`.
pub(crate) fn share_that_fits(note: Note, needed: usize, commands: usize) -> Option<usize> {
    let body = |commands: usize| (commands as u64).saturating_sub(LENGTH);
    let length = note.length as u64 * body(commands) / body(needed).max(1);
    (needed > commands).then(|| Note { length: length as usize, ..note }.plain_length())
}

/// The error for a note of which only `room` bytes fit, with no label, which would quote the note.
pub(crate) fn does_not_fit(size: Size, room: usize) -> Diagnostic {
    let room = match room {
        0 => "none".into(),
        _ => format!("about {}", pluralised(room as u64, "byte")),
    };
    let message = format!("the note is too long: {size} has room for {room} of it");
    let help = "use a larger size or carrier, or let `compile --grow` enlarge this one";
    Diagnostic::new(Code::DOES_NOT_FIT, message, help)
}

/// The error for a note that is too long for any size. The limit has room for `room` bytes.
pub(crate) fn too_large(room: usize) -> Diagnostic {
    let room = pluralised(room as u64, "byte");
    let message = format!("the note is too long: the limit leaves room for about {room} of it");
    Diagnostic::new(Code::TOO_LARGE, message, "compress it, or split it into several notes")
}
