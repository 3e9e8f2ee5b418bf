//! The key under a drawing.

use boustro::scene::{Depth, Font, INK, MARGIN, Paint, Scene};
use boustro::{Colour, Figure, Look};

use super::{diamond, rectangle};

const SWATCH: f32 = 14.0;
const EDGE: Paint = Paint::line(Colour([0xA9, 0xAF, 0xBC]), 1.0);

#[derive(Default)]
pub(super) struct Legend {
    /// One look of each kind.
    looks: Vec<Look>,
    pub(super) remark: Option<String>,
}

impl Legend {
    #[inline]
    pub(super) fn note(&mut self, look: &Look) {
        if !self.looks.iter().any(|known| std::ptr::eq(known.kind(), look.kind())) {
            self.looks.push(look.clone());
        }
    }

    /// Makes the scene larger by as much as the legend needs.
    pub(super) fn draw_below(mut self, scene: &mut Scene) {
        self.looks.retain(|look| look.fill().is_some() || look.figure() == Figure::Diamond);
        self.looks.sort_by_key(|look| look.kind());
        let looks = self.looks.iter().map(|look| (Some(look), look.kind()));
        let [mut x, mut y] = [MARGIN, scene.height + MARGIN];
        for (look, name) in looks.chain(self.remark.as_deref().map(|remark| (None, remark))) {
            let indent = look.map_or(0.0, |_| SWATCH + 6.0);
            let width = (indent + name.len() as f32 * Font::CAPTION.size * Font::ADVANCE).ceil();
            if x > MARGIN && x + width > scene.width.max(320.0) - MARGIN {
                [x, y] = [MARGIN, y + MARGIN];
            }
            if let Some(look) = look {
                swatch(scene, look, x, y);
            }
            scene.text(Font::CAPTION, [x + indent, y], name);
            scene.width = scene.width.max(x + width + MARGIN);
            x += width + SWATCH;
        }
        scene.height = y + MARGIN;
    }
}

fn swatch(scene: &mut Scene, look: &Look, left: f32, middle: f32) {
    let corners = rectangle([left, middle - SWATCH / 2.0], [left + SWATCH, middle + SWATCH / 2.0]);
    if let Some(fill) = look.fill() {
        scene.shape(Depth::Ground, Paint::Fill(fill), corners);
        scene.shape(Depth::Line, EDGE, [&corners[..], &corners[..1]].concat());
    }
    if look.figure() == Figure::Diamond {
        let centre = [left + SWATCH / 2.0, middle];
        scene.shape(Depth::Figure, Paint::Fill(INK), diamond(centre, SWATCH / 3.0));
    }
}
