//! All that the page's script is told about a job.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use super::hiding::Hiding;
use super::packed::{self, Numbers};
use super::walk::Walk;
use crate::back::looks::Looks;
use crate::back::{Change, Depiction, Job};
use crate::diagnostic::{Code, Diagnostic, Error, Report};
use crate::ir::{Figure, Look, Shape};
use crate::limits;

#[derive(Serialize)]
pub(super) struct Data {
    language: &'static str,
    width: u32,
    height: u32,
    commands: Option<usize>,
    looks: Vec<Drawn>,
    /// For each cell in reading order, an index into `looks`.
    cells: Numbers,
    /// The source's text, or the commands of an image. Another image has neither.
    listing: Option<String>,
    walk: Walk,
    hiding: Option<Hiding>,
}

/// A [`Look`], with all that it takes to paint one.
#[derive(Serialize)]
struct Drawn {
    kind: &'static str,
    glyph: String,
    figure: &'static str,
    shape: Shape,
    fill: Option<[u8; 3]>,
    /// The ways from the cell's centre to the sides that the path crosses.
    line: Vec<(i32, i32)>,
    marked: bool,
}

impl Data {
    pub(super) fn gather(job: Job<'_>) -> Result<Self, Error> {
        if let Some(text) = job.0.source().as_text() {
            check_listing(job, text.as_bytes())?;
        }
        let size = job.0.drawing_size()?;
        if size.area() > limits::PAGE_CELLS {
            let limit = limits::PAGE_CELLS / 1_000_000;
            return Err(too_large(job, format!("{size} is more than {limit} million cells")));
        }
        let listing = listing(job)?.map(|bytes| packed::deflated(&bytes)).transpose()?;
        let (drawing, mut looks, mut cells) =
            (job.drawing()?, Looks::default(), Numbers::default());
        size.positions().for_each(|at| cells.push(looks.index(drawing.cell(at)) as u32));
        let depiction = job.0.depiction()?;
        let program = (depiction != Depiction::Subject).then(|| job.program()).transpose()?;
        Ok(Self {
            language: job.0.language(),
            width: size.width(),
            height: size.height(),
            commands: program.map(|program| program.ops().len()),
            looks: looks.all.iter().map(Drawn::of).collect(),
            cells,
            listing,
            walk: Walk::of(job)?,
            hiding: (depiction == Depiction::NewLayout).then(|| Hiding::of(job)).transpose()?,
        })
    }

    pub(super) fn change(&self) -> Option<Change> {
        self.hiding.as_ref().map(|hiding| hiding.change)
    }

    /// As JSON with no `<`, which is the only character that can end a script element.
    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(serde_json::to_string(self)?.replace('<', r"\u003c").as_bytes())
    }
}

fn listing(job: Job<'_>) -> Result<Option<Cow<'_, [u8]>>, Error> {
    Ok(match job.0.source().as_text() {
        Some(text) => Some(text.as_bytes().into()),
        None if job.0.depiction()? == Depiction::Subject => None,
        None => {
            let commands: Vec<_> = job.program()?.ops().iter().map(|op| op.to_byte()).collect();
            check_listing(job, &commands)?;
            Some(commands.into())
        }
    })
}

fn check_listing(job: Job<'_>, listing: &[u8]) -> Result<(), Error> {
    if listing.len() <= limits::PAGE_SOURCE_BYTES {
        return Ok(());
    }
    Err(too_large(
        job,
        format!("the source is larger than {} MiB", limits::PAGE_SOURCE_BYTES >> 20),
    ))
}

fn too_large(job: Job<'_>, excess: String) -> Error {
    let diagnostic = Diagnostic::new(
        Code::TooLarge,
        format!("{excess}, the limit for a page"),
        "use something smaller, or look at one part with `boustro inspect --region`",
    );
    Report::new(job.0.source(), [diagnostic]).into()
}

impl Drawn {
    fn of(look: &Look) -> Self {
        Self {
            kind: look.kind(),
            glyph: look.unicode().into(),
            figure: match look.style.figure {
                Figure::Nothing => "nothing",
                Figure::Glyph => "glyph",
                Figure::Diamond => "diamond",
            },
            shape: look.shape,
            fill: look.fill(),
            line: look.line.iter().map(|side| side.offset()).collect(),
            marked: look.marked,
        }
    }
}
