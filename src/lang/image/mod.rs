//! Braincopter and Brainloller: each pixel is the cell that its colour holds.

use std::io::{self, Write};
use std::sync::Arc;

use crate::diagnostic::{Error, Findings};
use crate::dialect::Dialect;
use crate::dialect::read::{self, Placement, Reading};
use crate::driver::{Form, Language, Parsed, ReadOptions, Unit, WrittenAs};
use crate::evidence::{CERTAIN, Candidate};
use crate::input::{Input, SharedInput};
use crate::ir::{Balanced, Unbalanced};
use crate::layout::Route;
use crate::picture::{Found, Picture};
use crate::seal::Seal;

pub(super) static BRAINCOPTER: Language = Language::new(
    Dialect::Braincopter.name(),
    "A program hidden in the colours of an image",
    parse,
)
// Unreadable formats are here too, so that they get an error and are not run as BF.
.with_shared_extensions(&[
    "png", "jpg", "jpeg", "apng", "avif", "bmp", "gif", "heic", "heif", "hif", "pam", "pbm", "pgm",
    "pnm", "ppm", "qoi", "tif", "tiff", "webp",
])
.written_as(WrittenAs::Image)
.with_picture_reader(|file, found, options| offer(file, found, options).map(Some));

pub(super) static BRAINLOLLER: Language =
    Language::new(Dialect::Brainloller.name(), "A program in ten fixed colours", parse)
        .written_as(WrittenAs::Image);

fn parse(input: Input, options: &ReadOptions) -> Result<Parsed, Error> {
    let file = input.share();
    Ok(offer(&file, &Found::new(&|| Picture::as_stored(&file))?, options)?.reading)
}

fn offer(
    file: &SharedInput,
    found: &Found<'_>,
    options: &ReadOptions,
) -> Result<Candidate<Parsed>, Error> {
    let (file, size, mut findings) = (file.clone(), found.size, Findings::default());
    let is_named = |it: &Dialect| options.language.is_some_and(|named| named.name == it.name());
    let named = Dialect::ALL.into_iter().find(is_named);
    let may_stop_early = options.only_to_run && named != Some(Dialect::Brainloller);
    let note = if may_stop_early { read::note_in_top_rows(found)? } else { None };
    let (Candidate { reading, evidence }, finding) = match note {
        Some(reading) => (Candidate { reading, evidence: CERTAIN }, None),
        None => read::read(found, named)?,
    };
    findings.extend(found.warning.clone().into_iter().chain(finding));

    let (source, Reading { cells, placement, program, seal, .. }) =
        (reading.source(&file.name), reading);
    let language = if cells.dialect == Dialect::Braincopter { &BRAINCOPTER } else { &BRAINLOLLER };
    let (cells_size, dialect) = (placement.size(), cells.dialect);
    let route = program.map(|it| Route::walked(&it, Arc::new(cells)).extended_to(cells_size));
    let mut parsed =
        Parsed::new(language, source, Image { route, seal, placement, dialect }, findings);
    parsed.picture = Some(Box::new(move || match Picture::as_stored(&file)? {
        picture if placement.is_identity(size) => Ok(picture),
        mut picture => picture.sampled(cells_size, &|at| placement.middle(at)),
    }));
    Ok(Candidate { reading: parsed, evidence })
}

struct Image {
    route: Result<Route, Unbalanced>,
    seal: Seal,
    placement: Placement,
    dialect: Dialect,
}

impl Unit for Image {
    fn program(&self) -> Result<Balanced, Error> {
        Ok(self.route.clone()?.program().clone())
    }

    fn form(&self) -> Form<'_> {
        let note = if let Seal::Whole(note) = self.seal { Some(note) } else { None };
        self.route.as_ref().map_or(Form::Code, |route| Form::Image(route, self.dialect, note))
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
