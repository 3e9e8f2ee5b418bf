//! The part of a source that miette gets to see.
//!
//! Given a whole file, miette prints every line in full, panics past column 65,535, counts
//! columns in bytes and passes escape sequences through. So it is given a few clipped, cleaned
//! snippets, which answer with the lines and columns of the real file.

use std::ops::Range;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::span::Location;
use super::window::Window;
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
    /// For each line: the source offset of each glyph, and where it stands in the excerpt.
    lines: Vec<Vec<(u32, Range<usize>)>>,
}

impl Excerpt {
    pub(super) fn new(source: &Source, labels: &[Label], columns: usize) -> Self {
        let mut excerpt = Self {
            name: printable(source.name()),
            text: String::new(),
            snippets: Vec::new(),
            labels: Vec::new(),
        };
        for (index, label) in labels.iter().enumerate() {
            let shown = excerpt.snippets.iter().find_map(|snippet| snippet.find(label.span));
            let shown = shown.or_else(|| {
                excerpt.append(source.window(label.span.start, columns)).find(label.span)
            });
            let Some(bytes) = shown else { continue };
            let text = Some(printable(&source.with_pixel(&label.text, Some(label.span))));
            let labelled = match index {
                0 => LabeledSpan::new_primary_with_span(text, bytes),
                _ => LabeledSpan::new_with_span(text, bytes),
            };
            excerpt.labels.push((labelled, source.locate(label.span).0));
        }
        excerpt
    }

    pub(super) fn labels(&self) -> impl Iterator<Item = LabeledSpan> {
        self.labels.iter().map(|(label, _)| label.clone())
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
        self.snippets.push_mut(Snippet {
            first_line: window.first_line,
            bytes: start..text.len(),
            lines,
        })
    }
}

impl Snippet {
    /// As much of `span` as its first line shows, if this snippet shows its start.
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
        // Refusing a span that crosses snippets is what stops miette from joining them.
        let holds_span = |snippet: &&Snippet| {
            snippet.bytes.contains(&span.offset())
                && span.offset() + span.len() <= snippet.bytes.end
        };
        let snippet = self.snippets.iter().find(holds_span).ok_or(MietteError::OutOfBounds)?;
        // miette asks for a label without its context to learn the place for the heading.
        let heading =
            self.labels.iter().find(|(label, _)| lines_before == 0 && label.inner() == span);
        let top = Location { line: snippet.first_line, column: 1 };
        let Location { line, column } = heading.map_or(top, |(_, location)| *location);
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            self.text[snippet.bytes.clone()].as_bytes(),
            snippet.bytes.clone().into(),
            line as usize - 1,
            column as usize - 1,
            snippet.lines.len(),
        )))
    }
}
