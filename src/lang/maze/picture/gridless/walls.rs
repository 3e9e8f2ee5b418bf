//! Which pixels of a drawing, a scan or a photo are wall.
//!
//! Smoothing spreads a thin wall over two pixels, so far less than half of a wall's ink makes one.

use super::ink::{against, block_side, ink_on, paper, quantile, some_lines};
use crate::ir::{Grid, Position, Raster};
use crate::lang::maze::Terrain::{self, Floor, Wall};
use crate::lang::maze::picture::spots::Spots;
use crate::lang::maze::picture::tones::brightness;
use crate::picture::Rgb;

/// The share of a usual wall's ink that makes a pixel a wall.
const ENOUGH: f32 = 0.28;

/// The ink that compression may leave beside a wall in any picture.
const RINGING: f32 = 0.1;

/// A JPEG smears a spot's hue over so many pixels.
const HALO: u32 = 16;

/// A colour's brightness, with walls dark.
pub(in crate::lang::maze::picture) fn grey(colour: Rgb, are_light: bool) -> u8 {
    if are_light { !brightness(colour) } else { brightness(colour) }
}

/// As [`grey`], but the darkest channel counts too, so that a wall in a bright colour stands out.
pub(in crate::lang::maze::picture) fn shade(colour: Rgb, are_light: bool) -> u8 {
    let colour @ [red, green, blue] = if are_light { colour.map(|it| !it) } else { colour };
    brightness(colour).midpoint(red.min(green).min(blue))
}

/// Round the spots, lets only brightness count, and the hue that most pixels there have.
pub(in crate::lang::maze::picture) fn bleach(
    shades: &mut Raster<u8>,
    colours: &Raster<Rgb>,
    are_light: bool,
    spots: &Spots,
) {
    let pixels = Vec::from_iter(spots.near(colours.size(), HALO));
    let grey = |at| grey(colours.cell(at), are_light);
    let hue =
        quantile(pixels.iter().map(|&at| grey(at).saturating_sub(shades.cell(at))).collect(), 0.25);
    pixels.into_iter().for_each(|at| shades.set(at, grey(at).saturating_sub(hue)));
}

/// `None` if much of the picture has a flat shade that could be wall or floor.
pub(super) fn find(shades: &Raster<u8>) -> Option<Raster<Terrain>> {
    let side = block_side(shades.size());
    let paper = paper(shades);
    let paper_at = |at: Position| paper.cell(Position { x: at.x / side, y: at.y / side });
    let ink = |at| ink_on(paper_at(at), shades.cell(at));
    let lines = some_lines(shades.size()).map(|it| Vec::from_iter(it.into_iter().map(ink)));
    let (grain, usual) = inks(&Vec::from_iter(lines));
    let enough = (ENOUGH * usual).max(grain).max(RINGING / 3.0);
    let limits = paper.map_ref(|&it| (f32::from(it) * (1.0 - enough)) as u8);
    let terrain = against(shades, &limits, |it, limit| if it < limit { Wall } else { Floor });
    (!has_two_floors(shades, terrain.cells())).then_some(terrain)
}

/// Walls are thinner than corridors, so they are what lies furthest from the mean nearby.
pub(super) fn has_light_lines(colours: &Raster<Rgb>) -> bool {
    let (side, mut above, mut below) = (block_side(colours.size()), 0, 0);
    for line in some_lines(colours.size()) {
        for part in line.chunks(8 * side as usize) {
            let shades = || part.iter().map(|&at| usize::from(brightness(colours.cell(at))));
            let mean = shades().sum::<usize>() / part.len();
            above += shades().max().unwrap_or(mean) - mean;
            below += mean - shades().min().unwrap_or(mean);
        }
    }
    // Thick dark walls leave thin light corridors, but they have a light margin.
    let (size, shade) = (colours.size(), |at| u64::from(brightness(colours.cell(at))));
    let some = Vec::from_iter(some_lines(size).flatten());
    let mean = some.iter().map(|&at| shade(at)).sum::<u64>() / some.len() as u64;
    let margin = some
        .iter()
        .filter(|at| at.x.min(at.y).min(size.width() - at.x).min(size.height() - at.y) < 2 * side);
    let (light, dark): (Vec<Position>, Vec<_>) = margin.partition(|&&at| shade(at) > mean + 16);
    // Walls may be as wide as corridors, and then only bare paper all round tells.
    2 * above > 3 * below && light.len() < dark.len() || 6 * above > 7 * below && light.is_empty()
}

/// The most ink that the grain of bare paper has, and the ink of a usual wall, given the ink along some lines.
fn inks(lines: &[Vec<f32>]) -> (f32, f32) {
    let mut pale =
        Vec::from_iter(lines.iter().flatten().map(|it| it.abs()).filter(|&it| it < ENOUGH));
    let middle = pale.len() / 2;
    let bare =
        if middle > 0 { *pale.select_nth_unstable_by(middle, f32::total_cmp).1 } else { 0.0 };
    let grain = 3.5 * bare;

    // The median of the marks' darkest ink. Specks are many, so each mark counts by its ink.
    let marks = lines
        .iter()
        .flat_map(|it| it.split(|&ink| ink < grain.max(RINGING)))
        .filter(|it| !it.is_empty());
    let mut peaks = Vec::from_iter(marks.map(|it| it.iter().copied().fold(0.0, f32::max)));
    peaks.sort_by(f32::total_cmp);
    let mut rest = peaks.iter().map(|&it| f64::from(it)).sum::<f64>() / 2.0;
    let is_middle = |&peak: &f32| {
        rest -= f64::from(peak);
        rest <= 0.0
    };
    (grain, peaks.into_iter().find(is_middle).unwrap_or(1.0))
}

/// Whether the floor has two flat shades that are far apart, as a robot's map has for the unknown.
fn has_two_floors(shades: &Raster<u8>, cells: &[Terrain]) -> bool {
    let (mut counts, some) = ([0; 256], shades.cells().iter().zip(cells).step_by(7));
    let total = some.len();
    some.filter(|it| *it.1 == Floor).for_each(|(&shade, _)| counts[usize::from(shade)] += 1);
    let mut flat = (0..256).filter(|&shade| counts[shade] > total / 10);
    flat.next().zip(flat.next_back()).is_some_and(|(darkest, palest)| palest - darkest > 32)
}
