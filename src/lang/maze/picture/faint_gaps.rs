//! The walls of a grid that are too faint or too broken for the reader of [gaps](super::gaps) to see.

use super::contrast::{self, DARK, Gap, section};
use super::doubts;
use super::gridless::{self, Cores, Sketch};
use super::plan::Plan;
use super::reading::Reader;
use crate::diagnostic::Diagnostic;
use crate::ir::{Grid, Position, Raster};
use crate::lang::maze::Terrain::{Floor, Wall};
use crate::lang::maze::regions::Regions;
use crate::picture::{Fidelity, Rgb, lattice};

/// A gap has a faint or broken wall if its contrast is this much more than noise gives the open gaps.
const FAINT: u8 = 10;

/// The contrast that a JPEG's ringing may give one gap alone, and what it may add up to along a short gap.
const RINGING: u8 = 15;
const RIPPLE: f64 = 150.0;

/// Closes the open gaps that have more ink than the rest. Returns a doubt unless it is clear which those are.
pub(super) fn close(
    plan: &mut Plan,
    colours: &Raster<Rgb>,
    sketch: Option<Sketch>,
    reader: &Reader<'_>,
) -> Option<Diagnostic> {
    if reader.options.threshold.is_some() || !plan.lattice.has_thin_lines() {
        return None;
    }
    let outline = sketch.filter(|it| it.has_walls_of(plan)).map(|it| (it.outline, it.width));
    let is_lossy = reader.fidelity == Fidelity::Lossy;
    // A JPEG smears the hue of a route or a spot over the gaps near it.
    let shade = if is_lossy { gridless::grey } else { gridless::shade };
    let is_light = plan.tones.is_light();
    let mut shades = colours.map_ref(|&it| shade(it, is_light));
    reader.spots.near(shades.size(), 2).for_each(|at| shades.set(at, u8::MAX));

    let gaps = contrast::of(plan, &shades);
    let above = |share: f32| {
        let noise = gaps.get((gaps.len() as f32 * share) as usize).map_or(0, |it| it.contrast);
        noise.saturating_mul(3).saturating_add(FAINT)
    };
    let ripple = if is_lossy { (RIPPLE / plan.lattice.0[0].widths[1]) as u8 } else { 0 };
    let bar = above(0.5).max(above(0.9).min(ripple)).min(DARK);
    let (bare, inked) = gaps.split_at(gaps.partition_point(|it| it.contrast <= bar));
    let mut inked = Vec::from_iter(inked.iter().filter(|it| !is_like_floor(plan, &shades, it.at)));

    // A crease that slants runs along only some gaps of a line.
    let may_be_creased = inked.first()?.contrast <= DARK;
    if let Some((outline, width)) = outline.filter(|_| may_be_creased) {
        let cores = Cores::of(&shades, &outline, width);
        inked.retain(|it| {
            it.contrast > DARK || !cores.is_creased(&section(plan.lattice, it.at, 0.0))
        });
    }
    let (bridges, closed) = close_all_but_bridges(plan, inked);
    let ringing = if is_lossy { RINGING } else { 0 };
    let noise = bare.iter().chain(bridges).map(|it| it.contrast).fold(ringing, u8::max);
    (closed.first()?.contrast / 3 * 2 <= noise).then(doubts::faint_walls)
}

/// Whether no open gap nearby is clearly paler. It is then its rooms that differ, as where a route is lit.
fn is_like_floor(plan: &Plan, shades: &Raster<u8>, gap: Position) -> bool {
    let across = section(plan.lattice, gap, 0.5);
    let darkest = lattice::rows(shades, &across).flatten().fold(u8::MAX, |a, &b| a.min(b));
    let near = plan.cells.size().around(gap, 3).filter(|&at| plan.is_open_gap(at));
    // A route may take the middle of each.
    let pixels = near.flat_map(|at| [0.2, 0.5].map(|it| plan.lattice.pixel(at, it)));
    pixels
        .filter(|&at| shades.size().contains(at))
        .all(|at| shades.cell(at) <= darkest.saturating_add(FAINT))
}

/// Leaves open the first gaps that keep the floor connected: Kruskal's algorithm. Returns those, and the rest.
fn close_all_but_bridges<'g>(plan: &mut Plan, gaps: Vec<&'g Gap>) -> (Vec<&'g Gap>, Vec<&'g Gap>) {
    gaps.iter().for_each(|it| plan.cells.set(it.at, Some(Wall)));
    let (size, floors) = (plan.cells.size(), Regions::of_floor(&plan.terrain()));
    let rooms = gaps.iter().map(|it| Plan::beside(it.at).map(|at| size.index(at)));
    let mut is_bridge = floors.bridges(rooms);
    let (bridges, closed): (Vec<&Gap>, _) =
        gaps.iter().partition(|_| is_bridge.next() == Some(true));
    bridges.iter().for_each(|it| plan.cells.set(it.at, Some(Floor)));
    (bridges, closed)
}
