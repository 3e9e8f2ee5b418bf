//! The BF parser.
//!
//! Loops nest, but the grammar is flat, and a validation step then matches the brackets. A
//! recursive grammar overflows the stack on deep nesting, and its recovery takes quadratic time.

use chumsky::DefaultExpected;
use chumsky::error::LabelError;
use chumsky::input::{IterInput, ValueInput};
use chumsky::prelude::*;
use chumsky::util::MaybeRef;

use super::indentation;
use super::lexer::{self, BfToken, Blanks};
use crate::diagnostic::{Findings, Span};
use crate::ir::{Balanced, BracketError, Command, Notation, Program, Unbalanced};

pub(super) struct Syntax {
    pub(super) program: Result<Balanced, Unbalanced>,
    /// The sorted indices of the brackets that have an error, and of the commands that a `]` should
    /// follow.
    pub(super) doubtful: Vec<u32>,
    /// Where each comment token ends, for the lints.
    pub(super) comment_ends: Vec<u32>,
}

pub(super) fn parse(text: &str, findings: &mut Findings) -> Syntax {
    // Tokens are lexed as they are needed, and carry their spans, since asking this kind of
    // input for a span lexes the token again.
    let nowhere = SimpleSpan::from(0..0);
    let tokens = lexer::lex_from(text, 0, Blanks::Joined);
    let tokens = IterInput::new(tokens.map(move |token| (token, nowhere)), nowhere);
    let (syntax, errors) = file(text).parse(tokens).into_output_errors();
    for error in errors.into_iter().filter_map(|ParseError(error)| error) {
        error.report(Notation::BF, findings);
    }
    syntax.expect("every sequence of tokens is a file, if not a sound one")
}

fn file<'s, I>(text: &'s str) -> impl Parser<'s, I, Syntax, extra::Err<ParseError>>
where
    I: ValueInput<'s, Token = (BfToken, Span)>,
{
    let shebang = select! { (BfToken::Shebang, _) => () };
    let item = select! {
        (BfToken::Commands, span @ Span { start, .. }) => Item::Commands(&text.as_bytes()[span.range()], start),
        (BfToken::Spaced, span @ Span { start, .. }) => Item::Spaced(&text.as_bytes()[span.range()], start),
        (BfToken::Blank, _) => Item::Blank,
        (BfToken::Comment, span) => Item::Comment(span),
    };
    let items = shebang.or_not().ignore_then(item.repeated().collect());
    items.validate(|Items { program, comment_ends }, _, emitter| {
        let program = Balanced::matched(program);
        let (doubtful, errors) = match &program {
            Ok(_) => Default::default(),
            Err(unbalanced) => indentation::blame(text, unbalanced).unwrap_or_else(|| {
                (unbalanced.unmatched_indices().into(), unbalanced.errors().collect())
            }),
        };
        errors.into_iter().for_each(|error| emitter.emit(ParseError(Some(error))));
        Syntax { program, doubtful, comment_ends }
    })
}

/// A bracket error, or `None` when a rule rejects a token. A rejection is never reported, since
/// another rule always accepts the token.
struct ParseError(Option<BracketError>);

impl<'s, I: Input<'s>> chumsky::error::Error<'s, I> for ParseError {}

impl<'s, I: Input<'s>> LabelError<'s, I, DefaultExpected<'s, I::Token>> for ParseError {
    fn expected_found<E>(_: E, _: Option<MaybeRef<'s, I::Token>>, _: I::Span) -> Self {
        Self(None)
    }
}

enum Item<'s> {
    /// The commands' symbols, and the offset of the first.
    Commands(&'s [u8], u32),
    /// Symbols with white space among them, and the offset of the first.
    Spaced(&'s [u8], u32),
    Blank,
    Comment(Span),
}

#[derive(Default)]
struct Items {
    program: Program<Command>,
    comment_ends: Vec<u32>,
}

impl<'s> FromIterator<Item<'s>> for Items {
    fn from_iter<I: IntoIterator<Item = Item<'s>>>(items: I) -> Self {
        let mut all = Self::default();
        for item in items {
            match item {
                Item::Commands(symbols, offset) => {
                    all.program
                        .extend_adjacent(symbols.iter().copied().map(Command::from_byte), offset);
                }
                Item::Spaced(bytes, start) => {
                    for (offset, &symbol) in (start..).zip(bytes).filter(|(_, it)| **it > b' ') {
                        all.program.push(Command::from_byte(symbol), Span::at(offset));
                    }
                }
                Item::Blank => {}
                Item::Comment(span) => all.comment_ends.push(span.end),
            }
        }
        all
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
            .program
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
    fn spaced_commands_keep_their_places_however_many_they_are() {
        for gap in [" ", "\r\n", " \t "] {
            let text = format!("+{gap}->{gap}").repeat(5000) + "end.";
            let program = parse(&text, &mut Findings::default()).program.unwrap();
            let origins =
                (0..program.ops().len()).map(|index| program.origin(index).start as usize);
            assert!(origins.eq(text.match_indices(['+', '-', '>', '.']).map(|(offset, _)| offset)));
        }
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

    /// The offsets of the brackets that are left when adjacent pairs are struck out until none
    /// remains.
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
            match parse(&text, &mut findings).program {
                Ok(program) => {
                    prop_assert!(unmatched.is_empty());
                    let ops = program.ops().iter().enumerate();
                    let found: Vec<_> = ops.map(|(index, op)| (program.origin(index).start as usize, op.symbol())).collect();
                    prop_assert_eq!(found, text.match_indices(|c| "><+-.,[]".contains(c)).collect::<Vec<_>>());
                }
                Err(_) => {
                    let report = findings.into_report(&Source::empty(""), &[]);
                    let places = report.diagnostics().iter().map(|found| found.span().unwrap().start);
                    let places: Vec<_> = places.collect();
                    // Indentation may move the blame, but to as few brackets, which also mend the text.
                    let rest = text.char_indices().filter(|&(at, _)| !places.contains(&(at as u32)));
                    prop_assert!(unmatched_by_striking_pairs(&rest.map(|it| it.1).collect::<String>()).is_empty());
                    prop_assert_eq!(places.len(), unmatched.len());
                    prop_assert!(places == unmatched || text.contains('\n'));
                }
            }
        }
    }
}
