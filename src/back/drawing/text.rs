//! The `ascii` and `unicode` backends: any grid as rows of glyphs.

use std::io::{BufWriter, Write};

use boustro::{Emitted, Error, Grid, Look, Position};
use textwrap::core::display_width;

use crate::back::Described;

pub(super) static ASCII: Described = Described {
    extensions: &["txt"],
    ..Described::new("ascii", "The grid as ASCII text", |job, out| {
        draw(job.drawing()?, Look::ascii, out)
    })
};

pub(super) static UNICODE: Described = Described {
    extensions: &["arrows"],
    ..Described::new("unicode", "The grid as text, with arrows", |job, out| {
        draw(job.drawing()?, Look::unicode, out)
    })
};

fn draw(
    drawing: &dyn Grid<Look>,
    glyph: fn(&Look) -> &str,
    out: &mut dyn Write,
) -> Result<Emitted, Error> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    let size = drawing.size();
    for y in 0..size.height() {
        for x in 0..size.width() {
            let look = drawing.cell(Position { x, y });
            let glyph = glyph(&look);
            out.write_all(glyph.as_bytes())?;
            if look.columns > 0 {
                let padding = usize::from(look.columns).saturating_sub(display_width(glyph));
                write!(out, "{:padding$}", "")?;
            }
            out.write_all(if x + 1 < size.width() { b" " } else { b"\n" })?;
        }
    }
    out.flush()?;
    Ok(Emitted::default())
}
