//! BF tokens. Every byte is in exactly one token, so lexing cannot fail and nothing is lost.

use std::iter;

use logos::{Lexer, Logos};

use crate::diagnostic::Span;
use crate::driver::{Token, TokenKind, Tokens};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false, extras = Blanks)]
pub(super) enum BfToken {
    /// A first line that starts with `#!`.
    Shebang,
    /// Commands side by side. A token for each, or even for each bracket, would halve the speed.
    #[regex(r"[-+<>.,\[\]]+", join_blanks)]
    Commands,
    /// Commands and any white space among them, which only [`Blanks::Joined`] gives.
    Spaced,
    /// All that lies between two tokens of commands, if that is only white space.
    #[regex(r"[ \t\r\n]+", priority = 3)]
    Blank,
    /// All that lies between two commands, if there is more than white space.
    #[regex(br"(?-u)[^-+<>.,\[\]]+", priority = 2)]
    Comment,
}

/// Where the white space after commands goes.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Blanks {
    /// Into a token of its own.
    #[default]
    Apart,
    /// Into the token of a short run, along with the commands that follow. Code that is spaced out
    /// is then as few tokens for the parser as dense code.
    Joined,
}

fn join_blanks(lexer: &mut Lexer<'_, BfToken>) -> BfToken {
    /// A longer run of commands is worth a token of its own.
    const SHORT_RUN: usize = 8;
    /// The parser lexes a token again when it backtracks, so none is made very long.
    const MOST_JOINED: usize = 4096;
    if lexer.extras == Blanks::Apart || lexer.slice().len() > SHORT_RUN {
        return BfToken::Commands;
    }
    let rest = &lexer.remainder()[..lexer.remainder().len().min(MOST_JOINED)];
    lexer.bump(rest.iter().take_while(|&&byte| is_code(byte)).count());
    BfToken::Spaced
}

/// Whether a byte is a command or white space.
#[inline]
pub(super) fn is_code(byte: u8) -> bool {
    IS_CODE[usize::from(byte)]
}

static IS_CODE: [bool; 256] = {
    let (mut table, mut bytes) = ([false; 256], b"-+<>.,[] \t\r\n".as_slice());
    while let [byte, rest @ ..] = bytes {
        (table[*byte as usize], bytes) = (true, rest);
    }
    table
};

pub(super) fn shebang_length(file: &[u8]) -> Option<usize> {
    file.starts_with(b"#!").then(|| memchr::memchr2(b'\n', b'\r', file).unwrap_or(file.len()))
}

/// The tokens from `offset` on, which must be the start of a token.
pub(super) fn lex_from(
    text: &str,
    mut offset: u32,
    blanks: Blanks,
) -> impl Iterator<Item = (BfToken, Span)> + Clone {
    // The parser copies this iterator at every token, so it holds an offset and not a lexer.
    iter::from_fn(move || {
        let rest = &text.as_bytes()[offset as usize..];
        let (token, range) = if offset == 0
            && let Some(length) = shebang_length(rest)
        {
            (BfToken::Shebang, 0..length)
        } else {
            let mut lexer = BfToken::lexer_with_extras(rest, blanks);
            (lexer.next()?.ok()?, lexer.span())
        };
        let span = Span { start: offset + range.start as u32, end: offset + range.end as u32 };
        offset = span.end;
        Some((token, span))
    })
}

pub(super) fn lex(text: &str) -> impl Iterator<Item = (BfToken, Span)> {
    lex_from(text, 0, Blanks::Apart)
}

pub(super) fn tokens(text: &str) -> Tokens<'_> {
    Box::new(lex(text).map(|(token, span)| {
        let kind = match token {
            BfToken::Commands | BfToken::Spaced => TokenKind::Operator,
            BfToken::Blank => TokenKind::Whitespace,
            BfToken::Shebang | BfToken::Comment => TokenKind::Comment,
        };
        Token { kind, span }
    }))
}
