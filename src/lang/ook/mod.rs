//! Ook!, which spells each BF command as a pair of words. Its grammar is `grammar/ook.ebnf`.

mod form;
mod lexer;
mod parser;
#[cfg(test)]
mod tests;
mod warnings;

use super::spelled::Spelled;
use crate::diagnostic::{Diagnostic, Error};
use crate::driver::{Language, Parsed, ReadOptions, Token, TokenKind, Tokens};
use crate::input::Input;
use form::Form;
use lexer::OokToken;

pub(super) static LANGUAGE: Language =
    Language::new("ook", "Ook!, in words or as bare . ? and !", parse)
        .with_extensions(&["ook"])
        .with_recogniser(evidence)
        .with_lexer(|text| tokens(text, Form::of(text)));

fn parse(input: Input, _: &ReadOptions) -> Result<Parsed, Error> {
    Parsed::from_text(&LANGUAGE, input, |text, findings| {
        let form = Form::of(text);
        let (program, errors) = parser::parse(text, form);
        // A misspelt word has its error already.
        let start = |found: &Diagnostic| found.span().map(|span| span.start);
        let is_new = |it: &Diagnostic| {
            form == Form::Short
                || errors.clone().into_iter().all(|error| start(&error) != start(it))
        };
        let warning = warnings::doubtful_line(text, form).filter(is_new);
        *findings = errors;
        findings.extend(warning);
        Spelled {
            program,
            lexer: Box::new(move |text| tokens(text, form)),
            description: String::new(),
        }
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

/// Ook!'s words are code wherever they stand, but bare marks are only if little else is there.
fn evidence(text: &str) -> f64 {
    let (form, mut code, mut prose) = (Form::of(text), 0, 0);
    for (token, span) in lexer::lex(text) {
        match token {
            _ if form.is_code(token) => code += span.range().len(),
            OokToken::Prose | OokToken::Mark => prose += span.range().len(),
            _ => {}
        }
    }
    match form {
        Form::Long => 8.0 * (code as f64 - prose as f64 / 4.0),
        // No program prints without a `!`.
        Form::Short if text.contains('!') && code >= 4 => 8.0 * (code as f64 - 4.0 * prose as f64),
        Form::Short => 0.0,
    }
}
