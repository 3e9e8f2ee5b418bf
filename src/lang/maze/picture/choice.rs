//! Whether a picture is read on its grid or on its pixels. A grid counts rooms, so it is preferred.

use std::cell::LazyCell;

use super::grid::Fit;
use super::gridless::{Corridors, Sketch};
use crate::picture::Fidelity;

/// With this [scatter](Sketch::scatter) both ways, no grid is looked for. With half of it one way, a
/// doubt about the grid is put down to a slant, and not to a mark.
const SCATTERED: f32 = 10.0;

/// How a grid stands beside the sketch.
enum Standing {
    Holds,
    /// It holds, but may have taken the paper round a maze that is no rectangle for the outer wall.
    Notched,
    Fails,
}

/// The sketch's corridors, if they are to be read in place of the grid.
pub(super) fn corridors(
    sketch: &Sketch,
    fit: &LazyCell<Option<Fit>, impl FnOnce() -> Option<Fit>>,
    fidelity: Fidelity,
) -> Option<Corridors> {
    let may_have_a_grid = sketch.scatter.iter().any(|&it| it < SCATTERED);
    let fit = may_have_a_grid.then(|| fit.as_ref()).flatten();
    match fit.map_or(Standing::Fails, |it| standing(it, sketch)) {
        Standing::Holds => None,
        Standing::Notched => Corridors::of(sketch, fidelity).filter(|it| it.is_labyrinth),
        Standing::Fails => Corridors::of(sketch, fidelity),
    }
}

fn standing(Fit { plan, evidence, doubt }: &Fit, sketch: &Sketch) -> Standing {
    // Thin lines show which shade is the wall better than a sketch does.
    let knows_the_walls = doubt.is_none() && *evidence > 0.0 && plan.lattice.has_thin_lines();
    let is_slanting = doubt.is_some() && sketch.scatter.iter().any(|&it| it >= SCATTERED / 2.0);
    if knows_the_walls && !sketch.has_walls_of(plan) {
        Standing::Holds
    } else if is_slanting || plan.lattice.is_pixels() || sketch.contradicts(plan) {
        Standing::Fails
    } else if sketch.outline.is_notched {
        Standing::Notched
    } else {
        Standing::Holds
    }
}
