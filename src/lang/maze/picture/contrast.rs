//! How much darker than its rooms each open gap of a grid is. Shades are those in which walls are dark.

use super::gridless::quantile;
use super::plan::Plan;
use crate::ir::{Grid, Position, Raster};
use crate::picture::lattice::{self, Lattice, Rectangle};

/// How much of a gap's length is looked at. Its ends may have the blur of its posts.
const LENGTH: f64 = 0.95;

/// The share of that length which a faint wall must darken.
const PALE: f32 = 0.9;

/// More contrast than noise or a ruling has.
pub(super) const DARK: u8 = 64;

pub(super) struct Gap {
    pub(super) at: Position,
    /// In shades.
    pub(super) contrast: u8,
}

/// The open gaps between two rooms that are in the picture, with the palest first.
pub(super) fn of(plan: &Plan, shades: &Raster<u8>) -> Vec<Gap> {
    let Lattice([columns, rows]) = plan.lattice;
    let is_seen = |room @ Position { x, y }| {
        let corner = Position { x: columns.place(x, 1.0) as u32, y: rows.place(y, 1.0) as u32 };
        plan.cells.size().contains(room) && shades.size().contains(corner)
    };
    let is_inner = |&gap: &Position| Plan::beside(gap).into_iter().all(is_seen);
    let mut all = Vec::from_iter(plan.open_gaps().filter(is_inner));
    all.sort_by_key(|&it| line(it));
    let mut gaps = Vec::new();
    for on_line in all.chunk_by(|&a, &b| line(a) == line(b)) {
        let inks = Vec::from_iter(on_line.iter().map(|&at| contrasts(shades, plan.lattice, at)));
        // A wall has a gap somewhere, so the ink that all gaps of a line have is a crease's.
        let shared = |row: usize| inks.iter().map(|it| it[row]).min().unwrap_or(0);
        let crease = Vec::from_iter((0..inks[0].len()).map(shared));
        gaps.extend(on_line.iter().zip(&inks).map(|(&at, inks)| {
            let own = inks.iter().zip(&crease).map(|(ink, crease)| ink - crease);
            Gap { at, contrast: own.max().unwrap_or(0) }
        }));
    }
    gaps.sort_by_key(|it| it.contrast);
    gaps
}

/// The axis across which a gap's wall would lie, and its place on that axis.
fn line(gap: Position) -> (usize, u32) {
    if gap.y.is_multiple_of(2) { (1, gap.y) } else { (0, gap.x) }
}

/// The pixels right across a gap, and along this share of its length.
pub(super) fn section(Lattice(axes): Lattice, gap: Position, share: f64) -> Rectangle {
    let reach = |axis| if axis == line(gap).0 { 0.5 } else { share / 2.0 };
    [axes[0].around(gap.x, 0.5, reach(0)), axes[1].around(gap.y, 0.5, reach(1))]
}

/// By how many shades each row of pixels along a gap is darker than both its rooms.
fn contrasts(shades: &Raster<u8>, lattice: Lattice, gap: Position) -> Vec<u8> {
    let ((across, index), section) = (line(gap), section(lattice, gap, LENGTH));
    let row = |row: u32| {
        let mut part = section.clone();
        part[across] = row..row + 1;
        Row::of(Vec::from_iter(lattice::rows(shades, &part).flatten().copied()))
    };
    // A route or a mark in the gap runs on into these rows. One that passes by keeps clear of them.
    let rooms = [(index - 1, 0.82), (index + 1, 0.18)]
        .map(|(room, share)| Vec::from_iter(lattice.0[across].around(room, share, 0.12).map(row)));
    let in_rooms = |shade: fn(&Row) -> u8| {
        let [before, after] =
            rooms.each_ref().map(|it| quantile(it.iter().map(shade).collect(), 0.5));
        before.min(after)
    };
    let (mean, pale) = (in_rooms(|it| it.mean), in_rooms(|it| it.pale));
    // A broken wall is dark from one of its posts, and a faint one all along. A mark is neither.
    let contrast = |row: Row| match mean.saturating_sub(row.mean) {
        broken if broken > DARK && row.at_posts <= row.mean => broken,
        faint => faint.min(pale.saturating_sub(row.pale)),
    };
    section[across].clone().map(row).map(contrast).collect()
}

/// The shades of a row of pixels.
struct Row {
    mean: u8,
    /// [Most](PALE) are no paler than this.
    pale: u8,
    /// That of the darker end.
    at_posts: u8,
}

impl Row {
    fn of(shades: Vec<u8>) -> Self {
        let mean = shades.iter().map(|&it| usize::from(it)).sum::<usize>() / shades.len();
        let at_posts = shades[0].min(shades[shades.len() - 1]);
        Self { mean: mean as u8, pale: quantile(shades, PALE), at_posts }
    }
}
