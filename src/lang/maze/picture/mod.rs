//! A maze as a picture: on its [grid] if one fits, and otherwise [on its pixels](gridless).

mod choice;
mod contrast;
mod covered;
mod doubts;
mod drawn;
mod evidence;
mod faint_gaps;
mod gaps;
mod grid;
mod gridless;
mod leaks;
mod level;
mod overlay;
mod plan;
mod probe;
mod reading;
mod rings;
mod rooms;
mod spots;
#[cfg(test)]
mod tests;
mod tones;

use std::cell::LazyCell;

use super::options::MazeOptions;
use crate::diagnostic::Error;
use crate::evidence::Candidate;
use crate::input::SharedInput;
use crate::picture::Picture;
pub(super) use doubts::no_grid;
pub(super) use drawn::is_drawn;
use grid::Fit;
pub(super) use gridless::Corridors;
use gridless::Sketch;
pub(super) use overlay::Original;
use reading::Reader;
pub(super) use reading::Reading;
use spots::Spots;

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
    let reader = Reader { file, spots: &spots, options, fidelity };

    let mut fit =
        LazyCell::new(|| grid::best(&mut colours, &spots, fidelity, options, are_walls_light));
    let corridors = sketch.as_ref().and_then(|it| choice::corridors(it, &fit, fidelity));
    let mut found = match (sketch, corridors) {
        (Some(sketch), Some(corridors)) => {
            Candidate { reading: leaks::mended(sketch, corridors, &reader), evidence: GRIDLESS }
        }
        (sketch, _) => {
            let best = LazyCell::force_mut(&mut fit).take();
            drop(fit);
            let Some(Fit { mut plan, evidence, doubt }) = best else {
                return Ok(None);
            };
            let was_settled = plan.is_settled();
            faint_gaps::mark(&mut plan, &colours, sketch, &reader);
            let faint = doubts::unclear(&plan, &colours, options).filter(|_| was_settled);
            let mut reading = reader.on_grid(&plan, doubt);
            reading.findings.extend(faint);
            Candidate { reading, evidence }
        }
    };
    found.reading.findings.extend(warning);
    Ok(Some(found))
}
