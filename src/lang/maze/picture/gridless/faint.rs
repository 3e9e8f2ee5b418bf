//! The lines that are too faint to be walls as they stand. Each is known by its [core](Cores), and is
//! then followed back to the walls.

use super::ink::{self, quantile};
use super::{Cores, Corridors, Sketch};
use crate::ir::scene::towards;
use crate::ir::{Grid, Position, Raster};
use crate::lang::maze::Terrain::{self, Floor, Wall};
use crate::lang::maze::blob::Blob;
use crate::lang::maze::distance::{self, PIXEL};
use crate::lang::maze::picture::spots::Spots;
use crate::lang::maze::regions::Regions;
use crate::picture::{Fidelity, lattice};

/// The ink that any bare paper may have, and what a JPEG's ringing adds up to across the blur.
const SMOOTH: u32 = 3;
const RINGING: u32 = 18;

/// How much more ink the paper usually has in the maze than round it. Any more is that of faint walls.
const HANDLED: u8 = 4;

/// Ink is in 255ths of the paper's brightness.
pub(in crate::lang::maze::picture) struct Faint {
    /// The walls, but for the scraps of dark creases.
    walls: Raster<Terrain>,
    outline: Raster<Terrain>,
    /// The ink with no blur. Above `solid`, it is nearly as dark as a wall's middle.
    sharp: Raster<u8>,
    solid: u8,
    pub(super) ink: Raster<u8>,
    /// The ink that is clear of the outline, the creases and the spots.
    pub(super) cores: Raster<u8>,
    /// The most ink that bare paper has.
    pub(in crate::lang::maze::picture) grain: u8,
    /// The [distance] from a wall within which ink may be its smear. A gap with no more clearance may be a crack.
    pub(in crate::lang::maze::picture) smear: u16,
    maze: Blob,
    width: f32,
}

impl Faint {
    /// Walls that are not the outline's count as faint, so that scraps join up. `None` if a threshold says what the walls are.
    pub(in crate::lang::maze::picture) fn of(
        Sketch { terrain, shades, outline, .. }: Sketch,
        corridors @ &Corridors { width, .. }: &Corridors,
        spots: &Spots,
        fidelity: Fidelity,
    ) -> Option<Self> {
        let (shades, maze) = (shades?, outline.maze);
        let Cores { ink, blur, smear, mut cores, is_crease } = Cores::of(&shades, &outline, width);
        let sharp = ink::rough(&shades);
        let on_walls =
            ink::some_lines(ink.size()).flatten().filter(|&at| outline.walls.cell(at) == Wall);
        let solid = quantile(on_walls.map(|at| sharp.cell(at)).collect(), 0.75) / 3 * 2;
        let walls = terrain.zip(&is_crease, |it, is_crease| if is_crease { Floor } else { it });
        spots.near(cores.size(), blur + 1).for_each(|at| cores.set(at, 0));

        let ringing = if fidelity == Fidelity::Lossy { RINGING } else { 0 };
        let least = SMOOTH.max(ringing / (2 * blur.max(1) + 1)) as u8;
        let grain = usual_peak(&cores, &maze, corridors).saturating_mul(2).saturating_add(least);
        Some(Self {
            walls,
            outline: outline.walls,
            sharp,
            solid,
            ink,
            cores,
            grain,
            smear,
            maze,
            width,
        })
    }

    /// The whole pixels that a smear may cover.
    pub(super) fn reach(&self) -> u32 {
        u32::from(self.smear / PIXEL) + 1
    }

    /// Whether a pixel has more ink than grain that is no smear of a solid mark, such as a caption.
    pub(super) fn is_pale(&self, at: Position) -> bool {
        let mut near = self.ink.size().around(at, self.reach());
        self.cores.cell(at) > self.grain && !near.any(|it| self.sharp.cell(it) > self.solid)
    }

    /// Whether a stroke runs on from the outline to this pixel with no break, as no caption's does.
    pub(super) fn joins_outline(&self, at: Position) -> bool {
        let (reach, least) = (self.reach() + 1, self.grain.max(self.ink.cell(at) / 2));
        let is_joined = |to: Position| {
            let way = (0..2 * reach)
                .map(|it| towards(at.point(), to.point(), it as f32 / (2 * reach) as f32));
            way.map(|[x, y]| self.sharp.cell(Position { x: x as u32, y: y as u32 }))
                .all(|it| it > least)
        };
        self.ink.size().around(at, reach).filter(|&it| self.outline.cell(it) == Wall).any(is_joined)
    }

    /// The walls, with the faint lines. Near one that stands out from the grain, two thirds of that ink is enough.
    pub(in crate::lang::maze::picture) fn walls(&self) -> Raster<Terrain> {
        let (size, low) = (self.ink.size(), (0.65 * f32::from(self.grain)) as u8);
        let near = |marks: &Raster<Terrain>, reach: u16, inks: &Raster<u8>| {
            distance::to_walls(marks).zip(inks, |away, ink| wall_if(away <= reach && ink > low))
        };
        let darkest = self.cores.map_ref(|&it| wall_if(it > self.grain));
        let cores = near(&darkest, (self.width * f32::from(PIXEL)) as u16, &self.cores);
        let with_walls =
            |it: Raster<Terrain>| it.zip(&self.walls, |a, b| if a == Wall { a } else { b });
        let regions =
            Regions::of_walls_alone(&with_walls(near(&cores, self.smear + PIXEL, &self.ink)));
        // What keeps out of the maze is the paper's. A thin line close by may be a faded side.
        let (blobs, is_thin) =
            (regions.blobs(size), |it: Blob| ((it.area / it.extent()) as f32) < self.width / 2.0);
        let mut counts = vec![false; blobs.len()];
        for (label, y, mut run) in regions.labelled(size) {
            let margin = if is_thin(blobs[label]) { self.width as u32 / 2 } else { 0 };
            let [columns, rows] = self.maze.grown(margin, size);
            counts[label] |=
                rows.contains(&y) && run.start < columns.end && columns.start < run.end
                    || run.any(|x| self.outline.cell(Position { x, y }) == Wall);
        }
        with_walls(regions.as_walls(size, |it| counts[it]))
    }
}

fn wall_if(is_wall: bool) -> Terrain {
    if is_wall { Wall } else { Floor }
}

/// The most ink that a square as wide as a corridor usually has, if it has no faint wall.
fn usual_peak(cores: &Raster<u8>, maze: &Blob, corridors: &Corridors) -> u8 {
    let (side, mut peaks) = (corridors.width as u32, [Vec::new(), Vec::new()]);
    let [columns, rows] = maze.grown(side, cores.size());
    for y in rows.clone().step_by(side as usize) {
        for x in columns.clone().step_by(side as usize) {
            let square = [x..columns.end.min(x + side), y..rows.end.min(y + side)];
            let peak = lattice::rows(cores, &square).flatten().copied().max();
            let [xs, ys] = square.map(|it| [it.start, it.end - 1]);
            let is_outside =
                xs.iter().all(|&x| ys.iter().all(|&y| corridors.is_outside(Position { x, y })));
            peaks[usize::from(is_outside)].extend(peak);
        }
    }
    let [inside, outside] = peaks.map(|it| quantile(it, 0.4));
    inside.min(outside.saturating_add(HANDLED))
}
