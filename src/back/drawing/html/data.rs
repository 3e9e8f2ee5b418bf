//! All that the page's script is told about a job.

use std::borrow::Cow;
use std::io::{self, Write};

use boustro::{
    Change, Code, Diagnostic, Dialect, Encoding, Error, Figure, Form, Job, Look, Shape, TokenKind,
};
use serde::Serialize;

use super::hiding::{Hiding, Nudges};
use super::packed::{self, Numbers};
use super::walk::Walk;
use crate::back::drawing::looks::Looks;

/// The largest grid on a page. A browser keeps several numbers for each cell.
const MOST_CELLS: usize = 25_000_000;

const MOST_SOURCE_BYTES: usize = 16 << 20;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Data {
    language: &'static str,
    caption: Option<&'static str>,
    glossary: &'static [(&'static str, &'static str)],
    width: u32,
    height: u32,
    commands: Option<usize>,
    looks: Vec<PageLook>,
    /// For each cell in reading order, an index into `looks`.
    cells: Numbers,
    /// The source's text, or the commands of an image. An image that is only drawn has neither.
    listing: Option<String>,
    is_from_image: bool,
    /// Whether the listing's lines may be broken. A grid's lines may not.
    wraps: bool,
    walk: Walk,
    /// The picture that hides a new layout, or else the picture that was read.
    png: Option<String>,
    changes: Option<Nudges>,
    #[serde(skip)]
    pub(super) change: Option<Change>,
}

/// A [`Look`], with all that the page needs to paint a cell.
#[derive(Serialize)]
struct PageLook {
    kind: &'static str,
    glyph: String,
    figure: Figure,
    shape: Shape,
    fill: Option<[u8; 3]>,
    /// The direction, as `(dx, dy)`, of each side of the cell that the path crosses.
    line: Vec<(i32, i32)>,
    marked: bool,
    /// The number of the cell's instruction, if the picture is Braincopter.
    number: Option<u8>,
}

impl Data {
    pub(super) fn gather(job: Job<'_>) -> Result<Self, Error> {
        if let Some(text) = job.source().as_text() {
            check_listing(text.as_bytes())?;
        }
        let size = job.drawing_size()?;
        if size.area() > MOST_CELLS {
            let limit = MOST_CELLS / 1_000_000;
            return Err(too_large(format!("{size} is more than {limit} million cells")));
        }
        let listing = listing(job)?.map(|bytes| packed::deflated(&bytes)).transpose()?;
        let (drawing, mut looks, mut cells) =
            (job.drawing()?, Looks::default(), Numbers::default());
        let form = job.form();
        let is_braincopter = matches!(form, Form::Code | Form::Image(_, Dialect::Braincopter, _));
        let (route, mut numbers) = (is_braincopter.then(|| job.route()).transpose()?, Vec::new());
        for at in size.positions() {
            let index = looks.index(drawing.annotated(at));
            if index == numbers.len() {
                numbers.push(route.map(|route| route.grid().cell(at) as u8));
            }
            cells.push(index as u32);
        }
        let (png, changes, change) = if let Form::Code = form {
            let Hiding { png, nudges, change } = Hiding::of(job)?;
            (Some(png), Some(nudges), Some(change))
        } else {
            (source_png(job)?, None, None)
        };
        let program = (!matches!(form, Form::Drawing(_))).then(|| job.program()).transpose()?;
        Ok(Self {
            language: job.language().name,
            caption: drawing.caption(),
            glossary: drawing.glossary(),
            width: size.width(),
            height: size.height(),
            commands: program.map(|program| program.ops().len()),
            looks: looks.all.iter().zip(numbers).map(|(look, it)| PageLook::of(look, it)).collect(),
            cells,
            listing,
            is_from_image: job.source().as_text().is_none(),
            wraps: !is_grid(job),
            walk: Walk::of(job)?,
            png: png.as_deref().map(packed::base64),
            changes,
            change,
        })
    }

    /// As JSON with no `<`, which is the only character that can end a script element.
    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(serde_json::to_string(self)?.replace('<', r"\u003c").as_bytes())
    }
}

fn source_png(job: Job<'_>) -> Result<Option<Vec<u8>>, Error> {
    let (Some(picture), mut png) = (job.source_picture()?, Vec::new()) else { return Ok(None) };
    picture.write(Encoding::default(), &mut png)?;
    Ok(Some(png))
}

fn is_grid(job: Job<'_>) -> bool {
    let Some(text) = job.source().as_text() else { return false };
    let mut tokens = job.language().tokens(text).into_iter().flatten();
    matches!(job.form(), Form::Map(_)) || tokens.any(|token| token.kind == TokenKind::Data)
}

fn listing(job: Job<'_>) -> Result<Option<Cow<'_, [u8]>>, Error> {
    Ok(match job.source().as_text() {
        Some(text) => Some(text.as_bytes().into()),
        None if matches!(job.form(), Form::Drawing(_)) => None,
        None => {
            let commands: Vec<_> =
                job.program()?.ops().iter().map(|op| op.symbol().as_bytes()[0]).collect();
            check_listing(&commands)?;
            Some(commands.into())
        }
    })
}

fn check_listing(listing: &[u8]) -> Result<(), Error> {
    if listing.len() <= MOST_SOURCE_BYTES {
        return Ok(());
    }
    Err(too_large(format!("the source is larger than {} MiB", MOST_SOURCE_BYTES >> 20)))
}

fn too_large(excess: String) -> Error {
    let diagnostic = Diagnostic::new(
        Code::TOO_LARGE,
        format!("{excess}, the limit for a page"),
        "use something smaller, or look at one part with `boustro inspect --region`",
    );
    diagnostic.into()
}

impl PageLook {
    fn of(look: &Look, number: Option<u8>) -> Self {
        Self {
            kind: look.kind(),
            glyph: look.unicode().into(),
            figure: look.figure(),
            shape: look.shape,
            fill: look.fill().map(|colour| colour.0),
            line: look.crossed_sides().map(|side| side.offset()).collect(),
            marked: look.is_marked,
            // The cells off the path share one look, whatever they hold.
            number: number.filter(|_| look.crossed_sides().next().is_some()),
        }
    }
}
