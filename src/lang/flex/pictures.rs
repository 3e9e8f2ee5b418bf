//! The pictures that cards name.

use std::collections::HashMap;

use super::flexagon::{Panel, Strip};
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Span};
use crate::input::Folder;
use crate::ir::scene::Bitmap;
use crate::ir::{Raster, Size};
use crate::picture::{Picture, lattice, on_paper};
use crate::wording::clipped;

/// The limit for a file, since a template holds all of them at once.
const MOST_PICTURES: usize = 120;

/// What opening each picture finds, at every place that names it. Of a PNG or a JPEG, that reads only the header.
pub(super) fn check(strips: &[Strip], folder: &Folder) -> Findings {
    let (mut findings, mut known) = (Findings::default(), HashMap::new());
    for (panel, span) in strips.iter().flat_map(Strip::panels) {
        let Panel::Picture(name) = panel else { continue };
        if known.len() == MOST_PICTURES && !known.contains_key(name) {
            let message = format!("a file names at most {MOST_PICTURES} pictures");
            let found =
                Diagnostic::new(Code::TOO_LARGE, message, "move some cards to another file");
            findings.add(found.with_label(*span, "the limit is passed here"));
            break;
        }
        let look = || {
            folder
                .open(name)
                .and_then(Picture::open)
                .map_or_else(|it| Some(first(&it)), |it| it.warning())
        };
        let found = known.entry(name).or_insert_with(look).clone();
        findings.extend(found.map(|it| at_name(it, name, *span)));
    }
    findings
}

/// The middle of a picture, cut and scaled to cover an area of this width and height, with at most
/// `pixels` across.
pub(super) fn covering(
    (name, span): (&str, Span),
    folder: &Folder,
    area: [f32; 2],
    pixels: u32,
) -> Result<Bitmap, Error> {
    let read = || {
        let picture = Picture::open(folder.open(name)?)?;
        Ok((picture.size(), picture.classify(|it| on_paper(it, u8::MAX))?))
    };
    let (size, colours) = read().map_err(|error| at_name(first(&error), name, span))?;
    let (sides, colours) =
        ([size.width(), size.height()].map(f64::from), Raster::new(size, colours));
    let area = area.map(f64::from);
    // In the picture's pixels: a unit of the area, and a pixel of the result.
    let unit = (sides[0] / area[0]).min(sides[1] / area[1]);
    let step = (unit * area[0] / f64::from(pixels)).max(1.0);
    let counts = area.map(|it| (it * unit / step - 1e-6).ceil().max(1.0));
    let part = |axis: usize, index: u32| {
        let start = (sides[axis] - counts[axis] * step) / 2.0 + f64::from(index) * step;
        let first = start.round() as u32;
        first..((start + step).round() as u32).max(first + 1)
    };
    let size = Size::new(counts[0] as u32, counts[1] as u32)?;
    let pixels = size.positions().map(|at| lattice::mean(&colours, [part(0, at.x), part(1, at.y)]));
    let zoom = step / unit;
    let corner = [0, 1].map(|axis| ((area[axis] - counts[axis] * zoom) / 2.0) as f32);
    Ok(Bitmap { corner, size, zoom: zoom as f32, is_smooth: true, pixels: pixels.collect() })
}

fn first(error: &Error) -> Diagnostic {
    error.report().diagnostics()[0].clone()
}

/// A finding about a picture's file, as one about the place that names it.
fn at_name(found: Diagnostic, name: &str, span: Span) -> Diagnostic {
    Diagnostic::new(found.code, format!("`{}`: {}", clipped(name), found.message), found.help)
        .with_severity(found.severity)
        .with_label(span, "this picture")
}
