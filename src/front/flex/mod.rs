//! The flex front end. Its grammar is `grammar/flex.ebnf`.

mod lexer;
mod moves;
mod parser;
#[cfg(test)]
mod tests;
mod text;
mod word;

pub(crate) use lexer::{Head, Statement, Tail, Token, statements, takes_a_move};
pub(crate) use parser::parse;

use super::language::WrittenAs;
use super::{Form, Language, Parsed, ReadOptions};
use crate::diagnostic::Report;
use crate::input::Input;

pub(super) static LANGUAGE: Language = Language {
    name: "flex",
    description: "Hexahexaflexagons and their moves",
    extensions: &["flex"],
    shared_extensions: &[],
    written_as: WrittenAs::Text,
    read,
};

fn read(input: Input, _: &ReadOptions) -> Result<Parsed, Report> {
    Parsed::from_text(input, |text, findings| Form::Flexings(parse(text, findings).into()))
}
