//! The `ascii` and `unicode` backends: any grid as rows of glyphs.

use std::io::{self, BufWriter, Write};

use super::{Backend, Emitted, Job};
use crate::diagnostic::Error;
use crate::ir::{Grid, Look, Position};

pub(crate) static ASCII: Text = Text {
    name: "ascii",
    description: "The grid as ASCII text",
    extensions: &["txt"],
    glyph: Look::ascii,
};

pub(crate) static UNICODE: Text = Text {
    name: "unicode",
    description: "The grid as text, with arrows",
    extensions: &["arrows"],
    glyph: Look::unicode,
};

pub(crate) struct Text {
    name: &'static str,
    description: &'static str,
    extensions: &'static [&'static str],
    glyph: fn(&Look) -> &str,
}

impl Text {
    pub(crate) fn draw(&self, drawing: &dyn Grid<Look>, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        let size = drawing.size();
        for y in 0..size.height() {
            for x in 0..size.width() {
                out.write_all((self.glyph)(&drawing.cell(Position { x, y })).as_bytes())?;
                out.write_all(if x + 1 < size.width() { b" " } else { b"\n" })?;
            }
        }
        out.flush()
    }
}

impl Backend for Text {
    fn name(&self) -> &'static str {
        self.name
    }

    fn description(&self) -> &'static str {
        self.description
    }

    fn extensions(&self) -> &'static [&'static str] {
        self.extensions
    }

    fn emit(&self, job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
        self.draw(job.drawing(), out)?;
        Ok(Emitted::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{Raster, Size};

    #[test]
    fn any_grid_is_drawn_whatever_its_cells_mean() {
        struct Scenery(Raster<u8>);

        impl Grid<Look> for Scenery {
            fn size(&self) -> Size {
                self.0.size()
            }

            fn cell(&self, at: Position) -> Look {
                match self.0.cell(at) {
                    0 => Look::new("#", "█"),
                    _ => Look::new("e", String::from("e\u{301}")),
                }
            }

            fn origin(&self, at: Position) -> Option<crate::Span> {
                self.0.origin(at)
            }
        }

        let scenery = Scenery(Raster::new(Size::new(2, 2).unwrap(), vec![0, 1, 0, 0]));
        for (backend, expected) in [(&ASCII, "# e\n# #\n"), (&UNICODE, "█ e\u{301}\n█ █\n")] {
            let mut out = Vec::new();
            backend.draw(&scenery, &mut out).unwrap();
            assert_eq!(String::from_utf8(out).unwrap(), expected);
        }
    }
}
