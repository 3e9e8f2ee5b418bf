//! Braincopter and Brainloller: each pixel is the cell that its colour holds.
//!
//! An image does not say which of the two it is in, so one pass classifies it as both and the
//! likelier [reading] is taken. If that does not convince, [recovery] tries to undo what may have
//! been done to the file.

mod findings;
mod palette;
mod placement;
mod reading;
mod recovery;

use std::io::{self, Write};
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Error, Findings, Report};
use crate::dialect::{CellPair, Dialect, enlargement, rank};
use crate::driver::{Language, Parsed, ReadOptions, SourceGrid, Unit, WrittenAs};
use crate::input::Input;
use crate::ir::{Balanced, Grid, Unbalanced};
use crate::layout::Route;
use crate::picture::lattice::{self, Lattice};
use crate::picture::{Exif, Fidelity, Middles, Original, Picture};
use placement::{Orientation, Placement};
use reading::{Cells, Reading};

pub(super) static BRAINCOPTER: Language = Language::new(
    Dialect::Braincopter.name(),
    "A program hidden in the colours of an image",
    parse,
)
// Formats that cannot be read are here too, so that they get an error and are not run as
// BF.
.with_shared_extensions(&[
    "png", "jpg", "jpeg", "apng", "avif", "bmp", "gif", "heic", "pam", "pbm", "pgm", "pnm", "ppm",
    "qoi", "tif", "tiff", "webp",
])
.written_as(WrittenAs::Image);

pub(super) static BRAINLOLLER: Language =
    Language::new(Dialect::Brainloller.name(), "A program in ten fixed colours", parse)
        .written_as(WrittenAs::Image);

fn parse(input: Input, options: &ReadOptions) -> Result<Parsed, Error> {
    let file = input.share();
    // Interpreters start at the first stored pixel, whichever way up a viewer shows the image.
    let (picture, mut findings) = (Picture::open(file.open())?, Findings::default());
    findings.extend(picture.warning());
    let (name, size) = (picture.name().to_owned(), picture.size());
    let is_named = |it: &Dialect| options.language.map(Language::name) == Some(it.name());
    let (reading, finding) = read(picture, file.open(), Dialect::ALL.into_iter().find(is_named))?;
    findings.extend(finding);

    let (source, Reading { cells, placement, program, .. }) = (reading.source(&name), reading);
    let language = if cells.dialect == Dialect::Braincopter { &BRAINCOPTER } else { &BRAINLOLLER };
    let cells_size = cells.size();
    let route = program.map(|program| Route::walked(&program, Arc::new(cells)));
    let middles: Middles = Arc::new(move |at| placement.middle(at));
    let cells = (!placement.is_identity(size)).then_some((cells_size, middles));
    let original = Original { file, exif: Exif::Ignore, cells };
    Ok(Parsed::new(language, source, Image { route, placement, original }, findings))
}

/// The reading that was most likely meant, and what to say about it. `file` is the picture again.
fn read(
    picture: Picture,
    file: Input,
    named: Option<Dialect>,
) -> Result<(Reading, Option<Diagnostic>), Report> {
    let (size, fidelity) = (picture.size(), picture.header.fidelity);
    let (pixels, thumbnail) = picture.classify_with_thumbnail(CellPair::classifier())?;
    let side = enlargement(&pixels);
    let pairs = Arc::new(pixels.shrunk(side));
    let mut ranked = rank(&*pairs).to_vec();
    ranked.retain(|&(dialect, _)| named.is_none_or(|named| named == dialect));
    let dialects: Vec<_> = ranked.iter().map(|&(dialect, _)| dialect).collect();

    let lattice = Lattice::tiling(&lattice::whole(size), side);
    let ((dialect, score), orientation) = (ranked[0], Orientation::default());
    let stored =
        Reading::trace(Cells { pairs, dialect }, Placement { lattice, orientation }, score);

    let is_exact = fidelity == Fidelity::Lossless;
    let is_convincing = is_exact && stored.program.is_ok() && score.is_convincing();
    // Whoever names the dialect knows that there is a program, however slight.
    let is_trusted =
        is_convincing || is_exact && named.is_some() && stored.program.is_ok() && stored.prints();
    let image = recovery::Image { file, thumbnail, fidelity };
    let recovered = recovery::recover(&stored, is_trusted, &dialects, image)?;
    let changes = |reading: &Reading, colours| findings::changes(reading, size, colours, fidelity);
    let finding = match recovered {
        Some((other, colours)) if !is_trusted || stored.is_part_of(&other) => {
            let changes = changes(&other, colours);
            let finding = match other.program {
                Ok(_) => changes.as_deref().map(|changes| findings::recovered(&other, changes)),
                Err(_) => Some(findings::no_program(&other, changes, &dialects, fidelity)),
            };
            return Ok((other, finding));
        }
        // What is stored must run, since `compile` may have written it over the other.
        Some((other, colours))
            if other.program.is_ok() && other.commands() != stored.commands() =>
        {
            changes(&other, colours).as_deref().map(findings::perhaps_altered)
        }
        _ if is_convincing => {
            let rival = ranked.get(1).filter(|(_, other)| other.rivals(score));
            let doubt = rival.map(|&(other, _)| findings::ambiguous(dialect, other));
            let doubled = || findings::perhaps_altered("an enlargement");
            doubt.or_else(|| stored.has_doubled_lines().then(doubled))
        }
        _ if is_trusted => None,
        _ => Some(findings::no_program(&stored, None, &dialects, fidelity)),
    };
    Ok((stored, finding))
}

struct Image {
    route: Result<Route, Unbalanced>,
    placement: Placement,
    original: Original,
}

impl Unit for Image {
    fn program(&self) -> Result<Balanced, Diagnostic> {
        Ok(self.route.clone()?.program().clone())
    }

    fn grid(&self) -> Option<SourceGrid<'_>> {
        self.route.as_ref().ok().map(SourceGrid::Image)
    }

    fn picture(&self) -> Result<Option<Picture>, Error> {
        Ok(Some(self.original.picture()?))
    }

    fn describe(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.placement.cell_size() {
            Some([wide, high]) => {
                writeln!(out, "enlarged  {wide} times: each cell is {wide}x{high} pixels")
            }
            None => Ok(()),
        }
    }
}
