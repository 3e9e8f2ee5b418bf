//! A maze with no upright grid, such as a scan, a drawing or a round maze. Each pixel is a cell.

mod check;
mod cores;
mod corridors;
mod creases;
mod faint;
mod ink;
mod line;
mod outline;
mod parts;
mod scatter;
mod signs;
mod walls;

use std::sync::Arc;

use super::spots::Spots;
use super::tones::brightness;
use crate::ir::{Grid, Raster};
use crate::lang::maze::Terrain::{self, Floor, Wall};
use crate::lang::maze::blob::Blob;
use crate::lang::maze::regions::Regions;
use crate::picture::Rgb;
pub(super) use cores::Cores;
pub(in crate::lang::maze) use corridors::Corridors;
pub(super) use faint::Faint;
pub(super) use ink::quantile;
use outline::Outline;
pub(super) use signs::{Signs, has_faded_door, leaves_rooms_out};
pub(super) use walls::{bleach, grey, shade};

/// With narrower corridors, a pixel is a cell as it stands.
const NARROWEST: f32 = 3.0;

/// A picture's pixels as wall and floor.
pub(super) struct Sketch {
    pub(super) terrain: Arc<Raster<Terrain>>,
    /// What the walls were found in, unless a threshold says what they are.
    pub(super) shades: Option<Raster<u8>>,
    /// Whether the walls are lighter than the floor.
    is_light: bool,
    /// The connected walls.
    regions: Regions,
    blobs: Vec<Blob>,
    pub(super) outline: Outline,
    /// The usual distance from wall to wall, in pixels.
    pub(super) width: f32,
    /// How far the walls are from an upright grid, [across and down](scatter::of).
    pub(super) scatter: [f32; 2],
}

impl Sketch {
    /// `None` unless the picture has lines with corridors between them.
    pub(super) fn of(
        colours: &Raster<Rgb>,
        spots: &mut Spots,
        threshold: Option<u8>,
        are_walls_light: Option<bool>,
    ) -> Option<Self> {
        let is_light = are_walls_light
            .unwrap_or_else(|| threshold.is_none() && walls::has_light_lines(colours));
        let (mut terrain, mut shades) = if let Some(shade) = threshold {
            let is_wall = |colour| (brightness(colour) < shade) != is_light;
            (colours.map_ref(|&it| if is_wall(it) { Wall } else { Floor }), None)
        } else {
            let shades = colours.map_ref(|&it| shade(it, is_light));
            (walls::find(&shades)?, Some(shades))
        };
        let rough = usual_gap(&terrain).filter(|&it| it > 1.0)?;
        spots.uncover(&mut terrain, rough);
        if let Some(shades) = &mut shades {
            walls::bleach(shades, colours, is_light, spots);
        }
        Some(Self { shades, is_light, ..Self::of_walls(terrain)? })
    }

    pub(super) fn of_walls(terrain: Raster<Terrain>) -> Option<Self> {
        // Specks and captions would make the corridors seem narrower.
        let (size, regions) = (terrain.size(), Regions::of_walls_alone(&terrain));
        let blobs = regions.blobs(size);
        let least = blobs.iter().map(|it| it.runs).max()? / 32;
        let long_walls = regions.as_walls(size, |label| blobs[label].runs >= least);
        let width = usual_gap(&long_walls).filter(|&it| it >= NARROWEST)?;
        let scatter = scatter::of(&long_walls, width);
        let outline = Outline::of(&regions, &blobs, size, width);
        Some(Self {
            terrain: terrain.into(),
            shades: None,
            is_light: false,
            regions,
            blobs,
            outline,
            width,
            scatter,
        })
    }
}

/// The usual distance between two walls along a row or a column, if there are enough of them.
fn usual_gap(terrain: &Raster<Terrain>) -> Option<f32> {
    let mut gaps = Vec::new();
    for line in ink::some_lines(terrain.size()) {
        let between = line.split(|&at| terrain.cell(at) == Wall).skip(1).map(<[_]>::len);
        let mut between = Vec::from_iter(between);
        between.pop();
        gaps.extend(between.into_iter().filter(|&it| it > 0));
    }
    // About half of them run along a corridor, and not across it.
    let rank = gaps.len() * 2 / 5;
    (gaps.len() >= 32).then(|| *gaps.select_nth_unstable(rank).1 as f32)
}
