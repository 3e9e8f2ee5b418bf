//! Whether a file is only boustro's own earlier result, and so may be replaced unasked.

use std::path::Path;

use crate::cli::destination::Destination;
use crate::cli::{inputs, registry};
use crate::diagnostic::{Error, Report};
use crate::driver::{Canvas, Module, SourceGrid};
use crate::ir::Instruction;
use crate::picture::{self, Change, Picture, Pixels};

/// Hiding a program moves no pixel further, even with a retouch or a scrub.
const FARTHEST: u64 = 16;

/// Fails if anything else would be lost with the file at a destination that the user did not name.
pub(super) fn refuse_to_replace_other_work(
    destination: &Destination,
    canvas: &mut Canvas,
) -> Result<(), Report> {
    let Destination::File(path) = destination else { return Ok(()) };
    if !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Ok(());
    }
    if was_written_by_a_backend(path) {
        return Ok(());
    }
    let what = match cells_of_a_program(path) {
        Ok(Some(cells)) if is_made_from(&cells, canvas)? => return Ok(()),
        Ok(Some(_)) => "holds a program in another picture",
        _ => "is not one that boustro wrote, or has been changed since",
    };
    Err(destination.refusal(format!("the output would replace this file, which {what}")))
}

fn was_written_by_a_backend(path: &Path) -> bool {
    let is_named_alike = |suffix: &str| path.extension().is_some_and(|own| own == suffix);
    let mut backends = registry().backends().iter().filter(|it| is_named_alike(it.suffix()));
    let file = inputs::open(path).and_then(|input| input.into_bytes());
    file.is_ok_and(|file| backends.any(|backend| backend.wrote(&file)))
}

/// A pixel for each cell, if it is an image that holds a program just as it is stored.
fn cells_of_a_program(path: &Path) -> Result<Option<Pixels>, Error> {
    let mut input = inputs::open(path)?;
    if !picture::has_signature(&input.head()?) {
        return Ok(None);
    }
    let module = Module::read(input)?;
    let is_plain = matches!(module.unit().grid(), Some(SourceGrid::Image(_)))
        && module.warnings().diagnostics().is_empty();
    let picture = if is_plain { module.unit().picture()? } else { None };
    Ok(picture.map(|mut picture| picture.pixels()).transpose()?)
}

/// A picture that hides something has no marker. So it is ours to replace only if the picture under
/// its program can be had again: from the generator, or from the carrier that is given now.
fn is_made_from(cells: &Pixels, canvas: &mut Canvas) -> Result<bool, Report> {
    let size = cells.size();
    let is_near = |ground: &Pixels, at| {
        Change::between(ground.colour(at), cells.colour(at)).total <= FARTHEST
    };
    let landscape = Picture::generated(size).pixels()?;
    if size.positions().all(|at| is_near(&landscape, at)) {
        return Ok(true);
    }
    let carrier = match canvas {
        Canvas::Carrier(carrier) if size.covers(carrier.size()) => {
            let pixels = carrier.0.pixels()?;
            carrier.0.with_decoded(&pixels)
        }
        Canvas::Sized(smaller) if size.covers(*smaller) && size != *smaller => {
            Picture::generated(*smaller)
        }
        _ => return Ok(false),
    };
    let ground = carrier.grown(size).pixels()?;
    let is_painted =
        |at| Instruction::ALL.iter().any(|it| it.brainloller() == Some(cells.colour(at)));
    Ok(size.positions().all(|at| is_near(&ground, at) || is_painted(at)))
}
