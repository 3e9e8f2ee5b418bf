//! A maze with its cut points, and its drawing.

use std::sync::Arc;

use crate::diagnostic::Span;
use crate::ir::{Figure, Grid, Look, Position, Raster, Size, Style, Terrain};

static WALL: Style = Style::new("wall", 0x2B3550, Figure::Nothing);
static FLOOR: Style = Style::new("floor", 0xF3F0E8, Figure::Nothing);
static CUT_POINT: Style = Style::new("cut point", 0xF2A93B, Figure::Diamond);

pub(crate) struct Survey {
    maze: Arc<Raster<Terrain>>,
    cuts: Vec<bool>,
}

impl Survey {
    pub(crate) fn new(maze: Arc<Raster<Terrain>>) -> Self {
        Self { cuts: super::cut_points(&maze), maze }
    }

    /// For each cell in reading order, whether it is a cut point.
    pub(crate) fn cuts(&self) -> &[bool] {
        &self.cuts
    }

    /// The lines that `run` prints, each with the first cell of its row.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (Vec<u8>, Position)> {
        (0..).zip(self.cuts.chunks_exact(self.size().width() as usize)).map(|(y, row)| {
            (
                row.iter().map(|&cut| b'0' + u8::from(cut)).chain(*b"\n").collect(),
                Position { x: 0, y },
            )
        })
    }
}

impl Grid<Look> for Survey {
    fn size(&self) -> Size {
        self.maze.size()
    }

    fn cell(&self, at: Position) -> Look {
        match self.maze.cell(at) {
            Terrain::Wall => Look::new(&WALL, "#", "█"),
            Terrain::Floor if self.cuts[self.size().index(at)] => Look::new(&CUT_POINT, "*", "◆"),
            Terrain::Floor => Look::new(&FLOOR, ".", "·"),
        }
    }

    fn origin(&self, at: Position) -> Option<Span> {
        self.maze.origin(at)
    }
}
