//! How far each pixel is from the nearest wall: a chamfer distance transform.

use super::Terrain;
use crate::ir::scene::Point;
use crate::ir::{Grid, Position, Raster};

/// The length of a step across or down, and of a diagonal one.
pub(super) const PIXEL: u16 = 5;
pub(super) const DIAGONAL: u16 = 7;

pub(super) type Distances = Raster<u16>;

pub(super) fn to_walls(cells: &Raster<Terrain>) -> Distances {
    let width = cells.size().width() as usize;
    let start = |&cell: &Terrain| if cell == Terrain::Wall { 0 } else { u16::MAX };
    let mut all = Vec::from_iter(cells.cells().iter().map(start));
    sweep(all.chunks_exact_mut(width), |row| spread(row.iter_mut()));
    sweep(all.chunks_exact_mut(width).rev(), |row| spread(row.iter_mut().rev()));
    Raster::new(cells.size(), all)
}

fn sweep<'d>(rows: impl Iterator<Item = &'d mut [u16]>, along: fn(&mut [u16])) {
    let mut before: &[u16] = &[];
    for row in rows {
        shorten(row, before, PIXEL);
        shorten(&mut row[1..], before, DIAGONAL);
        shorten(row, before.get(1..).unwrap_or_default(), DIAGONAL);
        along(row);
        before = row;
    }
}

fn shorten(row: &mut [u16], neighbours: &[u16], step: u16) {
    row.iter_mut()
        .zip(neighbours)
        .for_each(|(it, other)| *it = other.saturating_add(step).min(*it));
}

fn spread<'d>(row: impl Iterator<Item = &'d mut u16>) {
    row.fold(u32::from(u16::MAX), |before, it| {
        let shortest = u32::from(*it).min(before + u32::from(PIXEL));
        *it = shortest as u16;
        shortest
    });
}

/// The distance in pixels at any point, interpolated between the middles of the pixels around it.
pub(super) fn at(distances: &Distances, point: Point) -> f32 {
    let size = distances.size();
    let [x, y] = point.map(|it| (it - 0.5).max(0.0));
    let value = |right: u32, down: u32| {
        let (x, y) = (x as u32 + right, y as u32 + down);
        f32::from(
            distances.cell(Position { x: x.min(size.width() - 1), y: y.min(size.height() - 1) }),
        )
    };
    let mix = |a: f32, b: f32, place: f32| a + (b - a) * (place - (place as u32) as f32);
    mix(mix(value(0, 0), value(1, 0), x), mix(value(0, 1), value(1, 1), x), y) / f32::from(PIXEL)
}
