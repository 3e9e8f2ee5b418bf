//! A picture as shapes and text, before it is SVG, PDF or pixels.

use super::{Colour, Size};

/// The colour of the page.
pub const PAPER: Colour = Colour::hex(0xFFFFFF);
/// The colour of text and outlines.
pub const INK: Colour = Colour::hex(0x1B2233);
/// The space around a drawing, in pixels.
pub const MARGIN: f32 = 24.0;

/// Across and down, from the top left.
pub type Point = [f32; 2];

/// A page, and all that is drawn on it.
#[derive(Debug, Default)]
pub struct Scene {
    /// The page's width.
    pub width: f32,
    /// The page's height.
    pub height: f32,
    /// A bitmap to draw under all the layers.
    pub bitmap: Option<Bitmap>,
    /// The shapes, from the bottom up. Shapes with one paint share a layer, to keep an SVG small.
    pub layers: Vec<(Depth, Paint, Vec<Vec<Point>>)>,
    /// The texts, by font, to draw over all the layers.
    pub texts: Vec<(Font, Vec<Text>)>,
}

/// What a shape covers, from the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "only their order matters")]
pub enum Depth {
    Ground,
    Line,
    Figure,
}

/// How a shape is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    /// A fill of the shape's whole inside.
    Fill(Colour),
    /// A line with round ends, so a line of no length is a disc. `dashes` is a dash and a gap.
    #[expect(missing_docs)]
    Stroke { colour: Colour, width: f32, dashes: Option<[f32; 2]> },
}

/// How text is drawn, in a bold monospaced face.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct Font {
    pub colour: Colour,
    pub size: f32,
    pub align: Align,
}

/// One line of text.
#[derive(Debug)]
pub struct Text {
    /// The anchor: a point at half the text's height, and not on the baseline.
    pub at: Point,
    /// The rotation clockwise about the anchor, in degrees.
    pub angle: f32,
    /// The characters to draw.
    pub content: String,
}

/// The part of a text that lies at the text's anchor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub enum Align {
    Start,
    Middle,
}

/// RGB pixels, each shown as a square of `zoom`.
#[derive(Debug)]
#[expect(missing_docs)]
pub struct Bitmap {
    pub corner: Point,
    pub size: Size,
    pub zoom: u32,
    pub pixels: Vec<[u8; 3]>,
}

impl Scene {
    /// Adds the polygon or the line through `points`.
    pub fn shape(&mut self, depth: Depth, paint: Paint, points: impl Into<Vec<Point>>) {
        let known = self.layers.iter().position(|layer| (layer.0, layer.1) == (depth, paint));
        let index = known.unwrap_or_else(|| {
            let index = self.layers.partition_point(|layer| layer.0 <= depth);
            self.layers.insert(index, (depth, paint, Vec::new()));
            index
        });
        self.layers[index].2.push(points.into());
    }

    /// Adds a level text, and returns the text so that the caller can rotate it.
    pub fn text(&mut self, font: Font, at: Point, text: impl Into<String>) -> &mut Text {
        let index = self.texts.iter().position(|(known, _)| *known == font).unwrap_or_else(|| {
            self.texts.push((font, Vec::new()));
            self.texts.len() - 1
        });
        let texts = &mut self.texts[index].1;
        texts.push(Text { at, angle: 0.0, content: text.into() });
        texts.last_mut().expect("one was just added")
    }
}

impl Paint {
    /// A stroke with no dashes.
    pub const fn line(colour: Colour, width: f32) -> Self {
        Self::Stroke { colour, width, dashes: None }
    }
}

impl Font {
    /// For legends and captions.
    pub const CAPTION: Self = Self { colour: INK, size: 13.0, align: Align::Start };
    /// The width of a character, as a share of the size.
    pub const ADVANCE: f32 = 0.602;
    /// How far the baseline lies below a text's anchor, as a share of the size.
    pub const DROP: f32 = 0.34;
}
