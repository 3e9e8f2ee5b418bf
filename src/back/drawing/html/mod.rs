//! The `html` backend: one page on which to explore a grid beside its source.
//!
//! The page is fixed, and all that differs between two pages is one block of JSON. The playground
//! shows that block with the same `viewer`.

mod data;
mod hiding;
mod packed;
mod walk;

use std::io::{self, Write};

use boustro::{Emitted, Error, Job};

use super::markup::title;
use crate::back::Described;
use crate::back::stamp::{self, Stamped};
use data::Data;

const TEMPLATE: &str = include_str!("page.html");
const VIEWER: &str = include_str!("viewer/viewer.html");
const STYLE: &str = concat!(include_str!("viewer/viewer.css"), include_str!("page.css"));

/// Each script comes after the scripts that it needs as it loads.
const SCRIPTS: &[&str] = &[
    include_str!("viewer/data.js"),
    include_str!("viewer/dom.js"),
    include_str!("viewer/unpack.js"),
    include_str!("viewer/grid.js"),
    include_str!("viewer/walk.js"),
    include_str!("viewer/changes.js"),
    include_str!("viewer/camera.js"),
    include_str!("viewer/overview.js"),
    include_str!("viewer/picture.js"),
    include_str!("viewer/model.js"),
    include_str!("viewer/detail.js"),
    include_str!("viewer/stage.js"),
    include_str!("viewer/gestures.js"),
    include_str!("viewer/captions.js"),
    include_str!("viewer/slider.js"),
    include_str!("viewer/viewer.js"),
    include_str!("ruler.js"),
    include_str!("listing.js"),
    include_str!("page.js"),
];

pub(super) static BACKEND: Described = Described {
    extensions: &["html", "htm"],
    wrote: stamp::is_on,
    ..Described::new("html", "One self-contained page to explore", emit)
};

fn emit(job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
    let data = Data::gather(job)?;
    let (name, out) = (title(job.source()), &mut Stamped::new(out));
    // A placeholder is a name between two `§`. Only the template is searched for placeholders.
    for (index, piece) in TEMPLATE.split('§').enumerate() {
        match piece {
            _ if index.is_multiple_of(2) => out.write_all(piece.as_bytes())?,
            "name" => out.write_all(name.as_bytes())?,
            "style" => out.write_all(STYLE.as_bytes())?,
            "viewer" => out.write_all(VIEWER.as_bytes())?,
            "data" => data.write(out)?,
            "script" => write_script(out)?,
            other => unreachable!("the template has no placeholder named {other}"),
        }
    }
    out.stamp(b"<!-- ", b" -->\n")?;
    Ok(data.change.map(Emitted::from).unwrap_or_default())
}

/// Joins the modules into one, since a page that stands alone has nowhere to import from.
fn write_script(out: &mut dyn Write) -> io::Result<()> {
    let mut lines = SCRIPTS.iter().flat_map(|script| script.lines());
    lines.try_for_each(
        |line| if line.starts_with("import ") { Ok(()) } else { writeln!(out, "{line}") },
    )
}
