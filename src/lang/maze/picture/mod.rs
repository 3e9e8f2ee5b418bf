//! A maze as a picture: on its [grid] if one fits, and otherwise [on its pixels](gridless).

mod covered;
mod doubts;
mod drawn;
mod evidence;
mod gaps;
mod grid;
mod gridless;
mod leaks;
mod level;
mod overlay;
mod plan;
mod probe;
mod reading;
mod rooms;
mod spots;
#[cfg(test)]
mod tests;
mod tones;

use super::options::MazeOptions;
use crate::diagnostic::{Diagnostic, Error};
use crate::evidence::Candidate;
use crate::input::SharedInput;
use crate::picture::Picture;
pub(super) use doubts::no_grid;
pub(super) use drawn::is_drawn;
pub(super) use gridless::Corridors;
use gridless::Sketch;
pub(super) use overlay::Original;
use plan::Plan;
use reading::Reader;
pub(super) use reading::Reading;
use spots::Spots;

/// With this [scatter](Sketch::scatter) both ways, no grid is looked for. With half of it one way, a
/// doubt about the grid is put down to a slant, and not to a mark.
const SCATTERED: f32 = 10.0;

/// The evidence of a picture with no grid, if it is [typical](Corridors::is_typical).
const GRIDLESS: f64 = 12.0;

/// The maze, with the evidence that the picture is one. `None` if it has neither a grid nor corridors.
pub(super) fn read(
    file: &SharedInput,
    options: MazeOptions,
    are_walls_light: Option<bool>,
) -> Result<Option<Candidate<Reading>>, Error> {
    let picture = Picture::open(file.open())?;
    let (fidelity, warning) = (picture.header.fidelity, picture.warning());
    let mut colours = tones::on_best_paper(picture)?;
    let mut spots = Spots::find(&colours, fidelity, options.ends);
    let sketch = || Sketch::of(&colours, &mut spots, options.threshold, are_walls_light);
    let sketch = options.cell_size.is_none().then(sketch).flatten();
    let [across, down] = sketch.as_ref().map_or([0.0; 2], |it| it.scatter);
    let reader = Reader { file, spots: &spots, options };

    let mut grid = || grid::best(&mut colours, &spots, fidelity, options, are_walls_light);
    let first = (across.min(down) < SCATTERED).then(&mut grid);
    let is_kept =
        |(Candidate { reading: plan, .. }, doubt): &(Candidate<Plan>, Option<Diagnostic>)| {
            let is_sound = doubt.is_none() || across.max(down) < SCATTERED / 2.0;
            is_sound && !plan.lattice.is_pixels() && !sketch.iter().any(|it| it.contradicts(plan))
        };
    let fits_a_grid = first.iter().flatten().any(is_kept);
    let faint_walls = sketch
        .iter()
        .zip(first.iter().flatten())
        .flat_map(|(it, (plan, _))| it.faint_walls(&plan.reading))
        .collect();
    // Thin lines show which shade is the wall better than a sketch does.
    let is_inverted = |it: &Sketch| {
        first.iter().flatten().any(|(Candidate { reading: plan, evidence }, doubt)| {
            doubt.is_none()
                && *evidence > 0.0
                && plan.lattice.has_thin_lines()
                && !it.has_walls_of(plan)
        })
    };
    let sketch = sketch.filter(|it| !is_inverted(it));
    let on_pixels = sketch.filter(|it| !fits_a_grid || it.is_notched()).and_then(|sketch| {
        let is_sound = first.iter().flatten().any(|(plan, doubt)| {
            doubt.is_none() && plan.evidence > 0.0 && sketch.has_walls_of(&plan.reading)
        });
        let is_fit = |it: &Corridors| !fits_a_grid || it.is_labyrinth;
        let corridors = Corridors::of(&sketch, fidelity).filter(is_fit)?;
        // Squared paper round a grid looks like more of the maze, but leaves no route.
        let needs_a_route = is_sound && sketch.is_notched() && across.max(down) < SCATTERED / 2.0;
        Some(leaks::on_pixels(sketch, corridors, &reader))
            .filter(|it| !needs_a_route || it.maze.route().is_some())
    });
    let mut found =
        on_pixels.map(|reading| Candidate { reading, evidence: GRIDLESS }).or_else(|| {
            let (plan, doubt) = first.unwrap_or_else(grid)?;
            Some(plan.map(|plan| leaks::on_grid(plan, faint_walls, doubt, &reader)))
        });
    found.iter_mut().zip(warning).for_each(|(it, warning)| it.reading.findings.add(warning));
    Ok(found)
}
