//! From text to a syntax tree. The grammar is `grammar/script.ebnf`.

pub(super) mod ast;
pub(super) mod lexer;
mod literal;
pub(super) mod nesting;
mod parser;
mod unexpected;

use boustro::Findings;

use super::limits;
use ast::Statement;
use lexer::Token;

/// The statements of `text`. One that cannot be read is reported, and kept as invalid.
pub(super) fn parse(text: &str, findings: &mut Findings) -> Vec<Statement> {
    let read = || {
        limits::check_source(text)?;
        let tokens: Vec<Token> = lexer::significant(text).collect();
        nesting::check_depth(&tokens).map(|()| tokens)
    };
    let Ok(tokens) = read().map_err(|error: boustro::Error| findings.add(error)) else {
        return Vec::new();
    };
    let (statements, errors) = parser::parse(&tokens, text);
    let mut errors = errors.into_iter().map(|error| unexpected::explain(error, &tokens, text));
    match nesting::unmatched_brace(&tokens, text) {
        None => findings.extend(errors),
        // Past a lost brace every block is misread, so only the first sign of it is reported.
        Some((noticed_at, brace)) => {
            let earlier = errors.next().filter(|it| it.labels()[0].span.start < noticed_at);
            findings.add(earlier.unwrap_or(brace));
            return vec![Statement::invalid(statements, boustro::Span::of(text, text))];
        }
    }
    statements
}
