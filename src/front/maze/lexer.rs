//! Maze tokens. A maze has millions of cells, so a whole row is one token.

use logos::Logos;

use crate::front::rows;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Line(Line),
    Nested(Nested),
}

/// What a whole line is.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line {
    #[regex(r"type[ \t]+\w+", ignore(case))]
    Type,
    #[regex(r"height[ \t]+[0-9]+", ignore(case))]
    Height,
    #[regex(r"width[ \t]+[0-9]+", ignore(case))]
    Width,
    #[token("map", ignore(case))]
    Map,
    Row,
}

/// The parts of a nested list.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[\s,]+")]
pub(super) enum Nested {
    #[token("[")]
    Open,
    #[token("]")]
    Close,
    #[regex(r"[^\[\]\s,][^\[\]]*")]
    Fields,
}

pub(super) fn tokens(text: &str) -> Vec<(Token, &str)> {
    if text
        .trim_start()
        .strip_prefix('[')
        .is_some_and(|rest| rest.trim_start().starts_with(['[', ']', '"', '\'']))
    {
        let token = |(token, span): (Result<_, _>, _)| {
            (Token::Nested(token.unwrap_or(Nested::Fields)), &text[span])
        };
        return Nested::lexer(text).spanned().map(token).collect();
    }
    let is_blank = |line: &str| line.trim_matches([' ', '\t', ',', ';']).is_empty();
    let lines = rows::lines(text).skip_while(|line| is_blank(line));
    let mut tokens: Vec<_> = lines.map(|line| (Token::Line(classify(line.trim())), line)).collect();
    while tokens.pop_if(|(_, line)| is_blank(line)).is_some() {}
    tokens
}

fn classify(line: &str) -> Line {
    let mut lexer = Line::lexer(line);
    lexer.next().and_then(Result::ok).filter(|_| lexer.remainder().is_empty()).unwrap_or(Line::Row)
}
