//! The BF front end. Its grammar is `grammar/bf.ebnf`.

mod lexer;
mod parser;

use std::sync::Arc;

pub(crate) use parser::parse;

use super::language::WrittenAs;
use super::{Form, Language, Parsed, ReadOptions};
use crate::diagnostic::Report;
use crate::input::Input;
use crate::ir::Order;

pub(super) static LANGUAGE: Language = Language {
    name: "bf",
    description: "Brainfuck source",
    extensions: &["bf", "b", "brainfuck"],
    shared_extensions: &[],
    written_as: WrittenAs::Text,
    read,
};

fn read(input: Input, _: &ReadOptions) -> Result<Parsed, Report> {
    Parsed::from_text(input, |text, findings| {
        let program =
            parse(text).inspect_err(|unbalanced| unbalanced.report(findings, Order::OfReading));
        Form::Commands(program.map(Arc::new).map_err(Arc::new))
    })
}
