//! How much darker than its rooms each open gap of a grid is. Shades are those in which walls are dark.

use super::gridless::quantile;
use super::plan::Plan;
use crate::ir::{Grid, Position, Raster};
use crate::picture::lattice::{self, Lattice, Rectangle};

/// How much of a gap's length is looked at. Its ends may have the blur of its posts.
const LENGTH: f64 = 0.95;

/// That length is compared in so many parts.
const PARTS: usize = 5;

/// A gap with more contrast has a wall, since neither noise nor a ruling has so much.
pub(super) const DARK: u8 = 64;

/// A room that differs by more from most rooms is painted over, as by a route.
const PAINTED: u8 = 12;

pub(super) struct Gap {
    pub(super) at: Position,
    /// In shades.
    pub(super) contrast: u8,
    /// Whether many gaps have as much ink, as on squared paper.
    pub(super) is_usual: bool,
}

/// A gap's ink, with that of any ruling.
struct Profile {
    at: Position,
    /// The darkest shade beside it, away from the blur of the walls.
    floor: u8,
    /// For each row of pixels along it.
    contrasts: Vec<u8>,
}

/// The open gaps between two rooms that are in the picture, with the palest first.
pub(super) fn of(plan: &Plan, shades: &Raster<u8>) -> Vec<Gap> {
    let Lattice([columns, rows]) = plan.lattice;
    let is_seen = |room @ Position { x, y }| {
        let corner = Position { x: columns.place(x, 1.0) as u32, y: rows.place(y, 1.0) as u32 };
        plan.cells.size().contains(room) && shades.size().contains(corner)
    };
    let inner = plan.open_gaps().filter(|&gap| Plan::beside(gap).into_iter().all(is_seen));
    let mut all = Vec::from_iter(inner.map(|at| Profile::of(shades, plan.lattice, at)));
    all.sort_by_key(|it| line(it.at));
    let floor = quantile(all.iter().map(|it| it.floor).collect(), 0.5);
    // Squared paper inks most gaps.
    let squares = quantile(all.iter().map(Profile::peak).collect(), 0.7);
    let lines = all.chunk_by(|a, b| line(a.at) == line(b.at));
    let mut gaps = Vec::from_iter(lines.flat_map(|it| without_ruling(it, floor, squares)));
    gaps.sort_by_key(|it| it.contrast);
    gaps
}

/// A wall has a gap somewhere, so the ink that all gaps of a line have is a ruling's. Paint may hide that.
fn without_ruling(line: &[Profile], floor: u8, squares: u8) -> impl Iterator<Item = Gap> {
    let is_bare = |it: &&Profile| it.floor.abs_diff(floor) <= PAINTED;
    let has_few_bare = line.iter().filter(is_bare).count() < 2;
    let shown = line.iter().filter(|it| has_few_bare || is_bare(it));
    let shared = |row: usize| shown.clone().map(|it| it.contrasts[row]).min().unwrap_or(0);
    let ruling = Vec::from_iter((0..line[0].contrasts.len()).map(shared));
    line.iter().map(move |it| {
        let own = it.contrasts.iter().zip(&ruling).map(|(ink, &ruled)| ink.saturating_sub(ruled));
        Gap { at: it.at, contrast: own.max().unwrap_or(0), is_usual: it.peak() / 3 * 2 <= squares }
    })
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

impl Profile {
    fn of(shades: &Raster<u8>, lattice: Lattice, at: Position) -> Self {
        let ((across, index), section) = (line(at), section(lattice, at, LENGTH));
        let parts = |row: u32| {
            let mut area = section.clone();
            area[across] = row..row + 1;
            means(&Vec::from_iter(lattice::rows(shades, &area).flatten().copied()))
        };
        // A route or a mark in the gap runs on into these rows. One that passes by keeps clear of them.
        let [before, after] = [(index - 1, 0.82), (index + 1, 0.18)].map(|(room, share)| {
            Vec::from_iter(lattice.0[across].around(room, share, 0.12).map(parts))
        });
        let rooms: [u8; PARTS] = std::array::from_fn(|part| {
            let usual =
                |rows: &[[u8; PARTS]]| quantile(rows.iter().map(|it| it[part]).collect(), 0.5);
            usual(&before).min(usual(&after))
        });
        // The darker of the two rows that are nearest to it.
        let beside = mean(&before[before.len() - 1]).min(mean(&after[0]));
        let nicks = usize::from(section[1 - across].len() >= 2 * PARTS);
        let contrasts =
            section[across].clone().map(|row| contrast(parts(row), rooms, beside, nicks)).collect();
        Self { at, floor: quantile(rooms[1..PARTS - 1].into(), 0.0), contrasts }
    }

    fn peak(&self) -> u8 {
        self.contrasts.iter().copied().max().unwrap_or(0)
    }
}

/// Of each part of a row.
fn means(row: &[u8]) -> [u8; PARTS] {
    std::array::from_fn(|part| {
        let start = part * row.len() / PARTS;
        mean(&row[start..((part + 1) * row.len() / PARTS).max(start + 1)])
    })
}

fn mean(shades: &[u8]) -> u8 {
    (shades.iter().map(|&it| u64::from(it)).sum::<u64>() / shades.len() as u64) as u8
}

/// A broken wall is dark near one of its posts, and a faint one along all but its `nicks`. A mark is neither.
fn contrast(row: [u8; PARTS], rooms: [u8; PARTS], beside: u8, nicks: usize) -> u8 {
    let mut parts: [u8; PARTS] = std::array::from_fn(|it| rooms[it].saturating_sub(row[it]));
    let whole = mean(&rooms).saturating_sub(mean(&row));
    if whole > DARK && parts[0].max(parts[PARTS - 1]) > DARK {
        whole
    } else if whole > DARK && beside.saturating_sub(mean(&row)) > DARK {
        // A thin stroke that is clear of the posts may be a dash of a wall, or the edge of a dot.
        DARK
    } else {
        *parts.select_nth_unstable(nicks).1
    }
}
