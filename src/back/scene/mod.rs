//! A picture as shapes, before it is SVG or pixels.

mod detail;
pub(super) mod legend;
mod overview;
pub(super) mod typeface;

use boustro::{Colour, Grid, Look, Size};

pub(super) const PAPER: Colour = Colour::hex(0xFFFFFF);
pub(super) const INK: Colour = Colour::hex(0x1B2233);

pub(super) type Point = [f32; 2];

#[derive(Default)]
pub(super) struct Scene {
    pub(super) width: f32,
    pub(super) height: f32,
    /// From the bottom up. Shapes with one paint share a layer, which keeps an SVG small.
    pub(super) layers: Vec<(Depth, Paint, Vec<Vec<Point>>)>,
    /// Over all the layers.
    pub(super) texts: Vec<(Font, Vec<Text>)>,
    pub(super) bitmap: Option<Bitmap>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Depth {
    Ground,
    Line,
    Figure,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Paint {
    Fill(Colour),
    /// With round ends, so that a line of no length is a disc.
    Stroke {
        colour: Colour,
        width: f32,
        dashes: Option<[f32; 2]>,
    },
}

/// How text is drawn. A text is positioned by its vertical centre, and not by its baseline.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Font {
    pub(super) colour: Colour,
    pub(super) size: f32,
    pub(super) align: Align,
}

pub(super) struct Text {
    pub(super) at: Point,
    /// Clockwise about that point, in degrees.
    pub(super) angle: f32,
    pub(super) content: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Align {
    Start,
    Middle,
}

/// RGB pixels, each shown as a square of `zoom`.
pub(super) struct Bitmap {
    pub(super) corner: Point,
    pub(super) size: Size,
    pub(super) zoom: u32,
    pub(super) pixels: Vec<[u8; 3]>,
}

impl Scene {
    /// Every cell in full or, when there are too many to read, a coloured dot for each.
    pub(super) fn of(drawing: &dyn Grid<Look>) -> Self {
        const MOST_CELLS: usize = 20_000;
        const LONGEST_SIDE: u32 = 1200;
        let size = drawing.size();
        let mut legend = legend::Legend::default();
        let mut scene =
            if size.area() <= MOST_CELLS && size.width().max(size.height()) <= LONGEST_SIDE {
                detail::draw(drawing, &mut legend)
            } else {
                overview::draw(drawing, &mut legend)
            };
        legend.draw_below(&mut scene);
        scene
    }

    pub(super) fn shape(&mut self, depth: Depth, paint: Paint, points: impl Into<Vec<Point>>) {
        let known = self.layers.iter().position(|layer| (layer.0, layer.1) == (depth, paint));
        let index = known.unwrap_or_else(|| {
            let index = self.layers.partition_point(|layer| layer.0 <= depth);
            self.layers.insert(index, (depth, paint, Vec::new()));
            index
        });
        self.layers[index].2.push(points.into());
    }

    pub(super) fn text(&mut self, font: Font, at: Point, text: impl Into<String>) {
        self.turned_text(font, at, 0.0, text);
    }

    pub(super) fn turned_text(
        &mut self,
        font: Font,
        at: Point,
        angle: f32,
        text: impl Into<String>,
    ) {
        let index = self.texts.iter().position(|(known, _)| *known == font).unwrap_or_else(|| {
            self.texts.push((font, Vec::new()));
            self.texts.len() - 1
        });
        self.texts[index].1.push(Text { at, angle, content: text.into() });
    }
}

impl Paint {
    pub(super) const fn line(colour: Colour, width: f32) -> Self {
        Self::Stroke { colour, width, dashes: None }
    }
}

impl Font {
    /// The width of a character of a monospaced font, as a share of its size.
    pub(super) const ADVANCE: f32 = 0.602;
    /// How far the baseline lies below a text's point, as a share of the size.
    pub(super) const DROP: f32 = 0.34;
}

fn rectangle([left, top]: Point, [right, bottom]: Point) -> [Point; 4] {
    [[left, top], [right, top], [right, bottom], [left, bottom]]
}

pub(super) fn diamond([x, y]: Point, radius: f32) -> [Point; 4] {
    [[x, y - radius], [x + radius, y], [x, y + radius], [x - radius, y]]
}
