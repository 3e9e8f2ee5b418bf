//! How much a plan is like a maze, which has an outer wall with two doors or none, and one floor.

use super::plan::Plan;
use super::spots::{Spot, Spots};
use crate::evidence::Candidate;
use crate::ir::{Grid, Position, Raster, Size};
use crate::lang::maze::Terrain::{Floor, Wall};
use crate::picture::{Rgb, lattice};

/// What speaks against a floor of which half has another colour.
const BARE: f64 = 4.0;

/// What speaks against a margin that is not plain. It may hold a caption, or else the rest of a maze
/// whose route was taken for a wall.
const CLUTTER: f64 = 16.0;

/// What speaks against a plan that has no outer wall, many doors, a corridor all round, or an end in a wall.
const ODD: f64 = 11.0;

/// Three rooms by three. With fewer, a maze's floor may well be the walls of another.
const FEWEST_CELLS: usize = 49;

pub(super) struct Judged {
    pub(super) plan: Plan,
    /// Whether it may pass as a maze if nobody has named one. An odd plan may not, even if it is the
    /// best: the true reading may have been missed.
    pub(super) is_typical: bool,
}

/// Takes off what speaks against a plan. A picture that `has_third` colour may have a route.
pub(super) fn weigh(
    candidate: Candidate<Plan>,
    colours: &Raster<Rgb>,
    spots: &Spots,
    has_third: bool,
) -> Candidate<Judged> {
    let plan = &candidate.reading;
    let (components, bare) = (plan.components().max(1), bare_share(plan, colours));
    // Thin walls show what they are, however they part the floor.
    let most = if plan.lattice.has_thin_lines() { 4.0 } else { 20.0 };
    let rings = rings(plan);
    // A deep margin of wall may have shut the doors.
    let is_sunk =
        !plan.lattice.is_pixels() && 5 * rings[0].len() < 4 * plan.cells.size().border().count();
    let mut ends = spots.marks(plan.lattice.0[0].widths[1]);
    let oddness = border_oddness(rings, components)
        + (4.0 * (components as f64).log2()).min(most)
        + ODD * f64::from(ends.any(|it| is_walled_in(it, plan, colours)));
    let may_be_cut_by_route = bare < 0.95 && components > 1;
    let is_typical = oddness < ODD
        && !may_be_cut_by_route
        && !is_sunk
        && plan.cells.size().area() >= FEWEST_CELLS;
    let clutter = CLUTTER * f64::from(has_third && !has_plain_margin(plan, colours));
    candidate.plus(BARE * bare.log2() - oddness - clutter).map(|plan| Judged { plan, is_typical })
}

/// How much of the floor has the floor's colour. Little has if that colour is a route's.
fn bare_share(Plan { tones, lattice, cells }: &Plan, colours: &Raster<Rgb>) -> f64 {
    let some = cells.size().positions().step_by(2 * (cells.size().area() >> 16) + 1);
    let corners =
        some.filter(|&at| cells.cell(at) == Some(Floor)).map(|at| lattice.pixel(at, 0.25));
    let (bare, all) =
        corners.filter(|&at| colours.size().contains(at)).fold((1, 1), |(bare, all), at| {
            (bare + u32::from(tones.are_alike(colours.cell(at), tones.floor)), all + 1)
        });
    f64::from(bare) / f64::from(all)
}

/// Whether a spot in the plan has the wall's colour all round it, so that no route could reach it.
fn is_walled_in(spot: &Spot, Plan { tones, lattice, .. }: &Plan, colours: &Raster<Rgb>) -> bool {
    let (middle, reach) = (spot.blob.middle(), spot.blob.extent() / 2 + 2);
    let is_on_ring = |at: &Position| at.x.abs_diff(middle.x).max(at.y.abs_diff(middle.y)) == reach;
    let mut ring = colours.size().around(middle, reach).filter(is_on_ring);
    lattice.0.iter().zip(middle.point()).all(|(axis, it)| axis.cell_at(it.into()).is_some())
        && ring.all(|at| tones.are_alike(colours.cell(at), tones.wall))
}

/// Whether each line of cells beside the plan is nearly all of one colour.
fn has_plain_margin(Plan { tones, lattice, .. }: &Plan, colours: &Raster<Rgb>) -> bool {
    lattice.surroundings(colours).all(|line| {
        let strays = |&usual: &Rgb| line.iter().filter(|&&it| !tones.are_alike(it, usual)).count();
        line.iter().step_by(line.len() / 8 + 1).any(|it| strays(it) <= 1 + line.len() / 5)
    })
}

/// With wall and floor exchanged, either a maze's outer wall has many gaps, or its margin is taken for
/// that wall, and its own for a corridor all round.
fn border_oddness([outer, inner]: [Vec<bool>; 2], components: usize) -> f64 {
    let runs =
        |ring: &[bool], is_wall| ring.chunk_by(bool::eq).filter(|it| it[0] == is_wall).count();
    let walls = |ring: &[bool]| ring.iter().filter(|&&it| it).count();
    let doors = match runs(&outer, false) {
        _ if 4 * walls(&outer) < 3 * outer.len() => 12.0,
        0 | 2 => 0.0,
        1 => 5.0,
        doors => (5.0 * (doors as f64 - 1.0).log2()).min(12.0),
    };
    let corridor = match (runs(&inner, true), components) {
        _ if 10 * walls(&inner) > inner.len() => 0.0,
        (0, _) | (1 | 2, 2..) => ODD,
        (1, _) => (inner.len() as f64 / 7.0).min(ODD),
        _ => 0.0,
    };
    doors + corridor
}

/// Whether each cell is a wall, along the outer wall and along the ring inside it. Of a thicker
/// margin of wall, only the inner ring counts.
fn rings(Plan { cells, .. }: &Plan) -> [Vec<bool>; 2] {
    let (whole, is_wall) = (lattice::whole(cells.size()), |at| cells.cell(at) == Some(Wall));
    let inside = lattice::inside_border(cells.size(), is_wall).unwrap_or(whole.clone());
    [0, 1].map(|depth| {
        let [left, top] = inside.each_ref().map(|it| it.start.saturating_sub(1) + depth);
        let [right, bottom] = [0, 1].map(|it| (inside[it].end + 1).min(whole[it].end) - depth);
        let ring = Size::new(right.saturating_sub(left), bottom.saturating_sub(top));
        let places = ring.into_iter().flat_map(Size::border);
        places.map(|at| is_wall(Position { x: left + at.x, y: top + at.y })).collect()
    })
}
