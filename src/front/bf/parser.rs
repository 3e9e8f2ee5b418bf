//! The BF parser.
//!
//! Loops nest, but the grammar is flat, and brackets are matched once it has been read. A recursive
//! grammar overflows the stack on deep nesting, and its recovery takes quadratic time.

use chumsky::DefaultExpected;
use chumsky::error::LabelError;
use chumsky::input::{IterInput, ValueInput};
use chumsky::prelude::*;
use chumsky::util::MaybeRef;

use super::lexer::{self, Token};
use crate::diagnostic::{Findings, Span};
use crate::ir::{Balanced, BracketError, Command, Notation, Program, Unbalanced};

pub(crate) fn parse(text: &str, findings: &mut Findings) -> Result<Balanced, Unbalanced> {
    // Tokens are lexed as they are needed, and carry their spans, since asking this kind of
    // input for a span lexes the token again.
    let nowhere = SimpleSpan::from(0..0);
    let tokens = IterInput::new(lexer::tokens(text).map(move |token| (token, nowhere)), nowhere);
    let (program, errors) = file(text.as_bytes()).parse(tokens).into_output_errors();
    for error in errors.into_iter().filter_map(|ParseError(error)| error) {
        error.report(Notation::Source, findings);
    }
    program.expect("every sequence of tokens is a file, if not a sound one")
}

fn file<'s, I>(
    text: &'s [u8],
) -> impl Parser<'s, I, Result<Balanced, Unbalanced>, extra::Err<ParseError>>
where
    I: ValueInput<'s, Token = (Token, Span)>,
{
    let shebang = select! { (Token::Shebang, _) => () };
    let commands = select! {
        (Token::Commands, Span { start, end }) => Commands { symbols: &text[start as usize..end as usize], offset: start },
    };
    shebang.or_not().ignore_then(commands.repeated().collect()).validate(|program, _, emitter| {
        Balanced::new(program).inspect_err(|unbalanced| {
            unbalanced.errors().for_each(|error| emitter.emit(ParseError(Some(error))));
        })
    })
}

/// Empty for a token that one rule does not take, since another rule always does.
struct ParseError(Option<BracketError>);

impl<'s, I: Input<'s>> chumsky::error::Error<'s, I> for ParseError {}

impl<'s, I: Input<'s>> LabelError<'s, I, DefaultExpected<'s, I::Token>> for ParseError {
    fn expected_found<E>(_: E, _: Option<MaybeRef<'s, I::Token>>, _: I::Span) -> Self {
        Self(None)
    }
}

struct Commands<'s> {
    symbols: &'s [u8],
    offset: u32,
}

impl<'s> FromIterator<Commands<'s>> for Program<Command> {
    fn from_iter<I: IntoIterator<Item = Commands<'s>>>(stretches: I) -> Self {
        let mut program = Self::new();
        for Commands { symbols, offset } in stretches {
            program.extend_adjacent(symbols.iter().copied().map(Command::from_byte), offset);
        }
        program
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::diagnostic::Source;

    #[track_caller]
    fn check(text: &str, expected: &str) {
        let found: String = parse(text, &mut Findings::default())
            .unwrap()
            .ops()
            .iter()
            .map(|command| command.symbol())
            .collect();
        assert_eq!(found, expected);
    }

    #[test]
    fn all_else_is_a_comment() {
        check("", "");
        check("a+é[🙂-]\0!>#<#!.,", "+[-]><.,");
    }

    #[test]
    fn only_a_first_line_is_a_shebang() {
        check("#!/usr/bin/env -S boustro run", "");
        for ending in ["\n", "\r\n", "\r"] {
            check(&format!("#!/bin/bf -x [{ending}+"), "+");
        }
        check(" #!-\n+", "-+");
        check("\n#!-\n+", "-+");
        check("#-\n+", "-+");
    }

    /// The offsets of the brackets that are left when adjacent pairs are struck out until none remains.
    fn unmatched_by_striking_pairs(text: &str) -> Vec<u32> {
        let mut brackets: Vec<_> = text.match_indices(['[', ']']).collect();
        while let Some(pair) =
            brackets.windows(2).position(|pair| (pair[0].1, pair[1].1) == ("[", "]"))
        {
            brackets.drain(pair..pair + 2);
        }
        brackets.iter().map(|(offset, _)| *offset as u32).collect()
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(1024))]

        #[test]
        fn commands_and_errors_are_where_a_plain_reading_finds_them(text in r"[-+<>.,\[\] \né#]{0,30}") {
            let unmatched = unmatched_by_striking_pairs(&text);
            let mut findings = Findings::default();
            match parse(&text, &mut findings) {
                Ok(program) => {
                    prop_assert!(unmatched.is_empty());
                    let ops = program.ops().iter().enumerate();
                    let found: Vec<_> = ops.map(|(index, op)| (program.origin(index).start as usize, op.symbol())).collect();
                    prop_assert_eq!(found, text.match_indices(|c| "><+-.,[]".contains(c)).collect::<Vec<_>>());
                }
                Err(_) => {
                    let report = findings.into_report(&Source::empty(""), &[]);
                    let places = report.diagnostics().iter().map(|found| found.span().unwrap().start);
                    prop_assert_eq!(places.collect::<Vec<_>>(), unmatched);
                }
            }
        }
    }
}
