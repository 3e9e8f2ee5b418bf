//! The part of a source that miette gets to see.
//!
//! Given a whole file, miette prints every line in full, panics past column 65,535, counts columns
//! in bytes and passes escape sequences through. So miette is given a few clipped, cleaned
//! snippets, which answer with the lines and columns of the real file.

use std::ops::Range;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::span::Location;
use super::text::Window;
use super::{Label, Source, Span};
use crate::wording::{printable, printable_char};

#[derive(Debug)]
pub(super) struct Excerpt {
    name: String,
    /// All the snippets, one after another. Offsets given to miette count in this text.
    text: String,
    snippets: Vec<Snippet>,
    labels: Vec<(LabeledSpan, Location)>,
}

#[derive(Debug)]
struct Snippet {
    first_line: u32,
    bytes: Range<usize>,
    /// For each line: the source offset of each glyph, and the glyph's bytes in the excerpt.
    lines: Vec<Vec<(u32, Range<usize>)>>,
}

impl Excerpt {
    pub(super) fn new(source: &Source, labels: &[Label], columns: usize) -> Self {
        let mut excerpt = Self {
            name: printable(&source.name),
            text: String::new(),
            snippets: Vec::new(),
            labels: Vec::new(),
        };
        for (index, label) in labels.iter().enumerate() {
            let span = source.clamp(label.span);
            // An error that has not been given its source has labels but no text to put them on.
            if span != label.span && source.as_text() == Some("") {
                continue;
            }
            let shown = excerpt.snippets.iter().find_map(|snippet| snippet.find(span));
            let shown =
                shown.or_else(|| excerpt.append(source.window(span.start, columns)).find(span));
            let Some(bytes) = shown else { continue };
            let text = Some(printable(&source.with_pixel(&label.text, Some(span))));
            let labelled = match index {
                0 => LabeledSpan::new_primary_with_span(text, bytes),
                _ => LabeledSpan::new_with_span(text, bytes),
            };
            excerpt.labels.push((labelled, source.locate(span).start));
        }
        excerpt
    }

    pub(super) fn labels(&self) -> impl Iterator<Item = LabeledSpan> {
        self.labels.iter().map(|(label, _)| label.clone())
    }

    fn line_around(&self, offset: usize) -> Range<usize> {
        let (before, after) = self.text.split_at(offset);
        before.rfind('\n').map_or(0, |at| at + 1)..offset + after.find('\n').map_or(0, |at| at + 1)
    }

    fn append(&mut self, window: Window) -> &Snippet {
        let text = &mut self.text;
        let start = text.len();
        let mut lines = Vec::new();
        for line in window.lines {
            let mut places = Vec::new();
            text.extend(line.clipped_left.then_some('…'));
            for (offset, glyph) in line.glyphs {
                if line.clipped_left || !places.is_empty() {
                    text.push_str(window.gap);
                }
                let at = text.len();
                text.push(if glyph == '\t' { glyph } else { printable_char(glyph) });
                places.push((offset, at..text.len()));
            }
            places.extend(line.end.map(|end| (end, text.len()..text.len())));
            if line.clipped_right {
                text.extend([window.gap, "…"]);
            }
            text.push('\n');
            lines.push(places);
        }
        let bytes = start..text.len();
        self.snippets.push(Snippet { first_line: window.first_line, bytes, lines });
        &self.snippets[self.snippets.len() - 1]
    }
}

impl Snippet {
    /// As much of `span` as lies on the span's first line, if this snippet shows the span's start.
    fn find(&self, span: Span) -> Option<Range<usize>> {
        self.lines.iter().find_map(|places| {
            let (_, first) = places.iter().find(|(offset, _)| *offset == span.start)?;
            let last = places.iter().rfind(|(offset, _)| (span.start..span.end).contains(offset));
            Some(first.start..last.map_or(first.start, |(_, last)| last.end))
        })
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        // Refusing a span that crosses snippets is what stops miette from joining the snippets.
        let holds_span = |snippet: &&Snippet| {
            snippet.bytes.contains(&span.offset())
                && span.offset() + span.len() <= snippet.bytes.end
        };
        let snippet = self.snippets.iter().find(holds_span).ok_or(MietteError::OutOfBounds)?;
        // miette asks for a label with no context to learn its line and column.
        let label = self.labels.iter().find(|(label, _)| label.inner() == span);
        let (bytes, Location { line, column }) = match label.filter(|_| lines_before == 0) {
            Some(&(_, location)) => (self.line_around(span.offset()), location),
            None => (snippet.bytes.clone(), Location { line: snippet.first_line, column: 1 }),
        };
        let text = &self.text[bytes.clone()];
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            text.as_bytes(),
            bytes.into(),
            line as usize - 1,
            column as usize - 1,
            text.lines().count(),
        )))
    }
}
