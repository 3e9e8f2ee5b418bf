//! The BF front end. Its grammar is `grammar/bf.ebnf`.

mod lexer;
mod parser;

pub(crate) use parser::parse;

use super::language::WrittenAs;
use super::{Form, Language, Parsed, ReadOptions};
use crate::diagnostic::Report;
use crate::input::Input;

pub(super) static LANGUAGE: Language = Language {
    name: "bf",
    description: "Brainfuck source",
    extensions: &["bf", "b", "brainfuck"],
    shared_extensions: &[],
    written_as: WrittenAs::Text,
    read,
};

fn read(input: Input, _: &ReadOptions) -> Result<Parsed, Report> {
    Parsed::from_text(input, |text, findings| Form::Commands(parse(text, findings)))
}
