//! The simplest language: any bytes are a note, and its [program] prints them.

#[cfg(feature = "encryption")]
pub mod encryption;
mod packed;
mod program;
#[cfg(test)]
mod tests;

use std::io::{Read, Write};
use std::sync::{Arc, OnceLock};

use crate::diagnostic::{Error, Findings, Source, Span};
use crate::driver::{Evaluator, Form, Language, Parsed, Payload, ReadOptions, Unit, WrittenAs};
use crate::input::Input;
use crate::ir::{Balanced, Program};
use crate::limits;
use crate::seal::{self, Note};

pub(super) static LANGUAGE: Language =
    Language::new("message", "Any bytes, as a program that prints them", parse)
        .written_as(WrittenAs::TextOrImage);

struct Message {
    bytes: Vec<u8>,
    /// The bytes as text, with a `?` for each that is not UTF-8. Origins are spans of this text.
    source: Arc<Source>,
    program: OnceLock<Result<Balanced, Error>>,
}

impl Message {
    fn with_origins(&self) -> Program<u8> {
        let mut bytes = Program::new();
        for (start, character) in self.source.as_text().unwrap_or_default().char_indices() {
            let span = Span::from(start..start + character.len_utf8());
            bytes.extend_from(self.bytes[span.range()].iter().copied(), span);
        }
        bytes
    }
}

impl Unit for Message {
    fn program(&self) -> Result<Balanced, Error> {
        let limit = limits::SOURCE_BYTES as usize;
        if program::is_far_past(&self.bytes, limit) {
            return Err(seal::too_large(program::room(&self.bytes, limit)).into());
        }
        self.program.get_or_init(|| program::program(&self.with_origins())).clone()
    }

    fn form(&self) -> Form<'_> {
        Form::Note(self)
    }

    fn evaluator(&self) -> Option<&dyn Evaluator> {
        Some(self)
    }
}

impl Payload for Message {
    fn note(&self) -> Note {
        Note::of(&self.bytes)
    }

    fn bytes_that_fit(&self, commands: usize) -> Option<usize> {
        let fits = !program::is_far_past(&self.bytes, commands)
            && self.program().is_ok_and(|program| program.ops().len() <= commands);
        (!fits).then(|| program::room(&self.bytes, commands))
    }
}

impl Evaluator for Message {
    fn run(&self, _: &mut dyn Read, output: &mut dyn Write) -> Result<(), Error> {
        Ok(output.write_all(&self.bytes)?)
    }
}

fn parse(input: Input, _: &ReadOptions) -> Result<Parsed, Error> {
    let (name, bytes) = (input.name.to_owned(), input.into_bytes()?);
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|_| '?'));
    }
    let source = Source::text(&name, text);
    let message = Message { bytes, source: Arc::clone(&source), program: OnceLock::new() };
    Ok(Parsed::new(&LANGUAGE, source, message, Findings::default()))
}
