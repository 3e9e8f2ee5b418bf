//! The ink that is neither a maze's long walls nor a crease.
//!
//! A light blur evens out grain and the ringing of a JPEG. It also smears each wall, so a line is known
//! by its core, which is clear of the walls.

use super::creases::Paper;
use super::ink;
use super::outline::Outline;
use crate::ir::Raster;
use crate::lang::maze::distance::{self, PIXEL};
use crate::picture::lattice::{self, Rectangle};

/// How far the blur reaches, as a share of a corridor's width, and in pixels. More would thin a hairline away.
const BLUR: f32 = 1.0 / 12.0;
const WIDEST_BLUR: u32 = 3;

/// How far a wall's smear may reach, as a share of a corridor's width.
const SMEAR: f32 = 1.0 / 5.0;

/// Ink is in 255ths of the paper's brightness.
pub(in crate::lang::maze::picture) struct Cores {
    /// All the ink, after a blur that reaches so many pixels.
    pub(super) ink: Raster<u8>,
    pub(super) blur: u32,
    /// The [distance] from a wall within which ink may be its smear.
    pub(super) smear: u16,
    /// The ink that is left further away, once the creases are taken off.
    pub(super) cores: Raster<u8>,
    /// Whether nearly all of a pixel's ink was a crease's.
    pub(super) is_crease: Raster<bool>,
}

impl Cores {
    /// `width` is a corridor's.
    pub(in crate::lang::maze::picture) fn of(
        shades: &Raster<u8>,
        outline: &Outline,
        width: f32,
    ) -> Self {
        let blur = ((BLUR * width).round() as u32).min(WIDEST_BLUR);
        let smear = (((blur + 1) as f32).max(SMEAR * width) * f32::from(PIXEL)) as u16 + PIXEL / 2;
        let ink = ink::of(&ink::blurred(shades, blur as usize), width as usize / 2 + 1);
        let is_clear = distance::to_walls(&outline.walls).map(|it| it > smear);
        let mut cores = ink.zip(&is_clear, |ink, is_clear| if is_clear { ink } else { 0 });
        Paper { ink: &ink, is_clear: &is_clear, width }.iron(&mut cores, &outline.maze);
        let is_crease = cores.zip(&ink, |left, ink| left < ink / 4).zip(&is_clear, |a, b| a & b);
        Self { ink, blur, smear, cores, is_crease }
    }

    /// Whether the darkest ink in an area is a crease's.
    pub(in crate::lang::maze::picture) fn is_creased(&self, area: &Rectangle) -> bool {
        let inks = lattice::rows(&self.ink, area).flatten();
        let darkest =
            inks.zip(lattice::rows(&self.is_crease, area).flatten()).max_by_key(|it| it.0);
        darkest.is_some_and(|it| *it.1)
    }
}
