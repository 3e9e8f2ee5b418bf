//! Text as outlines. The font is built in, so a picture is the same on every machine.

use tiny_skia::PathBuilder;
use ttf_parser::{Face, GlyphId, OutlineBuilder};
use unicode_segmentation::UnicodeSegmentation;

use crate::back::scene::{Align, Font, Point};

pub(super) struct Typeface(Face<'static>);

impl Typeface {
    pub(super) fn new() -> Self {
        Self(Face::parse(dejavu::sans_mono::bold(), 0).expect("the built-in font is sound"))
    }

    /// A character that the font lacks is drawn as an empty box.
    pub(super) fn outline(&self, text: &str, font: Font, [x, y]: Point) -> PathBuilder {
        let advance = font.size * Font::ADVANCE;
        let width = text.graphemes(true).count() as f32 * advance;
        let mut pen = Pen {
            path: PathBuilder::new(),
            origin: [
                if font.align == Align::Middle { x - width / 2.0 } else { x },
                y + font.size * Font::DROP,
            ],
            scale: font.size / f32::from(self.0.units_per_em()),
        };
        for grapheme in text.graphemes(true) {
            // In a monospaced font an accent is drawn over the cell of its letter.
            for character in grapheme.chars() {
                self.0.outline_glyph(self.0.glyph_index(character).unwrap_or(GlyphId(0)), &mut pen);
            }
            pen.origin[0] += advance;
        }
        pen.path
    }
}

struct Pen {
    path: PathBuilder,
    origin: Point,
    scale: f32,
}

impl Pen {
    /// A font's y axis points up.
    fn place(&self, x: f32, y: f32) -> Point {
        [self.origin[0] + x * self.scale, self.origin[1] - y * self.scale]
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let [x, y] = self.place(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let [x, y] = self.place(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ([x1, y1], [x, y]) = (self.place(x1, y1), self.place(x, y));
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ([x1, y1], [x2, y2], [x, y]) =
            (self.place(x1, y1), self.place(x2, y2), self.place(x, y));
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
