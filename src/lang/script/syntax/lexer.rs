//! Tokens. Every byte of a text is in one, so the formatter and an editor's colours use them too.

use boustro::{Span, TokenKind, Tokens};
use logos::Logos;

use super::ast::Operator;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) span: Span,
    /// Whether only white space stands before it on its line. Error recovery goes by lines.
    pub(crate) starts_line: bool,
}

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    #[regex(r"\s+")]
    Space,
    #[regex(r"//[^\r\n]*", allow_greedy = true)]
    Comment,

    #[token("let")]
    Let,
    #[token("fn")]
    Fn,
    #[token("if")]
    If,
    #[token("else")]
    Else,
    #[token("while")]
    While,
    #[token("for")]
    For,
    #[token("in")]
    In,
    #[token("break")]
    Break,
    #[token("continue")]
    Continue,
    #[token("return")]
    Return,

    #[regex("[A-Za-z_][A-Za-z0-9_]*")]
    Name,
    /// It takes any letters too, so that `12x` is one wrong number.
    #[regex("[0-9][A-Za-z0-9_]*")]
    Number,
    #[regex(r"'([^'\\\r\n]|\\[^\r\n])*'")]
    Character,
    #[regex(r#""([^"\\\r\n]|\\[^\r\n])*""#)]
    Text,
    #[regex(r#""([^"\\\r\n]|\\[^\r\n])*\\?"#)]
    #[token("'")]
    Unclosed,

    #[token("*", |_| Operator::Multiply)]
    #[token("/", |_| Operator::Divide)]
    #[token("%", |_| Operator::Remainder)]
    #[token("+", |_| Operator::Add)]
    #[token("-", |_| Operator::Subtract)]
    #[token("&", |_| Operator::BitAnd)]
    #[token("^", |_| Operator::BitXor)]
    #[token("|", |_| Operator::BitOr)]
    #[token("==", |_| Operator::Equal)]
    #[token("!=", |_| Operator::NotEqual)]
    #[token("<", |_| Operator::Less)]
    #[token("<=", |_| Operator::LessOrEqual)]
    #[token(">", |_| Operator::Greater)]
    #[token(">=", |_| Operator::GreaterOrEqual)]
    #[token("&&", |_| Operator::And)]
    #[token("||", |_| Operator::Or)]
    Operator(Operator),
    #[token("*=", |_| Operator::Multiply)]
    #[token("/=", |_| Operator::Divide)]
    #[token("%=", |_| Operator::Remainder)]
    #[token("+=", |_| Operator::Add)]
    #[token("-=", |_| Operator::Subtract)]
    #[token("&=", |_| Operator::BitAnd)]
    #[token("^=", |_| Operator::BitXor)]
    #[token("|=", |_| Operator::BitOr)]
    Update(Operator),
    #[token("=")]
    Assign,
    #[token("!")]
    Not,

    #[token("(", |_| Bracket::Round)]
    #[token("[", |_| Bracket::Square)]
    #[token("{", |_| Bracket::Curly)]
    Open(Bracket),
    #[token(")", |_| Bracket::Round)]
    #[token("]", |_| Bracket::Square)]
    #[token("}", |_| Bracket::Curly)]
    Close(Bracket),
    #[token("..")]
    Dots,
    #[token(",")]
    Comma,
    #[token(";")]
    Semicolon,

    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bracket {
    Round,
    Square,
    Curly,
}

impl Token {
    /// Whether the statement before this token has plainly ended, even if its `;` is missing.
    pub(crate) fn follows_statement(&self) -> bool {
        let starts_statement = self.kind.starts_statement() || self.kind == Kind::Name;
        self.starts_line && starts_statement || self.kind == Kind::Close(Bracket::Curly)
    }
}

impl Kind {
    /// Whether this is a keyword that only a statement's start can hold.
    pub(crate) fn starts_statement(self) -> bool {
        use Kind::*;
        matches!(self, Let | Fn | If | While | For | Break | Continue | Return)
    }

    pub(crate) fn is_keyword(self) -> bool {
        self.starts_statement() || matches!(self, Self::Else | Self::In)
    }
}

pub(crate) fn all(text: &str) -> impl Iterator<Item = Token> {
    let mut is_at_start = true;
    Kind::lexer(text).spanned().map(move |(kind, range)| {
        let (kind, starts_line) = (kind.unwrap_or(Kind::Unknown), is_at_start);
        is_at_start =
            kind == Kind::Space && (starts_line || text[range.clone()].contains(['\r', '\n']));
        Token { kind, span: range.into(), starts_line }
    })
}

/// The tokens that the parser reads.
pub(crate) fn significant(text: &str) -> impl Iterator<Item = Token> {
    all(text).filter(|token| !matches!(token.kind, Kind::Space | Kind::Comment))
}

/// The tokens in the terms that editors colour.
pub(crate) fn colours(text: &str) -> Tokens<'_> {
    Box::new(all(text).map(|Token { kind, span, .. }| {
        let is_called = || text[span.end as usize..].trim_start().starts_with('(');
        let kind = match kind {
            Kind::Space => TokenKind::Whitespace,
            Kind::Comment => TokenKind::Comment,
            _ if kind.is_keyword() => TokenKind::Keyword,
            Kind::Name if is_called() => TokenKind::Function,
            Kind::Name => TokenKind::Variable,
            Kind::Number => TokenKind::Number,
            Kind::Character | Kind::Text | Kind::Unclosed => TokenKind::String,
            Kind::Operator(_) | Kind::Update(_) | Kind::Assign | Kind::Not => TokenKind::Operator,
            Kind::Unknown => TokenKind::Unknown,
            _ => TokenKind::Punctuation,
        };
        boustro::Token { kind, span }
    }))
}
