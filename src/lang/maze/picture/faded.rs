//! The walls of a grid that are too faint or too broken for the reader of [gaps](super::gaps) to see.

use super::gridless::{self, Cores, Sketch, quantile};
use super::plan::Plan;
use super::spots::Spots;
use crate::ir::{Grid, Position, Raster};
use crate::lang::maze::Terrain::{Floor, Wall};
use crate::lang::maze::regions::Regions;
use crate::picture::lattice::{self, Lattice, Rectangle};
use crate::picture::{Fidelity, Rgb};

/// A gap has a faint or broken wall if its contrast is this much more than noise gives the open gaps.
const FAINT: u8 = 10;

/// The contrast that a JPEG's ringing may give a gap where all others have none.
const RINGING: u8 = 15;

/// More contrast than noise or a ruling has.
const DARK: u8 = 64;

/// The share of a gap that a faint wall must darken.
const PALE: f32 = 0.85;

/// An inner gap that the plan has as open.
struct Gap {
    at: Position,
    /// By how many shades it is darker than its rooms.
    contrast: u8,
}

/// Closes the gaps that have more ink than the rest. Returns whether it is clear which those are.
pub(super) fn close(
    plan: &mut Plan,
    colours: &Raster<Rgb>,
    spots: &Spots,
    sketch: Option<&Sketch>,
    fidelity: Fidelity,
) -> bool {
    if !plan.lattice.has_thin_lines() {
        return true;
    }
    let mut shades = gridless::shades(colours, plan.tones.is_light());
    gridless::bleach(&mut shades, colours, plan.tones.is_light(), spots);
    spots.near(shades.size(), 2).for_each(|at| shades.set(at, u8::MAX));
    let mut open = gaps(plan, &shades);
    let usual = open.get(open.len() / 2).map_or(0, |it| it.contrast);
    let bar = usual.saturating_mul(3).saturating_add(FAINT).min(DARK);
    let mut inked = open.split_off(open.partition_point(|it| it.contrast <= bar));
    let Some(palest) = inked.first() else { return true };

    // A crease that slants runs along only some gaps of a line.
    if let Some(sketch) = sketch.filter(|it| palest.contrast <= DARK && it.has_walls_of(plan)) {
        let cores = Cores::of(&shades, &sketch.outline, sketch.width);
        inked.retain(|it| {
            it.contrast > DARK || !cores.is_creased(&section(plan.lattice, it.at, 0.0))
        });
    }
    let (needed, closed) = close_all_but_bridges(plan, &inked);
    let ringing = if fidelity == Fidelity::Lossy { RINGING } else { 0 };
    let noise = open.iter().chain(needed).map(|it| it.contrast).fold(ringing, u8::max);
    closed.iter().all(|it| noise < it.contrast / 3 * 2)
}

/// Leaves open the first gaps that keep the floor connected: Kruskal's algorithm. Returns those, and the rest.
fn close_all_but_bridges<'g>(plan: &mut Plan, gaps: &'g [Gap]) -> (Vec<&'g Gap>, Vec<&'g Gap>) {
    gaps.iter().for_each(|it| plan.cells.set(it.at, Some(Wall)));
    let (size, floors) = (plan.cells.size(), Regions::of_floor(&plan.terrain()));
    let rooms = gaps.iter().map(|it| Plan::beside(it.at).map(|at| size.index(at)));
    let mut bridges = floors.bridges(rooms).into_iter();
    let (needed, closed): (Vec<&Gap>, _) = gaps.iter().partition(|_| bridges.next() == Some(true));
    needed.iter().for_each(|it| plan.cells.set(it.at, Some(Floor)));
    (needed, closed)
}

/// The palest come first.
fn gaps(plan: &Plan, shades: &Raster<u8>) -> Vec<Gap> {
    let mut all = Vec::from_iter(plan.open_gaps());
    all.sort_by_key(|&it| line(it));
    let mut gaps = Vec::new();
    for on_line in all.chunk_by(|&a, &b| line(a) == line(b)) {
        let (axis, index) = line(on_line[0]);
        if index == 0 || index == plan.lattice.0[axis].cells - 1 {
            continue;
        }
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

/// The pixels right across a gap, and along it within `reach` of its middle, as a share of its length.
fn section(Lattice(axes): Lattice, gap: Position, reach: f64) -> Rectangle {
    let reach = |axis| if axis == line(gap).0 { 0.5 } else { reach };
    [axes[0].around(gap.x, 0.5, reach(0)), axes[1].around(gap.y, 0.5, reach(1))]
}

/// By how many shades each row of pixels along a gap is darker than both its rooms.
fn contrasts(shades: &Raster<u8>, lattice: Lattice, gap: Position) -> Vec<u8> {
    let ((across, index), section) = (line(gap), section(lattice, gap, 0.3));
    let row = |row: u32| {
        let mut part = section.clone();
        part[across] = row..row + 1;
        Row::of(Vec::from_iter(lattice::rows(shades, &part).flatten().copied()))
    };
    // A route that passes the gap darkens all rows from there to the middle of each room. Any other spares some.
    let rooms = [(index - 1, 0.75), (index + 1, 0.25)]
        .map(|(room, share)| Vec::from_iter(lattice.0[across].around(room, share, 0.25).map(row)));
    let in_rooms = |shade: fn(&Row) -> u8| {
        let [before, after] =
            rooms.each_ref().map(|it| quantile(it.iter().map(shade).collect(), 0.7));
        before.min(after)
    };
    let (mean, pale) = (in_rooms(|it| it.mean), in_rooms(|it| it.pale));
    // A broken wall is dark from one of its posts, and a faint one all along. A mark is neither.
    let contrast = |row: Row| match mean.saturating_sub(row.mean) {
        broken if broken > DARK && row.at_posts <= row.mean => broken,
        _ => pale.saturating_sub(row.pale),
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
