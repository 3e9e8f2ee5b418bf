//! Semantic tokens.

use lsp_types::{
    Position, SemanticToken, SemanticTokens, SemanticTokensParams, SemanticTokensRangeParams,
};

use super::document::View;
use crate::diagnostic::Span;

/// In the order of [`Highlight`](crate::assist::Highlight).
pub(super) const TYPES: [&str; 6] =
    ["comment", "operator", "keyword", "function", "string", "number"];

pub(super) fn full(view: &View<'_>, _: SemanticTokensParams) -> SemanticTokens {
    encode(view, Span::of(view.text, view.text))
}

pub(super) fn in_range(view: &View<'_>, params: SemanticTokensRangeParams) -> SemanticTokens {
    encode(view, view.span(params.range))
}

/// Each token is placed from the one before, which also saves measuring a long line again and again.
fn encode(view: &View<'_>, within: Span) -> SemanticTokens {
    let measure = |span: Span| view.encoding().measure(&view.text[span.range()]);
    let mut previous: Option<(u32, u32)> = None;
    let highlights = view.analysis.assistant.highlights(within).into_iter();
    let data = highlights
        .filter(|(span, _)| within.start < span.end && span.start < within.end)
        .map(|(span, highlight)| {
            let line = view.line(span.start);
            let Position { line: delta_line, character: delta_start } =
                match previous.replace((line, span.start)) {
                    Some((last_line, start)) if last_line == line => {
                        Position::new(0, measure(Span { start, end: span.start }))
                    }
                    last => Position {
                        line: line - last.map_or(0, |(line, _)| line),
                        ..view.position(span.start)
                    },
                };
            let (length, token_type) = (measure(span), highlight as u32);
            SemanticToken { delta_line, delta_start, length, token_type, token_modifiers_bitset: 0 }
        });
    SemanticTokens { result_id: None, data: data.collect() }
}
