//! The `json` backend: any grid and its source positions. `docs/formats.md` gives the format.

use std::io::{self, Write};

use boustro::{Emitted, Error, Heading, Job, Location, Look, Position, Shape, printable_json};
use serde::Serialize;
use serde_json::Value;

use super::looks::Looks;
use crate::back::Described;

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Row {
    /// Indices into the looks.
    cells: Vec<usize>,
    origins: Vec<Origins>,
}

/// Cells side by side that came from evenly spaced columns of one line.
#[derive(Serialize)]
struct Origins {
    x: u32,
    count: u32,
    #[serde(flatten)]
    first: Location,
    step: i64,
}

#[derive(Serialize)]
struct JsonLook<'a> {
    kind: &'a str,
    ascii: &'a str,
    unicode: &'a str,
    shape: Shape,
    fill: Option<String>,
    path: Vec<Heading>,
    marked: bool,
}

pub(super) static BACKEND: Described = Described {
    extensions: &["json"],
    ..Described::new("json", "The grid and its source positions", emit)
};

/// Writes a row at a time, since the whole grid may be large.
fn emit(job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
    let (drawing, source) = (job.drawing()?, job.source());
    let (width, height) = (drawing.size().width(), drawing.size().height());
    let (file, language) =
        (Value::from(&*source.name).to_string(), Value::from(job.language().name));
    let file = printable_json(&file);
    write!(out, r#"{{"version":{VERSION},"file":{file},"language":{language},"#)?;
    write!(out, r#""width":{width},"height":{height},"rows":"#)?;

    let mut looks = Looks::default();
    let row = |y| {
        let mut row = Row { cells: Vec::new(), origins: Vec::new() };
        for at in (0..width).map(|x| Position { x, y }) {
            row.cells.push(looks.index(drawing.cell(at)));
            if let Some(origin) = drawing.origin(at) {
                row.place(at.x, source.locate(origin).start);
            }
        }
        row
    };
    write_list((0..height).map(row), out)?;
    write!(out, r#","looks":"#)?;
    write_list(looks.all.iter().map(JsonLook::of), out)?;
    writeln!(out, "}}")?;
    Ok(Emitted::default())
}

/// An item a line.
fn write_list(items: impl Iterator<Item = impl Serialize>, out: &mut dyn Write) -> io::Result<()> {
    for (index, item) in items.enumerate() {
        out.write_all(if index == 0 { b"[\n" } else { b",\n" })?;
        out.write_all(&serde_json::to_vec(&item)?)?;
    }
    out.write_all(b"\n]")
}

impl Row {
    fn place(&mut self, x: u32, location: Location) {
        if let Some(run) = self.origins.last_mut()
            && (run.x + run.count, run.first.line) == (x, location.line)
        {
            let distance = i64::from(location.column) - i64::from(run.first.column);
            if run.count == 1 || distance == run.step * i64::from(run.count) {
                run.step = distance / i64::from(run.count);
                run.count += 1;
                return;
            }
        }
        self.origins.push(Origins { x, count: 1, first: location, step: 1 });
    }
}

impl<'a> JsonLook<'a> {
    fn of(look: &'a Look) -> Self {
        Self {
            kind: look.kind(),
            ascii: look.ascii(),
            unicode: look.unicode(),
            shape: look.shape,
            fill: look.fill().map(|colour| colour.to_string()),
            path: look.crossed_sides().collect(),
            marked: look.is_marked,
        }
    }
}
