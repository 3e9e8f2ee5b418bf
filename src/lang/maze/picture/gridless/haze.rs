//! The ink near each pixel, which shows walls that are too faint or too broken to be read as they stand.
//!
//! Blurring evens out grain and the ringing of a JPEG. It leaves a ridge along a faint wall and across
//! a gap in a stroke, and no ink in the middle of a corridor.

use super::walls;
use crate::ir::{Grid, Position, Raster};
use crate::lang::maze::Terrain::{self, Wall};
use crate::lang::maze::picture::spots::Spots;
use crate::lang::maze::regions::Regions;

/// How far ink spreads, as a share of a corridor's width.
const SPREAD: f32 = 0.2;

pub(in crate::lang::maze::picture) struct Haze {
    ink: Raster<u8>,
    /// How far ink spreads, across and down.
    pub(in crate::lang::maze::picture) reach: u32,
}

impl Haze {
    /// `width` is a corridor's.
    pub(in crate::lang::maze::picture) fn of(
        mut shades: Raster<u8>,
        width: f32,
        spots: &Spots,
    ) -> Self {
        spots.bleach(&mut shades, walls::upper_mean);
        let reach = (SPREAD * width).round() as u32;
        let blurred = blurred(&shades, reach as usize);
        let ink = |shade: u8, paper: u8| {
            (255.0 * f32::from(paper.saturating_sub(shade)) / f32::from(paper)) as u8
        };
        Self { ink: walls::against(&blurred, &walls::paper(&blurred), ink), reach }
    }

    /// The most ink at any of the pixels.
    pub(in crate::lang::maze::picture) fn most(
        &self,
        pixels: impl Iterator<Item = Position>,
    ) -> u8 {
        pixels.map(|at| self.ink.cell(at)).max().unwrap_or(0)
    }

    /// `terrain` with more walls, where there is more ink than `limit`.
    pub(in crate::lang::maze::picture) fn added_to(
        &self,
        terrain: &Raster<Terrain>,
        limit: u8,
    ) -> Raster<Terrain> {
        let inked = terrain.zip(&self.ink, |cell, ink| if ink > limit { Wall } else { cell });
        let (size, regions) = (terrain.size(), Regions::of_walls_alone(&inked));
        let blobs = regions.blobs(size);
        // What is shorter than a corridor is wide is only grain.
        let long =
            regions.as_walls(size, |it| blobs[it].extent() as f32 > self.reach as f32 / SPREAD);
        long.zip(terrain, |long, cell| if long == Wall { Wall } else { cell })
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
