//! The requests that an [`Assistant`](crate::Assistant) answers.

use lsp_types::{
    CompletionItem, CompletionItemKind, DocumentHighlight, FoldingRange, FoldingRangeParams, Hover,
    HoverContents, InlayHint, InlayHintParams, MarkupContent, MarkupKind,
    TextDocumentPositionParams,
};

use super::document::View;

/// A cursor stands between two characters. The one after it is tried first.
fn near<T>(
    view: &View<'_>,
    params: &TextDocumentPositionParams,
    find: impl Fn(u32) -> Option<T>,
) -> Option<T> {
    let offset = view.offset(params.position);
    find(offset).or_else(|| find(offset.checked_sub(1)?))
}

pub(super) fn hover(view: &View<'_>, params: TextDocumentPositionParams) -> Option<Hover> {
    let (span, value) = view.assistant()?.hover(view.text, view.offset(params.position))?;
    let contents = HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value });
    Some(Hover { contents, range: Some(view.range(span)) })
}

pub(super) fn brackets(
    view: &View<'_>,
    params: TextDocumentPositionParams,
) -> Vec<DocumentHighlight> {
    let pair = near(view, &params, |offset| view.assistant()?.brackets(view.text, offset));
    pair.into_iter()
        .flatten()
        .map(|span| DocumentHighlight { range: view.range(span), kind: None })
        .collect()
}

pub(super) fn folds(view: &View<'_>, _: FoldingRangeParams) -> Vec<FoldingRange> {
    let spans = view.assistant().into_iter().flat_map(|it| it.folds(view.text));
    let mut lines: Vec<_> =
        spans.map(|span| (view.line(span.start), view.line(span.end))).collect();
    lines.retain(|(start, end)| start < end);
    // A line starts one fold, the longest.
    lines.sort_unstable_by_key(|&(start, end)| (start, std::cmp::Reverse(end)));
    lines.dedup_by_key(|(start, _)| *start);
    let fold =
        |(start_line, end_line)| FoldingRange { start_line, end_line, ..FoldingRange::default() };
    lines.into_iter().map(fold).collect()
}

pub(super) fn inlay_hints(view: &View<'_>, params: InlayHintParams) -> Vec<InlayHint> {
    let requested = view.span(params.range);
    let hint = |(offset, label): (u32, String)| InlayHint {
        position: view.position(offset),
        label: label.into(),
        padding_left: Some(true),
        kind: None,
        text_edits: None,
        tooltip: None,
        padding_right: None,
        data: None,
    };
    let hints = view.assistant().into_iter().flat_map(|it| it.inlay_hints());
    hints
        .filter(|(offset, _)| (requested.start..=requested.end).contains(offset))
        .map(hint)
        .collect()
}

pub(super) fn completions(
    view: &View<'_>,
    params: TextDocumentPositionParams,
) -> Vec<CompletionItem> {
    let item = |(word, detail): (String, String)| CompletionItem {
        kind: Some(CompletionItemKind::KEYWORD),
        ..CompletionItem::new_simple(word, detail)
    };
    let offset = view.offset(params.position);
    view.assistant()
        .into_iter()
        .flat_map(|it| it.completions(view.text, offset))
        .map(item)
        .collect()
}
