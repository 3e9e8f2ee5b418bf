//! The BF front end. Its grammar is `grammar/bf.ebnf`.

mod lexer;
mod parser;

pub(crate) use parser::parse;

use super::{Form, Language, Parsed};
use crate::diagnostic::{Report, Source, decode};
use crate::input::Input;

pub(super) static LANGUAGE: Language = Language {
    name: "bf",
    description: "Brainfuck source",
    extensions: &["bf", "b", "brainfuck"],
    recognises: |_| false,
    read,
};

fn read(input: Input) -> Result<Parsed, Report> {
    let name = input.name().to_owned();
    let bytes = input.into_source_bytes()?;
    let program = parse(&decode(&bytes));
    let source = Source::text(&name, bytes);
    match program {
        Ok(program) => Ok(Parsed { source, form: Form::Program(program) }),
        Err(unbalanced) => Err(Report::new(&source, unbalanced.diagnostics())),
    }
}
