//! Semantic tokens.

use std::mem;

use gen_lsp_types::{
    SemanticToken, SemanticTokens, SemanticTokensParams, SemanticTokensRangeParams,
};

use super::document::View;
use crate::diagnostic::Span;
use crate::driver::TokenKind;
use crate::limits;

/// The kinds that are coloured, and the protocol's names for them. A type's number is its index.
pub(super) const TYPES: [(TokenKind, &str); 7] = [
    (TokenKind::Comment, "comment"),
    (TokenKind::Operator, "operator"),
    (TokenKind::Keyword, "keyword"),
    (TokenKind::Function, "function"),
    (TokenKind::String, "string"),
    (TokenKind::Number, "number"),
    (TokenKind::Variable, "variable"),
];

pub(super) fn full(view: &View<'_>, _: SemanticTokensParams) -> SemanticTokens {
    encode(view, Span::of(view.text, view.text))
}

pub(super) fn in_range(view: &View<'_>, params: SemanticTokensRangeParams) -> SemanticTokens {
    encode(view, view.span(params.range))
}

/// Encodes each token as a delta from the previous token, as LSP requires. Within a line, measuring
/// the gap is quicker than finding the position.
fn encode(view: &View<'_>, within: Span) -> SemanticTokens {
    let measure = |span: Span| view.client.encoding.measure(&view.text[span.range()]);
    let (mut line, mut previous) = (0, None);
    let data = typed_spans(view, within).into_iter().map(|(span, token_type)| {
        let gap = previous.replace(span.start).map(|start| Span { start, end: span.start });
        let (delta_line, delta_start) = match gap {
            Some(gap) if !view.text[gap.range()].contains(['\r', '\n']) => (0, measure(gap)),
            _ => {
                let place = view.position(span.start);
                (place.line - mem::replace(&mut line, place.line), place.character)
            }
        };
        let length = measure(span);
        SemanticToken { delta_line, delta_start, length, token_type, token_modifiers_bitset: 0 }
    });
    SemanticTokens { result_id: None, data: data.collect() }
}

/// Tokens in order, cut at the ends of lines, and joined where they touch and have one type. Tokens
/// past the limit are left out, and the editor can ask for them by range.
fn typed_spans(view: &View<'_>, within: Span) -> Vec<(Span, u32)> {
    let mut spans: Vec<(Span, u32)> = Vec::new();
    for token in view.analysis.parsed().into_iter().flat_map(|parsed| parsed.highlights(within)) {
        let Some((number, _)) = (0..).zip(TYPES).find(|(_, (kind, _))| *kind == token.kind) else {
            continue;
        };
        let lines = view.text.get(token.span.range()).unwrap_or_default().split(['\r', '\n']);
        for span in lines.filter(|line| !line.is_empty()).map(|line| Span::of(line, view.text)) {
            let count = spans.len();
            match spans.last_mut() {
                Some((last, _)) if span.start < last.end => {}
                Some((last, kind)) if (last.end, *kind) == (span.start, number) => {
                    last.end = span.end
                }
                _ if count == limits::EDITOR_TOKENS => return spans,
                _ => spans.push((span, number)),
            }
        }
    }
    spans
}
