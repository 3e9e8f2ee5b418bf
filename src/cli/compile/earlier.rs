//! Whether a file is only boustro's own earlier result, and so may be replaced unasked.

use std::path::Path;

use super::fingerprint;
use crate::cli::destination::Destination;
use crate::cli::file_kind::FileKind;
use crate::cli::{inputs, registry};
use crate::diagnostic::Error;
use crate::dialect;
use crate::driver::{Canvas, Form, Module};
use crate::ir::Instruction;
use crate::picture::{self, Change, Picture, Pixels};

/// Hiding a program moves no pixel further, even with a retouch.
const FARTHEST: u64 = 16;

/// Fails if a destination that the user did not name holds anything but boustro's earlier result.
pub(super) fn refuse_to_replace_other_work(
    destination: &Destination,
    canvas: &mut Canvas,
    is_note: bool,
) -> Result<(), Error> {
    let Destination::File(path) = destination else { return Ok(()) };
    if FileKind::at(path) != FileKind::Regular || path.metadata().is_ok_and(|it| it.len() == 0) {
        return Ok(());
    }
    if fingerprint::matches(path) || was_written_by_a_backend(path) {
        return Ok(());
    }
    let what = match cells_of_a_program(path) {
        // A note has no source, so it is no earlier result of a file.
        Ok(Some((_, true))) if !is_note => "holds a note",
        Ok(Some((cells, _))) if is_made_from(&cells, canvas)? => return Ok(()),
        Ok(Some(_)) => "holds a program in another picture",
        _ => "is not one that boustro wrote, or has been changed since",
    };
    Err(destination.refusal(format!("the output would replace this file, which {what}")))
}

fn was_written_by_a_backend(path: &Path) -> bool {
    let Some(suffix) = path.extension().and_then(|it| it.to_str()) else { return false };
    let mut backends = registry().backends().iter().filter(|it| it.suffix() == suffix);
    let file = inputs::open(path).and_then(|input| input.into_bytes());
    file.is_ok_and(|file| backends.any(|backend| backend.wrote(&file)))
}

/// If the file is an image that holds a program just as stored: a pixel for each cell, and whether
/// the program is a note.
fn cells_of_a_program(path: &Path) -> Result<Option<(Pixels, bool)>, Error> {
    let mut input = inputs::open(path)?;
    if !picture::has_signature(&input.head()?) {
        return Ok(None);
    }
    let module = Module::read(input)?;
    let is_plain =
        matches!(module.form(), Form::Image(..)) && module.warnings().diagnostics().is_empty();
    let picture = module.picture.as_ref().filter(|_| is_plain).map(|open| open()).transpose()?;
    let cells = picture.map(|mut picture| picture.pixels()).transpose()?;
    Ok(cells.map(|cells| (cells, module.note().is_some())))
}

/// A picture that hides something has no marker. So boustro may replace it only if the picture
/// under the program can be had again: from the generator, or from the carrier that is given now.
fn is_made_from(cells: &Pixels, canvas: &mut Canvas) -> Result<bool, Error> {
    let size = cells.size();
    let is_near = |ground: &Pixels, at| {
        Change::between(ground.colour(at), cells.colour(at)).total <= FARTHEST
    };
    let landscape = Picture::generated(size).pixels()?;
    if size.positions().all(|at| is_near(&landscape, at)) {
        return Ok(true);
    }
    let mut carrier = match canvas {
        Canvas::Carrier(carrier) if size.covers(carrier.size()) => carrier.duplicate()?,
        Canvas::Sized(smaller) if size.covers(*smaller) && size != *smaller => {
            Picture::generated(*smaller)
        }
        _ => return Ok(false),
    };
    let is_painted =
        |at| Instruction::ALL.iter().any(|it| it.brainloller() == Some(cells.colour(at)));
    let is_under = |carrier: &mut Picture| {
        let ground = carrier.duplicate()?.grown(size).pixels()?;
        Ok::<_, Error>(size.positions().all(|at| is_near(&ground, at) || is_painted(at)))
    };
    Ok(is_under(&mut carrier)? || dialect::scrub(&mut carrier)? && is_under(&mut carrier)?)
}
