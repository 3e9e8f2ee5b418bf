//! The file that a report is about.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::span::{Location, Pixel, Span};
use super::text::{ClippedLine, Counts, Text, Window};

/// A file's name, and enough of its content to find and show a [`Span`] in it.
pub struct Source {
    /// The name that reports show.
    pub name: String,
    content: Content,
}

enum Content {
    Text(Text),
    Image(Image),
}

struct Image {
    width: u32,
    height: u32,
    /// The pixel at which a cell starts. Offsets, lines and columns count cells.
    pixel: Box<dyn Fn(Pixel) -> Pixel + Send + Sync>,
    /// What the pixel at an offset means, as the map shows it.
    glyph: Box<dyn Fn(u32) -> char + Send + Sync>,
}

impl Source {
    /// A text, in which spans count bytes.
    pub fn text(name: &str, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), content: Content::Text(Text::new(text.into())) })
    }

    /// A file that has no places to show.
    pub(crate) fn empty(name: &str) -> Arc<Self> {
        Self::text(name, String::new())
    }

    /// An image with this width and height in cells. `pixel` gives the pixel at which a cell starts.
    /// Spans count cells in reading order, and a report shows `glyph` of each cell's offset.
    pub fn image(
        name: &str,
        (width, height): (u32, u32),
        pixel: impl Fn(Pixel) -> Pixel + Send + Sync + 'static,
        glyph: impl Fn(u32) -> char + Send + Sync + 'static,
    ) -> Arc<Self> {
        let (pixel, glyph) = (Box::new(pixel), Box::new(glyph));
        let image = Image { width: width.max(1), height: height.max(1), pixel, glyph };
        Arc::new(Self { name: name.into(), content: Content::Image(image) })
    }

    /// The text that spans count in. An image has none.
    pub fn as_text(&self) -> Option<&str> {
        match &self.content {
            Content::Text(text) => Some(&text.text),
            Content::Image(_) => None,
        }
    }

    /// The lines and columns of `span`. A span that reaches past the source is cut short.
    pub fn locate(&self, span: Span) -> Range<Location> {
        let span = self.clamp(span);
        match &self.content {
            Content::Text(text) => {
                text.counts::<false>(span.start).location..text.counts::<false>(span.end).location
            }
            Content::Image(image) => {
                let Pixel { x, y } = image.cell(span.start);
                let start = Location { line: y + 1, column: x + 1 };
                start..Location { column: start.column + span.len(), ..start }
            }
        }
    }

    /// The offset of a place, or else the reason why the source has no such place.
    pub(crate) fn offset(&self, wanted: Location) -> Result<u32, String> {
        let end = match &self.content {
            Content::Text(text) => text.text.len() as u32,
            Content::Image(image) => image.width.saturating_mul(image.height) - 1,
        };
        let place = |offset| self.locate(Span::before(offset)).start;
        // The last offset that is not past the place.
        let (mut low, mut high) = (0, end);
        while low < high {
            let middle = low.midpoint(high) + 1;
            if place(middle) <= wanted { low = middle } else { high = middle - 1 }
        }
        match place(low) {
            found if found == wanted => Ok(self.clamp(Span::before(low)).start),
            found if found.line == wanted.line => Err(format!("that line ends at {found}")),
            found => Err(format!("it ends at {found}")),
        }
    }

    /// The offset in UTF-16 of a byte offset in a text, as JavaScript counts.
    pub fn utf16_offset(&self, offset: u32) -> u32 {
        self.counts(offset).map_or(offset, |it| it.units)
    }

    /// The UTF-16 units from the start of the line to the byte offset `offset`.
    pub(crate) fn utf16_column(&self, offset: u32) -> u32 {
        self.counts(offset).map_or(offset, |it| it.units - it.units_above)
    }

    fn counts(&self, offset: u32) -> Option<Counts> {
        let Content::Text(text) = &self.content else { return None };
        Some(text.counts::<true>(self.clamp(Span::before(offset)).start))
    }

    /// The nearest span that lies in the source, with both ends between characters.
    pub(crate) fn clamp(&self, Span { start, end }: Span) -> Span {
        let [start, end] = match &self.content {
            Content::Text(Text { text, .. }) => {
                [start, end].map(|offset| text.floor_char_boundary(offset as usize) as u32)
            }
            Content::Image(Image { width, height, .. }) => {
                let cells = width.saturating_mul(*height);
                [start.min(cells - 1), end.min(cells)]
            }
        };
        Span { start, end: end.max(start) }
    }

    /// The pixel at which `span` starts, if the source is an image.
    pub fn pixel(&self, span: Span) -> Option<Pixel> {
        match &self.content {
            Content::Text(_) => None,
            Content::Image(image) => Some((image.pixel)(image.cell(self.clamp(span).start))),
        }
    }

    /// `remark`, followed by the pixel's coordinates if `span` is in an image.
    pub(super) fn with_pixel(&self, remark: &str, span: Option<Span>) -> String {
        match span.and_then(|span| self.pixel(span)) {
            Some(Pixel { x, y }) => format!("{remark} (pixel x={x}, y={y})"),
            None => remark.into(),
        }
    }

    /// `line:column`, followed by the pixel's coordinates if `span` is in an image.
    pub(crate) fn place(&self, span: Span) -> String {
        self.with_pixel(&self.locate(span).start.to_string(), Some(span))
    }

    /// The surroundings of `offset`, at most `columns` wide.
    pub(super) fn window(&self, offset: u32, columns: usize) -> Window {
        match &self.content {
            Content::Text(text) => text.window(offset, columns),
            Content::Image(image) => image.window(offset, columns),
        }
    }
}

impl Image {
    fn cell(&self, offset: u32) -> Pixel {
        Pixel { x: offset % self.width, y: offset / self.width }
    }

    fn window(&self, offset: u32, columns: usize) -> Window {
        const ROWS_AROUND: u32 = 2;
        let Pixel { x, y } = self.cell(offset);
        // A cell and the gap after it take two columns.
        let cells = columns as u32 / 2;
        let left = x.saturating_sub(cells / 3);
        let right = self.width.min(left + cells);
        let rows = y.saturating_sub(ROWS_AROUND)..self.height.min(y + ROWS_AROUND + 1);
        let line = |y: u32| ClippedLine {
            glyphs: (left..right)
                .map(|x| y * self.width + x)
                .map(|at| (at, (self.glyph)(at)))
                .collect(),
            end: None,
            clipped_left: left > 0,
            clipped_right: right < self.width,
        };
        Window { first_line: rows.start + 1, lines: rows.map(line).collect(), gap: " " }
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("name", &self.name).finish_non_exhaustive()
    }
}
