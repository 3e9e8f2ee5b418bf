//! A maze of rooms, with a post at each corner and a [gap](super::gaps) on each side.

use std::ops::Range;

use super::gaps::{self, position};
use super::plan::Plan;
use super::probe::Probe;
use super::tones::{Inks, Tones};
use crate::evidence::Candidate;
use crate::ir::{Grid, Position, Raster};
use crate::lang::maze::Terrain::{self, Floor, Wall};
use crate::picture::lattice::{self, Axis, Lattice, Rectangle};

/// The most that rooms and posts in their places count.
const REGULAR: f64 = 28.0;

/// What speaks for walls that are thinner than the rooms. Twice as much speaks against far thicker ones.
const THIN: f64 = 3.0;

/// What speaks against rooms that are twice as long as wide.
const STRETCHED: f64 = 16.0;

/// The plans in which `side` is the width of a room, or the distance from wall to wall.
pub(super) fn plans(inks: &Inks<'_>, side: Option<f64>) -> Vec<Candidate<Plan>> {
    let is_as_asked = |Axis { widths: [wall, room], .. }: Axis| {
        side.is_none_or(|side| {
            [room, wall + room].iter().any(|it| (it - side).abs() <= (0.06 * side).max(0.5))
        })
    };
    let is_likely = |&Candidate { reading: Lattice([x, y]), evidence }: &Candidate<_>| {
        let is_coarse = x.pitch().min(y.pitch()) > 1.9 || Lattice([x, y]).is_pixels();
        // In a lossy picture, such narrow rooms are more likely the floor on each side of a route.
        let is_wide = inks.noise < 0.2 || x.widths[1].min(y.widths[1]) > 2.9;
        evidence > -REGULAR && is_coarse && is_wide && is_as_asked(x)
    };
    let read = |Candidate { reading: lattice, evidence }: Candidate<Lattice>| {
        let bits = evidence / 2.0 - STRETCHED * lattice.stretch();
        plans_in(inks, lattice).into_iter().map(move |it| it.plus(bits))
    };
    lattice::alternating(&inks.pure, side).into_iter().filter(is_likely).flat_map(read).collect()
}

/// `whole` covers the picture, margins and all. An outer line that no wall joins to the rest may be a
/// caption, or lie beside a corridor from door to door, so there is a plan for each.
fn plans_in(inks: &Inks<'_>, whole: Lattice) -> Vec<Candidate<Plan>> {
    let probe = Probe::new(inks, whole);
    let mut cells = whole.map(|at| match (at.x % 2, at.y % 2) {
        (1, 1) if probe.is_solid.cell(at) => Some(Wall),
        // Lines may stop short of a post, and nothing shows a post that no wall touches.
        (0, 0) if whole.has_thin_lines() || probe.middle(at) > 0.5 => Some(Wall),
        (0, 0) if probe.middle(at) > 0.25 => None,
        _ => Some(Floor),
    });
    gaps::read(&probe, &lattice::whole(whole.size()), &mut cells);
    let part = |is_joined| Some([extent(&cells, 0, is_joined)?, extent(&cells, 1, is_joined)?]);
    let mut parts = Vec::from_iter([false, true].into_iter().filter_map(part));
    parts.dedup();
    parts.into_iter().filter_map(|it| plan(&probe, inks.tones, it, &mut cells)).collect()
}

fn plan(
    probe: &Probe<'_>,
    tones: Tones,
    part: Rectangle,
    cells: &mut Raster<Option<Terrain>>,
) -> Option<Candidate<Plan>> {
    let (whole, is_thin) = (probe.lattice, probe.lattice.has_thin_lines());
    // Again without the margin, where a caption may have swayed how a line was read.
    let (strength, [columns, rows]) = (gaps::read(probe, &part, cells), part);
    let lattice = Lattice([whole.0[0].part(columns.clone()), whole.0[1].part(rows.clone())]);
    let in_whole = |at: Position| Position { x: columns.start + at.x, y: rows.start + at.y };
    let (size, mut plan) = (
        lattice.size(),
        Plan { tones, lattice, cells: lattice.map(|at| cells.cell(in_whole(at))) },
    );

    let parts_rooms = |Position { x, y }| {
        let rooms =
            [Position { x: x - 1 + x % 2, y: y - 1 + y % 2 }, Position { x: x | 1, y: y | 1 }];
        rooms.iter().all(|&it| plan.cells.cell(it) == Some(Floor))
    };
    let (mut inner, mut faults, mut solid) = ([0.0; 2], 0, Vec::new());
    for at @ Position { x, y } in size.positions() {
        let is_inner = x % (size.width() - 1) > 0 && y % (size.height() - 1) > 0;
        match (x % 2 + y % 2, plan.cells.cell(at)) {
            // In a lattice that is too fine, many posts are missing.
            (0, _) if !probe.has_post(in_whole(at), strength) => faults += 6,
            (1, Some(gap)) if is_inner && parts_rooms(at) => inner[usize::from(gap == Wall)] += 6.0,
            (1, None) => faults += 1,
            (2, Some(Wall)) => solid.push(at),
            _ => {}
        }
    }
    // A route that is as dark as the walls fills rooms, and cuts the floor apart.
    if !solid.is_empty() && (is_thin || probe.noise > 0.1) && plan.components() > 1 {
        solid.iter().for_each(|&at| plan.cells.set(at, None));
    }
    let irregular = 3.0 * REGULAR * (faults + 2 * solid.len()) as f64 / (size.area() + 48) as f64;
    let is_narrow = whole.0.iter().all(|it| it.widths[0] > 2.5 * it.widths[1]);
    let shape = THIN * (f64::from(is_thin) - 2.0 * f64::from(is_narrow));
    // A table has no open gaps, and a pattern of dots no walls.
    let evidence = REGULAR.min(inner[0]).min(inner[1] + 6.0) - irregular;
    (strength > 0.15 && evidence > 0.0)
        .then_some(Candidate { reading: plan, evidence: evidence + shape })
}

/// The cells along an axis from one outer wall to the other. Those lines have nearly the most walls
/// that face a room, and a margin or a caption has few. If `is_joined`, a wall must join each to the rest.
fn extent(cells: &Raster<Option<Terrain>>, axis: usize, is_joined: bool) -> Option<Range<u32>> {
    let [length, breadth] = [axis, 1 - axis].map(|it| lattice::whole(cells.size())[it].end);
    let is = |terrain, across: u32, along: u32| {
        across < length
            && along < breadth
            && cells.cell(position(axis, across, along)) == Some(terrain)
    };
    let count =
        |test: &dyn Fn(u32) -> bool| (1..breadth).step_by(2).filter(|&along| test(along)).count();
    let faces = |line: u32| {
        count(&|it| {
            is(Wall, line, it) && (is(Floor, line + 1, it) || is(Floor, line.wrapping_sub(1), it))
        })
    };
    let most = (0..length).step_by(2).map(faces).max()?;
    let joins = |room: u32| !is_joined || (0..breadth).step_by(2).any(|it| is(Wall, room, it));
    let is_outer = |&line: &u32| {
        most > 0 && 2 * faces(line) >= most && (joins(line + 1) || joins(line.wrapping_sub(1)))
    };
    let mut outer = (0..length).step_by(2).filter(is_outer);
    let (mut first, mut last) = (outer.next()?, outer.next_back()?);
    let has_wall =
        |room, it| is(Floor, room, it) && is(Wall, room, it + 1) && is(Floor, room, it + 2);
    // A side may have no outer wall.
    let has_rooms = |room: u32| 8 * count(&|it| has_wall(room, it)) > most.max(8);
    while first > 0 && has_rooms(first - 1) {
        first -= 2;
    }
    while has_rooms(last + 1) {
        last += 2;
    }
    Some(first..last + 1)
}
