//! The formatter. It keeps the author's lines, and sets their indentation and the spaces in them.

use boustro::formatting::{Comment, OutputLine, Page, Switch, lines};

use super::syntax::lexer::{self, Bracket, Kind};

const INDENT: usize = 4;

pub(super) fn format(text: &str) -> String {
    let (mut page, mut switch) = (Page::new(text), Switch::default());
    // For each open bracket, the indentation of the line on which its statement began.
    let mut open: Vec<usize> = Vec::new();
    let (mut margin, mut last) = (0, Kind::Semicolon);
    for source in lines(text) {
        let (mut line, mut comment) = (OutputLine::default(), "");
        let inside = open.last().map_or(0, |outer| outer + INDENT);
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
                Kind::Close(_) => margin = open.pop().unwrap_or(0),
                _ => {}
            }
            if line.code.is_empty() {
                match token.kind {
                    Kind::Close(_) => line.indent = margin,
                    Kind::Open(Bracket::Curly) if !starts_item => line.indent = margin,
                    _ if starts_item => margin = line.indent,
                    _ => {}
                }
            } else if has_space(last, token.kind) {
                line.code.push(' ');
            }
            match token.kind {
                Kind::Open(Bracket::Curly) => open.push(margin),
                Kind::Open(_) => open.push(line.indent),
                _ => {}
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
