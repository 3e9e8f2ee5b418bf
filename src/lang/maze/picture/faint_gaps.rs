//! The walls of a grid that are too faint or too broken for the reader of [gaps](super::gaps) to see.

use super::contrast::{self, DARK, Gap, section};
use super::gridless::{self, Cores, Sketch};
use super::plan::Plan;
use super::reading::Reader;
use crate::ir::{Grid, Position, Raster};
use crate::lang::maze::Terrain::{Floor, Wall};
use crate::lang::maze::regions::Regions;
use crate::picture::{Fidelity, Rgb, lattice};

/// A gap has a faint or broken wall if its contrast is this much more than noise gives the open gaps.
const FAINT: u8 = 10;

/// The most that a JPEG's ringing adds up to along a gap, in shades times pixels.
const RIPPLE: f64 = 150.0;

/// Rooms whose hues differ by more have a coloured route.
const TINT: u8 = 24;

/// Closes each open gap that has a broken wall, and puts each that has a faint line in doubt. It leaves
/// those that are the only way between two rooms.
pub(super) fn mark(
    plan: &mut Plan,
    colours: &Raster<Rgb>,
    sketch: Option<Sketch>,
    reader: &Reader<'_>,
) {
    if reader.options.threshold.is_some() || !plan.lattice.has_thin_lines() {
        return;
    }
    let outline = sketch.filter(|it| it.has_walls_of(plan)).map(|it| (it.outline, it.width));
    let shades = shades(plan, colours, reader);
    let gaps = contrast::of(plan, &shades);
    let above = |share: f32| {
        let noise = gaps.get((gaps.len() as f32 * share) as usize).map_or(0, |it| it.contrast);
        noise.saturating_mul(3).saturating_add(FAINT)
    };
    let [across, down] = plan.lattice.0.map(|it| it.widths[1]);
    let ripple = if reader.fidelity == Fidelity::Lossy { RIPPLE / across.min(down) } else { 0.0 };
    let bar = above(0.5).max(above(0.9).min(ripple as u8)).min(DARK);
    let is_inked =
        |it: &&Gap| it.contrast > bar && !it.is_usual && !is_like_floor(plan, &shades, it.at);
    let mut inked = Vec::from_iter(gaps.iter().filter(is_inked));
    let Some(palest) = inked.first() else { return };

    // A crease that slants runs along only some gaps of a line.
    if let Some((outline, width)) = outline.filter(|_| palest.contrast <= DARK) {
        let cores = Cores::of(&shades, &outline, width);
        inked.retain(|it| {
            it.contrast > DARK || !cores.is_creased(&section(plan.lattice, it.at, 0.0))
        });
    }
    mark_all_but_bridges(plan, &inked);
}

/// The picture in grey, with no spots.
fn shades(plan: &Plan, colours: &Raster<Rgb>, reader: &Reader<'_>) -> Raster<u8> {
    let is_light = plan.tones.is_light();
    let rooms = plan.cells.size().positions().filter(|at| at.x % 2 + at.y % 2 == 2);
    let middles =
        rooms.map(|at| plan.lattice.pixel(at, 0.5)).filter(|&at| colours.size().contains(at));
    let hue = |it| gridless::grey(it, is_light) - gridless::shade(it, is_light);
    let is_tinted = |at| hue(colours.cell(at)).abs_diff(hue(plan.tones.floor)) > TINT;
    // A JPEG smears the hue of a route over the gaps near it.
    let is_smeared = reader.fidelity == Fidelity::Lossy && middles.into_iter().any(is_tinted);
    let shade = if is_smeared { gridless::grey } else { gridless::shade };
    let mut shades = colours.map_ref(|&it| shade(it, is_light));
    if !is_smeared {
        gridless::bleach(&mut shades, colours, is_light, reader.spots);
    }
    reader.spots.near(shades.size(), 2).for_each(|at| shades.set(at, u8::MAX));
    shades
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

/// Leaves open the first gaps that keep the floor connected: Kruskal's algorithm.
fn mark_all_but_bridges(plan: &mut Plan, gaps: &[&Gap]) {
    gaps.iter().for_each(|it| plan.cells.set(it.at, Some(Wall)));
    let (size, floors) = (plan.cells.size(), Regions::of_floor(&plan.terrain()));
    let rooms = gaps.iter().map(|it| Plan::beside(it.at).map(|at| size.index(at)));
    for (gap, is_bridge) in gaps.iter().zip(floors.bridges(rooms)) {
        let wall = (gap.contrast > DARK).then_some(Wall);
        plan.cells.set(gap.at, if is_bridge { Some(Floor) } else { wall });
    }
}
