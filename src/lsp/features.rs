//! The requests that an [`Assistant`](crate::Assistant) answers.

use std::cmp::Reverse;

use gen_lsp_types::{
    CompletionItem, CompletionItemKind, DocumentFormattingParams, DocumentHighlight, FoldingRange,
    FoldingRangeParams, Hover, InlayHint, InlayHintParams, Location, MarkupContent, MarkupKind,
    TextDocumentPositionParams, TextEdit,
};

use super::document::View;
use super::map;
use crate::diagnostic::Span;
use crate::limits;

/// A cursor stands between two characters. The character after the cursor is tried first.
fn near<T>(
    view: &View<'_>,
    params: &TextDocumentPositionParams,
    find: impl Fn(u32) -> Option<T>,
) -> Option<T> {
    let offset = view.offset(params.position);
    find(offset).or_else(|| find(offset.checked_sub(1)?))
}

pub(super) fn hover(view: &View<'_>, params: TextDocumentPositionParams) -> Option<Hover> {
    let offset = view.offset(params.position);
    let hover = view.assistant()?.hover(view.text, offset);
    let (span, markdown) = hover.filter(|(_, markdown)| !markdown.trim().is_empty())?;
    let map = map::excerpt(view, offset);
    let contents = if view.client.hovers_in_markdown {
        let map = map.map(|it| format!("\n\n```text\n{it}```")).unwrap_or_default();
        MarkupContent::new(MarkupKind::Markdown, markdown + &map)
    } else {
        let map = map.map(|it| format!("\n\n{it}")).unwrap_or_default();
        MarkupContent::new(MarkupKind::PlainText, plain(&markdown) + &map)
    };
    Some(Hover { contents: contents.into(), range: Some(view.range(span)) })
}

/// Markdown without its bold marks and its escapes. The rest reads well as it is.
fn plain(markdown: &str) -> String {
    let (mut rest, mut plain) = (markdown.chars().peekable(), String::new());
    while let Some(next) = rest.next() {
        match next {
            '\\' => plain.push(rest.next_if(char::is_ascii_punctuation).unwrap_or(next)),
            '*' if rest.next_if_eq(&'*').is_some() => {}
            _ => plain.push(next),
        }
    }
    plain
}

pub(super) fn definition(view: &View<'_>, params: TextDocumentPositionParams) -> Option<Location> {
    let span = near(view, &params, |offset| view.assistant()?.definition(view.text, offset))?;
    Some(Location { uri: view.document.uri.clone(), range: view.range(span) })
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
    let lines = spans.map(|span| (view.line(span.start), view.line(span.end)));
    let mut lines: Vec<_> = lines.filter(|(start, end)| start < end).collect();
    // A line starts one fold, the longest.
    lines.sort_unstable_by_key(|&(start, end)| (start, Reverse(end)));
    lines.dedup_by_key(|(start, _)| *start);
    // Past the limit, the shortest folds are left out.
    lines.sort_by_key(|(start, end)| Reverse(end - start));
    lines.truncate(limits::EDITOR_ITEMS);
    lines.sort_unstable();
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
    let hints = view.assistant().into_iter().flat_map(|it| it.inlay_hints(view.text, requested));
    hints
        .filter(|(offset, _)| (requested.start..=requested.end).contains(offset))
        .take(limits::EDITOR_ITEMS)
        .map(hint)
        .collect()
}

pub(super) fn completions(
    view: &View<'_>,
    params: TextDocumentPositionParams,
) -> Vec<CompletionItem> {
    let item = |(word, detail): (String, String)| CompletionItem {
        label: word,
        detail: Some(detail),
        kind: Some(CompletionItemKind::Keyword),
        ..CompletionItem::default()
    };
    let offset = view.offset(params.position);
    view.assistant()
        .into_iter()
        .flat_map(|it| it.completions(view.text, offset))
        .take(limits::EDITOR_ITEMS)
        .map(item)
        .collect()
}

/// One edit, from the first change to the last. A text with errors gets no edit. The editor's
/// options are not used, so that the result matches `boustro fmt`.
pub(super) fn formatting(view: &View<'_>, _: DocumentFormattingParams) -> Option<Vec<TextEdit>> {
    let parsed = view.analysis.parsed()?;
    let (old, new) = (view.text, parsed.format()?);
    if old == new {
        return Some(Vec::new());
    }
    // Whole lines are kept, so that no edit starts or ends inside a character or a CRLF.
    let same = |(old, new): (&str, &str)| (old == new).then_some(old.len());
    let lines = |text| str::split_inclusive(text, '\n');
    let start: usize = lines(old).zip(lines(&new)).map_while(same).sum();
    let kept: usize =
        lines(&old[start..]).rev().zip(lines(&new[start..]).rev()).map_while(same).sum();
    let mut range = view.range(Span::from(start..old.len() - kept));
    // The protocol lets a range pass the end of a line. Neovim then does not add a second newline.
    let ends_the_file = kept == 0 && parsed.input.is_none();
    range.end.character += u32::from(ends_the_file && !old.ends_with(['\n', '\r']));
    Some(vec![TextEdit { range, new_text: new[start..new.len() - kept].into() }])
}
