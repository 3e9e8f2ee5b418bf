//! A picture's cells as a maze, with its spots as the ends.

use std::cell::LazyCell;
use std::sync::Arc;

use super::plan::Plan;
use super::rings::Rings;
use super::spots::{Spot, Spots};
use super::{Corridors, Original, doubts};
use crate::diagnostic::{Diagnostic, Findings, Pixel, Source};
use crate::driver::Parsed;
use crate::input::SharedInput;
use crate::ir::{Grid, Position, Raster};
use crate::lang::maze::options::MazeOptions;
use crate::lang::maze::{LANGUAGE, Margin, Maze, Terrain};
use crate::picture::Fidelity;
use crate::picture::lattice::{self, Lattice};

pub(in crate::lang::maze) struct Reading {
    source: Arc<Source>,
    pub(super) maze: Maze,
    pub(super) findings: Findings,
    /// How many spots mark its ends.
    pub(super) spots: usize,
    /// Whether it is refused, since a spot may hide a wall.
    pub(super) hides_a_wall: bool,
}

/// What all readings of a picture share.
pub(super) struct Reader<'p> {
    pub(super) file: &'p SharedInput,
    pub(super) spots: &'p Spots,
    pub(super) options: MazeOptions,
    pub(super) fidelity: Fidelity,
}

impl Reader<'_> {
    pub(super) fn on_grid(&self, plan: &Plan, doubt: Option<Diagnostic>) -> Reading {
        let (mut terrain, lattice) = (plan.terrain(), plan.lattice);
        let width = lattice.0[0].widths[1];
        let ends = self.spots.ends(width, |at| nearest_floor(&terrain, lattice, at));
        ends.iter().for_each(|&(spot, at)| terrain.set(at, spot.end));
        self.reading(terrain.into(), lattice, None, doubt).with_doubts(&ends, lattice, width)
    }

    pub(super) fn on_pixels(
        &self,
        terrain: &Arc<Raster<Terrain>>,
        mut corridors: Corridors,
    ) -> Reading {
        let (lattice, width) =
            (Lattice::pixels(&lattice::whole(terrain.size())), corridors.width.into());
        let ends = self.spots.ends(width, |at| corridors.entrance(at));
        ends.iter().for_each(|&(spot, at)| corridors.terrain.set(at, spot.end));
        self.reading(Arc::clone(terrain), lattice, Some(corridors), None)
            .with_doubts(&ends, lattice, width)
    }

    fn reading(
        &self,
        terrain: Arc<Raster<Terrain>>,
        lattice: Lattice,
        corridors: Option<Corridors>,
        doubt: Option<Diagnostic>,
    ) -> Reading {
        let mut findings = Findings::default();
        findings.extend(doubt);
        let shown = Arc::clone(&terrain);
        let glyph =
            move |cell: u32| if shown.cells()[cell as usize] == Terrain::Wall { '#' } else { '.' };
        let pixel = move |Pixel { x, y }| {
            let Position { x, y } = lattice.pixel(Position { x, y }, 0.5);
            Pixel { x, y }
        };
        let cells = (lattice.0[0].cells, lattice.0[1].cells);
        let source = Source::image(&self.file.name, cells, pixel, glyph);
        let margin = if corridors.is_some() { Margin::Floor } else { Margin::Blank };
        let original = Original { file: self.file.clone(), lattice, corridors };
        let maze = Maze::new(terrain, Some(original), margin, self.options, &mut findings);
        Reading { source, maze, findings, spots: 0, hides_a_wall: false }
    }
}

impl Reading {
    /// Adds the doubts about spots that lie on walls, given the cell of each and a corridor's width. A wall
    /// that was made up under a spot cuts the route. One that was missed makes a ring of floor, or lets
    /// the outside in. A wide spot may hide a whole wall.
    fn with_doubts(mut self, ends: &[(&Spot, Position)], lattice: Lattice, width: f64) -> Self {
        let (maze, pitch) = (&self.maze, lattice.0[0].pitch());
        let rings = LazyCell::new(|| Rings::of(maze.floor()));
        // A speck makes no ring.
        let has_ring = |at, reach| f64::from(rings.island(at, reach)) * pitch > width / 2.0;
        let is_in_doubt = |&&(spot, at): &&(&Spot, Position)| {
            let radius = f64::from(spot.blob.extent()) / 2.0;
            let moved = lattice.pixel(at, 0.5).steps_to(spot.blob.middle()) as f64;
            let reach = ((radius + moved + width / 4.0) / pitch).ceil() as u32;
            match maze.corridors() {
                // It fits in its room.
                None if radius + moved < width / 2.0 + 1.5 => false,
                // It is not known on which side of that wall its middle is.
                Some(_)
                    if spot
                        .walls
                        .iter()
                        .any(|&it| (it.steps_to(spot.blob.middle()) as f64) < radius / 2.0) =>
                {
                    true
                }
                _ if !spot.walls.is_empty() && maze.no_route().is_some() => true,
                corridors => {
                    spot.cuts_a_wall
                        && (corridors.is_some() && (moved > radius || radius > 0.8 * width)
                            || has_ring(at, reach))
                }
            }
        };
        let first = |end| ends.iter().filter(|it| it.0.end == end).find(is_in_doubt);
        let doubtful = Terrain::ENDS.map(first).into_iter().flatten().map(|it| it.0);
        self.findings.extend(doubtful.clone().map(doubts::hidden_wall));
        Self { spots: ends.len(), hides_a_wall: doubtful.clone().any(|it| !it.is_named), ..self }
    }

    /// Whether it may pass as a maze if nobody has named one. A grid's evidence says that.
    pub(in crate::lang::maze) fn is_typical(&self) -> bool {
        let has_route =
            |it: &Corridors| self.maze.route().is_some_and(|route| it.is_typical(route.length));
        self.maze.corridors().is_none_or(has_route)
    }

    pub(in crate::lang::maze) fn into_parsed(self) -> Parsed {
        let cells = self.maze.original.as_ref().map(Original::opener);
        let mut parsed = Parsed::new(&LANGUAGE, self.source, self.maze, self.findings);
        parsed.picture = cells;
        parsed
    }
}

/// The floor cell that a spot at this pixel marks. From the margin, that is the nearest opening.
fn nearest_floor(
    terrain: &Raster<Terrain>,
    Lattice(axes): Lattice,
    spot: Position,
) -> Option<Position> {
    let spot = [spot.x, spot.y].map(|it| f64::from(it) + 0.5);
    let distance = |at: &Position| {
        (axes[0].place(at.x, 0.5) - spot[0]).hypot(axes[1].place(at.y, 0.5) - spot[1])
    };
    let nearest = |cells: &mut dyn Iterator<Item = Position>| {
        cells
            .filter(|&at| terrain.cell(at) == Terrain::Floor)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    match [0, 1].map(|it| axes[it].cell_at(spot[it])) {
        [Some(x), Some(y)] => nearest(&mut terrain.size().around(Position { x, y }, 1)),
        _ => nearest(&mut terrain.size().border()),
    }
}
