//! The key under a drawing.

use boustro::scene::{Depth, Font, INK, MARGIN, Paint, Scene};
use boustro::{Colour, Figure, Style};

use super::{diamond, rectangle};

const SWATCH: f32 = 14.0;
const EDGE: Paint = Paint::line(Colour::hex(0xA9AFBC), 1.0);

#[derive(Default)]
pub(super) struct Legend {
    styles: Vec<&'static Style>,
    pub(super) remark: Option<String>,
}

impl Legend {
    #[inline]
    pub(super) fn note(&mut self, style: &'static Style) {
        if !self.styles.iter().any(|&known| std::ptr::eq(known, style)) {
            self.styles.push(style);
        }
    }

    /// Makes the scene larger by as much as the legend needs.
    pub(super) fn draw_below(mut self, scene: &mut Scene) {
        self.styles.retain(|style| style.fill().is_some() || style.figure() == Figure::Diamond);
        self.styles.sort_by_key(|style| style.kind());
        let styles = self.styles.iter().map(|&style| (Some(style), style.kind()));
        let [mut x, mut y] = [MARGIN, scene.height + MARGIN];
        for (style, name) in styles.chain(self.remark.as_deref().map(|remark| (None, remark))) {
            let indent = style.map_or(0.0, |_| SWATCH + 6.0);
            let width = (indent + name.len() as f32 * Font::CAPTION.size * Font::ADVANCE).ceil();
            if x > MARGIN && x + width > scene.width.max(320.0) - MARGIN {
                [x, y] = [MARGIN, y + MARGIN];
            }
            if let Some(style) = style {
                swatch(scene, style, x, y);
            }
            scene.text(Font::CAPTION, [x + indent, y], name);
            scene.width = scene.width.max(x + width + MARGIN);
            x += width + SWATCH;
        }
        scene.height = y + MARGIN;
    }
}

fn swatch(scene: &mut Scene, style: &Style, left: f32, middle: f32) {
    let corners = rectangle([left, middle - SWATCH / 2.0], [left + SWATCH, middle + SWATCH / 2.0]);
    if let Some(fill) = style.fill() {
        scene.shape(Depth::Ground, Paint::Fill(fill), corners);
        scene.shape(Depth::Line, EDGE, [&corners[..], &corners[..1]].concat());
    }
    if style.figure() == Figure::Diamond {
        let centre = [left + SWATCH / 2.0, middle];
        scene.shape(Depth::Figure, Paint::Fill(INK), diamond(centre, SWATCH / 3.0));
    }
}
