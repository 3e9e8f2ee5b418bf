//! The `ascii` and `unicode` backends: any grid as rows of glyphs.

use std::io::{self, BufWriter, Write};

use boustro::{Backend, Emitted, Error, Grid, Job, Look, Position};
use textwrap::core::display_width;

use crate::back::stamp::all_lines;

pub(crate) static ASCII: GlyphRows = GlyphRows {
    name: "ascii",
    description: "The grid as ASCII text",
    extensions: &["txt"],
    glyph: Look::ascii,
};

pub(crate) static UNICODE: GlyphRows = GlyphRows {
    name: "unicode",
    description: "The grid as text, with arrows",
    extensions: &["arrows"],
    glyph: Look::unicode,
};

pub(crate) struct GlyphRows {
    name: &'static str,
    description: &'static str,
    extensions: &'static [&'static str],
    glyph: fn(&Look) -> &str,
}

impl GlyphRows {
    pub(crate) fn draw(&self, drawing: &dyn Grid<Look>, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        let size = drawing.size();
        for y in 0..size.height() {
            for x in 0..size.width() {
                let look = drawing.cell(Position { x, y });
                let glyph = (self.glyph)(&look);
                out.write_all(glyph.as_bytes())?;
                if look.columns > 0 {
                    write!(
                        out,
                        "{:1$}",
                        "",
                        usize::from(look.columns).saturating_sub(display_width(glyph))
                    )?;
                }
                out.write_all(if x + 1 < size.width() { b" " } else { b"\n" })?;
            }
        }
        out.flush()
    }
}

impl Backend for GlyphRows {
    fn name(&self) -> &'static str {
        self.name
    }

    fn description(&self) -> &'static str {
        self.description
    }

    fn extensions(&self) -> &'static [&'static str] {
        self.extensions
    }

    fn wrote(&self, file: &[u8]) -> bool {
        // A drawing with letters in it cannot be told from somebody's text.
        let is_sign = |it: char| !it.is_alphanumeric() || matches!(it, 'N' | 'v');
        all_lines(file, |line| line.split(' ').all(|glyph| glyph.parse().is_ok_and(is_sign)))
    }

    fn emit(&self, job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
        self.draw(job.drawing()?, out)?;
        Ok(Emitted::default())
    }
}
