//! The formatter. It keeps the author's lines, and sets their indentation and the spaces in them.

use boustro::formatting::{Comment, OutputLine, Page, Switch, lines};

use super::syntax::lexer::{self, Bracket, Kind};

const INDENT: usize = 4;

/// A bracket that is open.
#[derive(Clone, Copy)]
struct Open {
    /// The indentation of its partner, if that starts a line.
    indent: usize,
    /// That of the statement around it.
    margin: usize,
}

pub(super) fn format(text: &str) -> String {
    let (mut page, mut switch) = (Page::new(text), Switch::default());
    let mut open: Vec<Open> = Vec::new();
    // `margin` is the indentation of the line on which the current statement or item began.
    let (mut margin, mut last) = (0, Kind::Semicolon);
    for source in lines(text) {
        let (mut line, mut comment) = (OutputLine::default(), "");
        let inside = open.last().map_or(0, |outer| outer.indent + INDENT);
        let starts_item = matches!(
            last,
            Kind::Semicolon | Kind::Comma | Kind::Open(_) | Kind::Close(Bracket::Curly)
        );
        line.indent = inside + if starts_item { 0 } else { INDENT };
        for token in lexer::all(source) {
            let written = &source[token.span.range()];
            match token.kind {
                Kind::Space => continue,
                Kind::Comment => {
                    (line.comment, comment) = (Some(Comment::new(written, source)), written);
                    continue;
                }
                _ => {}
            }
            let closed = open.pop_if(|_| matches!(token.kind, Kind::Close(_)));
            if !line.code.is_empty() {
                line.code.extend(has_space(last, token.kind).then_some(' '));
            } else if let Some(closed) = closed {
                line.indent = closed.indent;
            } else if starts_item {
                margin = line.indent;
            } else if token.kind == Kind::Open(Bracket::Curly) {
                line.indent = margin;
            }
            match token.kind {
                Kind::Open(Bracket::Curly) => open.push(Open { indent: margin, margin }),
                Kind::Open(_) => open.push(Open { indent: line.indent, margin }),
                _ => margin = closed.map_or(margin, |it| it.margin),
            }
            line.code += written;
            last = token.kind;
        }
        if switch.protects(comment) { page.keep(source) } else { page.push(line) }
    }
    page.finish()
}

fn has_space(before: Kind, after: Kind) -> bool {
    match (before, after) {
        (Kind::Open(Bracket::Curly), Kind::Close(_)) => false,
        (Kind::Open(Bracket::Curly), _)
        | (_, Kind::Open(Bracket::Curly) | Kind::Close(Bracket::Curly)) => true,
        (Kind::Open(_) | Kind::Not | Kind::Dots, _) | (Kind::Name, Kind::Open(_)) => false,
        (_, Kind::Close(_) | Kind::Dots | Kind::Comma | Kind::Semicolon) => false,
        _ => true,
    }
}
