//! The lines that are too faint to be walls as they stand.
//!
//! A light blur evens out grain and the ringing of a JPEG. It also smears each wall, so a line is known
//! by its core, which is clear of the walls, and is then followed back to them.

use super::{Corridors, walls};
use crate::ir::{Grid, Position, Raster};
use crate::lang::maze::Terrain::{self, Floor, Wall};
use crate::lang::maze::distance::{self, Distances, PIXEL};
use crate::lang::maze::picture::spots::Spots;
use crate::lang::maze::regions::Regions;

/// How far the blur reaches, as a share of a corridor's width, and in pixels. More would thin a hairline away.
const BLUR: f32 = 1.0 / 12.0;
const WIDEST_BLUR: u32 = 3;

/// A JPEG leaves a halo round a spot, so many pixels wide and with so much ink.
const HALO: (u32, u8) = (16, 10);

/// How far a wall's smear may reach, as a share of a corridor's width.
const SMEAR: f32 = 1.0 / 5.0;

/// Ink is in 255ths of the paper's brightness.
pub(in crate::lang::maze::picture) struct Faint {
    ink: Raster<u8>,
    /// The ink that is clear of the outline and the spots.
    pub(super) cores: Raster<u8>,
    /// What of that is clear of all dark ink, such as a caption's.
    pub(super) pale: Raster<u8>,
    /// From each pixel to the outline.
    clearance: Distances,
    /// The [distance] from a wall within which ink may be its smear. A gap with no more clearance may be a crack.
    pub(in crate::lang::maze::picture) smear: u16,
    width: f32,
    /// How many squares as wide as a corridor the floor has. So many marks are grain.
    rooms: usize,
}

impl Faint {
    /// Walls that are not the `outline`'s count as faint, so that scraps join up.
    pub(in crate::lang::maze::picture) fn of(
        shades: &Raster<u8>,
        outline: &Raster<Terrain>,
        corridors @ &Corridors { width, .. }: &Corridors,
        spots: &Spots,
    ) -> Self {
        let reach = ((BLUR * width).round() as u32).min(WIDEST_BLUR);
        let smear = (((reach + 1) as f32).max(SMEAR * width) * f32::from(PIXEL)) as u16 + PIXEL / 2;
        let blurred = blurred(shades, reach as usize);
        let ink = walls::against(&blurred, &walls::paper(&blurred), |shade, paper| {
            (255.0 * f32::from(paper.saturating_sub(shade)) / f32::from(paper)) as u8
        });
        let is_clear = |ink, clearance| if clearance > smear { ink } else { 0 };
        let clearance = distance::to_walls(outline);
        let mut cores = ink.zip(&clearance, is_clear);
        spots.near(cores.size(), reach + 1).for_each(|at| cores.set(at, 0));
        let halo = spots.near(cores.size(), HALO.0).filter(|&at| ink.cell(at) <= HALO.1);
        halo.for_each(|at| cores.set(at, 0));
        let pale = cores.zip(&corridors.clearance, is_clear);
        Self { ink, cores, pale, clearance, smear, width, rooms: corridors.rooms as usize }
    }

    /// Whether a core at this pixel would run on from the outline.
    pub(super) fn is_by_outline(&self, at: Position) -> bool {
        self.clearance.cell(at) <= self.smear + 2 * PIXEL
    }

    /// `terrain` with the lines that have more ink than `limit` as walls. `None` if the paper's grain has more.
    pub(in crate::lang::maze::picture) fn added_to(
        &self,
        terrain: &Raster<Terrain>,
        limit: u8,
    ) -> Option<Raster<Terrain>> {
        let cores = self.cores.map_ref(|&ink| if ink > limit { Wall } else { Floor });
        let size = cores.size();
        let specks = Regions::of_walls_alone(&cores).sizes().len();
        (specks < self.rooms).then_some(())?;
        let lines = distance::to_walls(&cores)
            .zip(&self.ink, |away, ink| away <= self.smear + PIXEL && ink > limit);
        let inked = terrain.zip(&lines, |cell, is_line| if is_line { Wall } else { cell });
        let regions = Regions::of_walls_alone(&inked);
        let blobs = regions.blobs(size);
        // What is shorter than a corridor is wide is only grain.
        let long = regions.as_walls(size, |it| blobs[it].extent() as f32 > self.width);
        Some(long.zip(terrain, |long, cell| if long == Wall { Wall } else { cell }))
    }
}

/// The mean within `reach` of each pixel, across and down. The pixels at the edges are repeated.
fn blurred(shades: &Raster<u8>, reach: usize) -> Raster<u8> {
    let (rows, width) = (Vec::from_iter(shades.rows()), shades.size().width() as usize);
    let row = |y: usize| rows[y.saturating_sub(reach).min(rows.len() - 1)];
    let (side, mut cells) = (2 * reach + 1, Vec::with_capacity(shades.size().area()));
    let (share, mut columns) = (1.0 / (side * side) as f32, vec![0; width]);
    let add = |sums: &mut [i32], row: &[u8], sign: i32| {
        sums.iter_mut().zip(row).for_each(|(sum, &it)| *sum += sign * i32::from(it));
    };
    (0..side).for_each(|y| add(&mut columns, row(y), 1));
    for y in 0..rows.len() {
        let column = |x: usize| i64::from(columns[x.saturating_sub(reach).min(width - 1)]);
        let mut sum: i64 = (0..side).map(column).sum();
        cells.extend((0..width).map(|x| {
            let mean = (sum as f32 * share + 0.5) as u8;
            sum += column(x + side) - column(x);
            mean
        }));
        add(&mut columns, row(y + side), 1);
        add(&mut columns, row(y), -1);
    }
    Raster::new(shades.size(), cells)
}
