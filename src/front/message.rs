//! The simplest language: any bytes are a program that prints them.

use super::language::WrittenAs;
use super::{Form, Language, Parsed, ReadOptions};
use crate::diagnostic::{Findings, Report, Source, Span};
use crate::input::Input;
use crate::ir::Program;

pub(crate) static LANGUAGE: Language = Language {
    name: "message",
    description: "Any bytes, as a program that prints them",
    extensions: &[],
    shared_extensions: &[],
    written_as: WrittenAs::Either,
    read,
};

fn read(input: Input, _: &ReadOptions) -> Result<Parsed, Report> {
    let name = input.name().to_owned();
    // The bytes are kept exactly. The text is only what a diagnostic shows of them.
    let (mut bytes, mut text) = (Program::new(), String::new());
    let mut push = |encoded: &[u8], shown: char| {
        let start = text.len();
        text.push(shown);
        bytes.extend_from(encoded.iter().copied(), Span::from_range(start..text.len()));
    };
    for chunk in input.into_bytes()?.utf8_chunks() {
        for character in chunk.valid().chars() {
            push(character.encode_utf8(&mut [0; 4]).as_bytes(), character);
        }
        chunk.invalid().chunks(1).for_each(|byte| push(byte, '?'));
    }
    let source = Source::text(&name, text);
    Ok(Parsed { source, form: Form::Bytes(bytes), findings: Findings::default() })
}
