//! Help with mazes.

use std::cell::OnceCell;
use std::sync::Arc;

use super::{Assistant, Highlight, push_joined};
use crate::diagnostic::Span;
use crate::ir::{Grid, Position, Raster, Terrain};
use crate::pass::maze::{Regions, Survey};
use crate::wording::grouped;

pub(super) struct Maze {
    terrain: Arc<Raster<Terrain>>,
    survey: OnceCell<Survey>,
    components: OnceCell<Regions>,
}

impl Maze {
    pub(super) fn new(terrain: Arc<Raster<Terrain>>) -> Self {
        Self { terrain, survey: OnceCell::new(), components: OnceCell::new() }
    }

    fn is_cut(&self, at: Position) -> bool {
        let survey = self.survey.get_or_init(|| Survey::new(Arc::clone(&self.terrain)));
        survey.cuts()[self.terrain.size().index(at)]
    }
}

impl Assistant for Maze {
    fn hover(&self, offset: u32) -> Option<(Span, String)> {
        let (at, span) =
            self.terrain.within(Span::at(offset)).find(|(_, span)| span.contains(offset))?;
        let components = self.components.get_or_init(|| Regions::of_floor(&self.terrain));
        let what = components.label(at).map_or("A wall.".into(), |label| {
            let (label, count) = (grouped(label.into()), grouped(components.count().into()));
            let cut = if self.is_cut(at) { "**a cut point**" } else { "not a cut point" };
            format!("Floor in component {label} of {count}, and {cut}.")
        });
        Some((span, format!("x={}, y={}: {what}", at.x, at.y)))
    }

    fn highlights(&self, within: Span) -> Vec<(Span, Highlight)> {
        let mut highlights = Vec::new();
        for (at, span) in self.terrain.within(within).filter(|(_, span)| span.len() > 0) {
            match self.terrain.cell(at) {
                Terrain::Wall => push_joined(&mut highlights, span, Highlight::Comment),
                Terrain::Floor if self.is_cut(at) => {
                    push_joined(&mut highlights, span, Highlight::Keyword)
                }
                Terrain::Floor => {}
            }
        }
        highlights
    }
}
