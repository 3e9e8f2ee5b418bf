//! The parser's errors in words, with advice for the habits of other languages.

use boustro::wording::{clipped, nearest};
use boustro::{Code, Diagnostic, Span};
use chumsky::error::{RichPattern, RichReason};

use super::ast::Operator;
use super::lexer::{Bracket, Kind, Token};
use super::nesting::indentation;
use super::parser::{self, Error};

const KEYWORDS: [&str; 9] =
    ["let", "fn", "if", "else", "while", "for", "break", "continue", "return"];

/// Words of other languages, and ours.
const FOREIGN_KEYWORDS: [(&str, &[&str]); 4] = [
    ("let", &["var", "const", "int", "char", "byte"]),
    ("fn", &["def", "func", "function", "void"]),
    ("else if", &["elif", "elsif", "elseif"]),
    ("while 1", &["loop"]),
];

/// Symbols of other languages, and what to do without them.
const FOREIGN_SYMBOLS: [(&[&str], &str); 6] = [
    (&["++", "--"], "write `x += 1` or `x -= 1`"),
    (&["<<", ">>"], "there are no shifts; multiply or divide by a power of two"),
    (&["..="], "a range leaves its end out, so add 1 to the end"),
    (&["/*", "#"], "a comment starts with `//`"),
    (&["->", ":"], "there are no types to write, and a block stands in `{ }`"),
    (&["~"], "`x ^ 255` flips every bit"),
];

pub(super) fn explain(error: Error<'_>, tokens: &[Token], text: &str) -> Diagnostic {
    if let RichReason::Custom(found) = error.reason() {
        return (**found).clone();
    }
    let labels = error.expected().filter_map(|pattern| match pattern {
        RichPattern::Label(label) => Some(&**label),
        _ => None,
    });
    let mut expected = Vec::from_iter(labels);
    expected.sort_unstable();
    expected.dedup();
    let (before, rest) = tokens.split_at(error.span().start.min(tokens.len()));
    let place = Place { before, found: rest.first().copied(), expected, text };
    (place.wrong_quote())
        .or_else(|| place.wrong_keyword())
        .or_else(|| place.missing_semicolon())
        .unwrap_or_else(|| place.unexpected())
}

struct Place<'t> {
    before: &'t [Token],
    /// None at the end of the text.
    found: Option<Token>,
    expected: Vec<&'t str>,
    text: &'t str,
}

impl Place<'_> {
    fn written(&self, token: Token) -> &str {
        &self.text[token.span.range()]
    }

    fn wrong_quote(&self) -> Option<Diagnostic> {
        let token = self.found?;
        if token.kind == Kind::Unclosed {
            let help = r"close it on the same line; a line break in a text is written `\n`";
            let found = Diagnostic::new(Code("unclosed-quote"), "this quote is never closed", help);
            return Some(found.with_label(token.span, "it starts here"));
        }
        let straight = match self.written(token) {
            "“" | "”" | "„" => "\"",
            "‘" | "’" => "'",
            _ => return None,
        };
        let help = format!("write `{straight}`; a word processor may have changed it");
        let found = Diagnostic::new(Code("wrong-quote"), "this quote is curly", help);
        Some(found.with_label(token.span, "not a straight quote").with_fix(
            format!("Change to `{straight}`"),
            token.span,
            straight,
        ))
    }

    /// A statement that fails just after its first word may have meant that word as a keyword.
    fn wrong_keyword(&self) -> Option<Diagnostic> {
        let &word = self
            .before
            .last()
            .filter(|it| it.kind == Kind::Name && self.expected.contains(&"`(`"))?;
        let written = self.written(word);
        let foreign = FOREIGN_KEYWORDS.iter().find(|(_, theirs)| theirs.contains(&written));
        let meant = foreign
            .map(|it| it.0)
            .or_else(|| nearest(written, KEYWORDS, usize::from(written.len() > 1)))?;
        let message = format!("`{written}` is not a keyword");
        let found =
            Diagnostic::new(Code("unknown-keyword"), message, format!("did you mean `{meant}`?"));
        let is_first = self.expected.contains(&"`=`");
        is_first.then(|| {
            found.with_label(word.span, "unknown keyword").with_fix(
                format!("Change to `{meant}`"),
                word.span,
                meant,
            )
        })
    }

    fn missing_semicolon(&self) -> Option<Diagnostic> {
        let is_in_list = self.expected.contains(&"`]`");
        let is_missing = self.expected.contains(&"`;`")
            && !is_in_list
            && self.found.as_ref().is_none_or(Token::follows_statement);
        let end = self.before.last().filter(|_| is_missing)?.span.end;
        let (title, place) = ("Add the `;`", Span::before(end));
        let found =
            Diagnostic::new(Code::SYNTAX, "this statement has no `;` after it", "end it with `;`")
                .with_label(place, "`;` belongs here");
        // A line that is indented further may be the rest of this statement.
        let goes_on = |it: Token| {
            !it.starts_line || indentation(self.text, it.span.start) > indentation(self.text, end)
        };
        Some(match self.found.is_some_and(goes_on) {
            true => found.with_fix(title, place, ";"),
            false => found.with_safe_fix(title, place, ";"),
        })
    }

    fn unexpected(&self) -> Diagnostic {
        let expected = match &self.expected[..] {
            all if all.contains(&parser::STATEMENT) => parser::STATEMENT.into(),
            [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
            one => one.concat(),
        };
        let Some(token) = self.found else {
            let end = Span::before(self.before.last().map_or(0, |it| it.span.end));
            let message = format!("expected {expected}, but the script ends");
            return Diagnostic::new(Code::SYNTAX, message, "finish the statement")
                .with_label(end, "more should follow");
        };
        let message = format!("expected {expected}, found `{}`", clipped(self.written(token)));
        Diagnostic::new(Code::SYNTAX, message, self.advice(token))
            .with_label(token.span, format!("expected {expected}"))
    }

    fn advice(&self, token: Token) -> &'static str {
        let expects = |label| self.expected.contains(&label);
        let starts =
            self.before.last().into_iter().chain([&token]).map(|it| it.span.start as usize);
        let is_here = |symbol: &&str| {
            let covers = |start: usize| start + symbol.len() > token.span.start as usize;
            starts.clone().any(|start| self.text[start..].starts_with(symbol) && covers(start))
        };
        if let Some((_, advice)) = FOREIGN_SYMBOLS.iter().find(|it| it.0.iter().any(is_here)) {
            return advice;
        }
        match token.kind {
            _ if self.before.last().is_some_and(|&it| self.written(it) == "mut") => {
                "leave out `mut`: any variable can be assigned"
            }
            Kind::Operator(Operator::Subtract) if expects(parser::VALUE) => {
                "there are no negative numbers; `0 - x` wraps around"
            }
            Kind::Unknown if self.written(token) == "." => {
                "there are no fractions and no methods; an array's length is `len(a)`"
            }
            Kind::Assign if expects(parser::OPERATOR) => {
                "`==` compares; `=` assigns, in a statement of its own"
            }
            Kind::Open(Bracket::Square) if expects(parser::VALUE) => {
                "only `let` makes an array; set an element with `a[i] = x;`"
            }
            Kind::Else => "`else` follows the `}` of an `if`",
            Kind::Unknown if !self.written(token).is_ascii() => {
                "outside texts and comments, a script is in ASCII"
            }
            kind if kind.is_keyword() && expects(parser::NAME) => {
                "this is a keyword, so choose another name"
            }
            _ if expects("`{`") => {
                "the body of `if`, `else`, `while`, `for` and `fn` stands in `{ }`"
            }
            _ if expects("`in`")
                || expects("`..`")
                || self.before.last().is_some_and(|it| it.kind == Kind::For) =>
            {
                "a loop that counts is written `for i in 0..10 { }`"
            }
            _ if expects("`=`") || expects(parser::STATEMENT) => {
                "a statement is written as `let x = 1;`, `x += 1;`, `print(x);` or `return x;`"
            }
            _ if expects("`;`") && !expects("`]`") => "each statement ends with `;`",
            _ => "add what is missing before this, or remove this",
        }
    }
}
