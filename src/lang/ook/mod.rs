//! Ook!, which spells each BF command as a pair of words. Its grammar is `grammar/ook.ebnf`.

mod form;
mod lexer;
mod parser;
#[cfg(test)]
mod tests;
mod warnings;

use crate::diagnostic::{Error, Span};
use crate::driver::{Assistant, Language, Parsed, ReadOptions, Token, TokenKind, Tokens, Unit};
use crate::input::Input;
use crate::ir::{Balanced, Command, Matched, Unbalanced};
use crate::wording::with_thousands;
use form::Form;
use lexer::OokToken;

pub(super) static LANGUAGE: Language =
    Language::new("ook", "Ook!, in words or as bare . ? and !", parse)
        .with_extensions(&["ook"])
        .with_lexer(|text| tokens(text, Form::of(text)));

fn parse(input: Input, _: &ReadOptions) -> Result<Parsed, Error> {
    Parsed::from_text(&LANGUAGE, input, |text, findings| {
        let form = Form::of(text);
        let (program, errors) = parser::parse(text, form);
        *findings = errors;
        findings.extend(warnings::doubtful_line(text, form));
        Ook { form, program }
    })
}

fn tokens(text: &str, form: Form) -> Tokens<'_> {
    Box::new(lexer::lex(text).map(move |(token, span)| {
        let kind = match token {
            _ if form.is_code(token) => TokenKind::Operator,
            OokToken::Blank | OokToken::LineEnd => TokenKind::Whitespace,
            _ => TokenKind::Comment,
        };
        Token { kind, span }
    }))
}

struct Ook {
    form: Form,
    program: Result<Balanced, Unbalanced>,
}

impl Unit for Ook {
    fn program(&self) -> Result<Balanced, Error> {
        Ok(self.program.clone()?)
    }

    fn assistant(&self) -> Option<&dyn Assistant> {
        Some(self)
    }
}

impl Assistant for Ook {
    fn hover(&self, _: &str, offset: u32) -> Option<(Span, String)> {
        let program = &Matched::of(&self.program).program;
        let index = program.index_at(offset)?;
        let command = program.ops()[index];
        let does = match command {
            Command::Right => "moves the head right",
            Command::Left => "moves the head left",
            Command::Increment => "adds 1 to the cell",
            Command::Decrement => "subtracts 1 from the cell",
            Command::Output => "prints the cell",
            Command::Input => "reads a byte into the cell",
            Command::Open => "skips its loop if the cell is zero",
            Command::Close => "repeats its loop unless the cell is zero",
        };
        let [number, count] = [index + 1, program.ops().len()].map(|it| with_thousands(it as u64));
        let text =
            format!("Command {number} of {count} {does}. In BF it is `{}`.", command.symbol());
        Some((program.origin(index), text))
    }

    fn brackets(&self, _: &str, offset: u32) -> Option<[Span; 2]> {
        Matched::of(&self.program).brackets_at(offset)
    }

    fn folds(&self, _: &str) -> Vec<Span> {
        Matched::of(&self.program).loop_extents()
    }

    /// Both halves of a pair take the colour of its command.
    fn highlights<'a>(&'a self, text: &'a str, within: Span) -> Option<Tokens<'a>> {
        let program = &Matched::of(&self.program).program;
        let tokens = tokens(text, self.form).skip_while(move |it| it.span.end <= within.start);
        Some(Box::new(tokens.map(move |token| match program.index_at(token.span.start) {
            Some(index) if token.kind == TokenKind::Operator => {
                Token { kind: TokenKind::of_command(program.ops()[index]), ..token }
            }
            _ => token,
        })))
    }
}
