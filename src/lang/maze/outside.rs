//! What lies outside a maze of any shape, and the doors that lead there.
//!
//! The outside is all that a disc covers as it rolls round the maze. The disc is too wide for a door.

use std::collections::BTreeSet;

use super::Terrain::{self, Floor, Wall};
use super::blob::Blob;
use super::distance::{self, PIXEL};
use super::regions::Regions;
use crate::ir::{Grid, Heading, Position, Raster, Size};

/// A wide disc leaves a ragged threshold, whose pixels are up to this many steps apart.
const ROUGHNESS: u32 = 4;

/// Both lengths are [distances](distance).
#[derive(Clone, Copy)]
pub(super) struct Disc {
    /// Its middle keeps further than this from the walls.
    pub(super) radius: u16,
    /// It covers what is this near to its middle.
    pub(super) reach: u16,
}

pub(super) struct Inside {
    /// The walls, and all that is outside as wall too.
    pub(super) terrain: Raster<Terrain>,
    /// The middle of each door's threshold, with its clearance.
    pub(super) doors: Vec<(Position, u16)>,
    /// The largest connected floor.
    pub(super) floor: Blob,
    /// How many pixels all the floor has.
    area: u32,
}

impl Inside {
    /// Whether nearly all the floor is connected.
    pub(super) fn is_whole(&self) -> bool {
        self.floor.area > self.area / 5 * 4
    }
}

/// Gaps in `outline` that are within `crack` of its walls are no doors.
pub(super) fn inside(outline: &Raster<Terrain>, disc: Disc, crack: u16) -> Option<Inside> {
    let size = outline.size();
    // The disc needs room to pass a maze that fills its picture.
    let margin = u32::from(disc.reach / PIXEL) + 2;
    let padded = Size::new(size.width() + 2 * margin, size.height() + 2 * margin).ok()?;
    let mut cells = vec![Floor; padded.area()];
    let rows = cells.chunks_exact_mut(padded.width() as usize).skip(margin as usize);
    rows.zip(outline.rows())
        .for_each(|(to, it)| to[margin as usize..][..it.len()].copy_from_slice(it));
    let clearance = distance::to_walls(&Raster::new(padded, cells));

    let floor_if = |is_floor| if is_floor { Floor } else { Wall };
    // The first floor in reading order is in the margin.
    let outermost =
        |cells: Raster<Terrain>| Regions::of_floor(&cells).as_walls(padded, |label| label == 1);
    let centres = outermost(clearance.map_ref(|&it| floor_if(it > disc.radius)));
    let is_covered = |reach: u16, clear: u16| floor_if(reach <= disc.reach && clear > 0);
    let outside = outermost(distance::to_walls(&centres).zip(&clearance, is_covered));
    let open = outside.zip(&clearance, |cell, clear| floor_if(cell == Floor && clear > crack));

    let cropped = |cells: &Raster<Terrain>| {
        let rows = cells.rows().skip(margin as usize).take(size.height() as usize);
        let rows = Vec::from_iter(rows.map(|it| &it[margin as usize..][..size.width() as usize]));
        Raster::new(size, rows.concat())
    };
    let terrain = cropped(&open);
    let regions = Regions::of_floor(&terrain);
    let blobs = regions.blobs(size);
    let floor = blobs.iter().copied().max_by_key(|it| it.area).filter(|it| it.area > 0)?;
    // The rest are pockets in the outer wall, or have no door that matters.
    let is_large = |label: usize| blobs[label].area > floor.area / 8;
    let is_outside = |Position { x, y }| {
        outside.cell(Position { x: x.wrapping_add(margin), y: y.wrapping_add(margin) }) == Wall
    };
    let runs = regions.labelled(size).filter(|&(label, ..)| is_large(label));
    let mut thresholds = BTreeSet::new();
    for (_, y, row) in runs {
        let [above, below] = [y + margin - 1, y + margin + 1].map(|y| {
            &outside.cells()[padded.index(Position { x: row.start + margin, y })..][..row.len()]
        });
        let ends = [row.start.wrapping_sub(1), row.end].map(|x| is_outside(Position { x, y }));
        if ends.contains(&true)
            || above.iter().chain(below).fold(false, |any, &it| any | (it == Wall))
        {
            let touches =
                |&x: &u32| Heading::ALL.iter().any(|&it| is_outside(Position { x, y }.step(it)));
            thresholds.extend(row.filter(touches).map(|x| (y, x)));
        }
    }
    let with_clearance =
        |at: Position| (at, clearance.cell(Position { x: at.x + margin, y: at.y + margin }));
    let middle =
        |threshold: Vec<Position>| threshold.into_iter().map(with_clearance).max_by_key(|it| it.1);
    let doors = connected(thresholds, u32::from(disc.reach / PIXEL).min(ROUGHNESS))
        .into_iter()
        .filter_map(middle)
        .collect();
    Some(Inside { terrain, doors, floor, area: regions.sizes().iter().sum() })
}

/// The groups of pixels that are within so many `steps` of the next, in reading order.
fn connected(mut pixels: BTreeSet<(u32, u32)>, steps: u32) -> Vec<Vec<Position>> {
    let group = || {
        let (mut group, mut next) = (Vec::new(), vec![pixels.pop_first()?]);
        while let Some((y, x)) = next.pop() {
            let near = |it: u32, steps| it.saturating_sub(steps)..=it + steps;
            let row = |to: u32| near(x, steps - to.abs_diff(y)).map(move |x| (to, x));
            let around = near(y, steps).flat_map(row);
            next.extend(around.filter(|it| pixels.remove(it)));
            group.push(Position { x, y });
        }
        Some(group)
    };
    std::iter::from_fn(group).collect()
}
