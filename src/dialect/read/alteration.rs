//! The readings of a picture that may have been turned, framed, enlarged or recoloured.

use std::ops::Range;
use std::sync::Arc;

use super::placement::{Orientation, Placement};
use super::reading::{Colours, Reading};
use super::{area, evidence, palette};
use crate::diagnostic::Error;
use crate::dialect::path::Cells;
use crate::dialect::{CellPair, Dialect, Score, enlargement};
use crate::evidence::Candidate;
use crate::ir::{Command, Grid, Instruction, Raster};
use crate::picture::lattice::{self, Lattice, Rectangle};
use crate::picture::{Fidelity, Found, Rgb};
use crate::seal::Seal;

type Readings = Vec<Candidate<Reading>>;

/// Each reading that looks much like a program, with the evidence for its lattice. What could not
/// rival `stored` is not tried.
pub(super) fn readings(
    found: &Found<'_>,
    stored: &Reading,
    is_trusted: bool,
    dialects: &[Dialect],
) -> Result<Readings, Error> {
    if matches!(stored.seal, Seal::Whole(_)) || is_trusted && stored.score.is_signed() {
        return Ok(Vec::new());
    }
    let trusted = is_trusted.then_some(stored);
    // Loops do not match backwards, and a change of colours breaks them.
    let is_laid_out = is_trusted
        && stored.score.is_whole_serpentine()
        && stored.commands().contains(&Command::Open);
    let mut readings = match found.fidelity {
        Fidelity::Lossless => exact(stored, is_laid_out, dialects),
        Fidelity::Lossy => Vec::new(),
    };
    readings.retain(|it| evidence::is_credible(&it.reading, trusted));
    let is_settled = is_laid_out
        || is_trusted && stored.cells.dialect == Dialect::Braincopter && stored.spans_rows()
        || readings.iter().any(|it| matches!(it.reading.seal, Seal::Whole(_)));
    if !is_settled && dialects.contains(&Dialect::Brainloller) {
        readings.extend(inexact(found, trusted)?);
    }
    Ok(readings)
}

/// Either dialect, in its own colours. A picture that `is_laid_out` can only have been enlarged.
fn exact(stored: &Reading, is_laid_out: bool, dialects: &[Dialect]) -> Readings {
    let (pairs, side) = (&*stored.cells.pairs, stored.pitch() as u32);
    let mut areas = if is_laid_out { Vec::new() } else { inner_areas(pairs) };
    areas.push(lattice::whole(pairs.size()));
    let mut readings = Vec::new();
    for area in &areas {
        let pixels =
            (!is_laid_out).then(|| Candidate { reading: Lattice::pixels(area), evidence: 0.0 });
        for Candidate { reading: lattice, evidence } in
            lattice::repeats(pairs, area).into_iter().chain(pixels)
        {
            let is_stored = lattice.size() == pairs.size();
            let part = (!is_stored).then(|| cells_in(pairs, lattice));
            let found =
                oriented(part.as_ref().unwrap_or(pairs), lattice.scaled(side), dialects, is_stored);
            readings.extend(found.into_iter().map(|reading| Candidate { reading, evidence }));
        }
    }
    readings
}

fn cells_in(pairs: &Raster<CellPair>, lattice: Lattice) -> Raster<CellPair> {
    lattice.map(|at| pairs.cell(lattice.pixel(at, 0.5)))
}

/// The areas that may lie inside a border that is all one cell.
fn inner_areas(pairs: &Raster<CellPair>) -> Vec<Rectangle> {
    let (border, whole) = (pairs.cells()[0], lattice::whole(pairs.size()));
    let area = lattice::inside_border(pairs.size(), |at| pairs.cell(at) == border);
    let Some(area) = area else { return Vec::new() };
    let mut areas = vec![area.clone()];
    // One side of a serpentine may be all clockwise turns, and so look like more of this border.
    if Dialect::ALL.iter().any(|&it| border.cell(it) == Instruction::Clockwise) {
        let side = enlargement(&cells_in(pairs, Lattice::pixels(&area)));
        for (axis, (before, after)) in
            [0, 1].into_iter().flat_map(|it| [(it, (side, 0)), (it, (0, side))])
        {
            let (mut wider, Range { start, end }) = (area.clone(), area[axis].clone());
            wider[axis] = start.saturating_sub(before)..(end + after).min(whole[axis].end);
            areas.push(wider);
        }
    }
    areas.retain(|area| *area != whole);
    areas
}

/// Brainloller in colours that are only near the right ones, and at any pitch. A large picture is
/// decoded again for this, but only if its thumbnail shows such a grid, or edges that may be a finer one.
fn inexact(found: &Found<'_>, trusted: Option<&Reading>) -> Result<Readings, Error> {
    let thumbnail = found.thumbnail()?;
    let areas = area::areas(thumbnail);
    if thumbnail.size() == found.size {
        return Ok(search(thumbnail, &areas, trusted));
    }
    if !areas.iter().any(|it| area::has_sharp_edges(thumbnail, it))
        && search(thumbnail, &areas, None).is_empty()
    {
        return Ok(Vec::new());
    }
    let picture = found.colours()?;
    Ok(search(&picture, &area::areas(&picture), trusted))
}

/// The readings of the first area that has any. A later one is smaller, and may cut the program.
fn search(picture: &Raster<Rgb>, areas: &[Rectangle], trusted: Option<&Reading>) -> Readings {
    let mut readings = Vec::new();
    for area in areas {
        for Candidate { reading: lattice, evidence } in lattice::equal(picture, area, None) {
            let found = read_colours(picture, lattice).into_iter();
            let credible = found.filter(|it| evidence::is_credible(it, trusted));
            readings.extend(credible.map(|reading| Candidate { reading, evidence }));
        }
        // A note that fails its check in one area may pass it in the next.
        if readings.iter().any(|it| it.reading.seal != Seal::Broken) {
            break;
        }
    }
    readings
}

/// The readings that have every cell of their path clear.
fn read_colours(picture: &Raster<Rgb>, lattice: Lattice) -> Vec<Reading> {
    let mut readings = Vec::new();
    if palette::goes_on_beside(picture, lattice) {
        return readings;
    }
    let (colours, cells) = palette::sample(picture, lattice);
    for (is_exchanged, cells) in [(true, cells.map_ref(palette::exchanged)), (false, cells)] {
        for mut reading in oriented(&cells, lattice, &[Dialect::Brainloller], false) {
            let path = Vec::from_iter(reading.path().map(|at| reading.placement.stored(at)));
            let is_mixed = |&&at: &&_| palette::is_mixed(picture, lattice, colours.cell(at), at);
            // A path that misses commands has lost a turn, to noise or to a wrong lattice.
            let is_clear = reading.program.is_ok()
                && reading.is_complete()
                && !path.iter().any(|&at| cells.cell(at).is_near_miss())
                && path.iter().filter(is_mixed).count() <= path.len() / 50
                // A small cell has too little middle to show that it is really two.
                && (!(2.0..4.0).contains(&reading.pitch()) || reading.text() > 0.0);
            let found = path
                .iter()
                .map(|&at| (cells.cell(at).cell(Dialect::Brainloller), colours.cell(at)));
            reading.colours = if is_exchanged { Colours::Exchanged } else { Colours::of(found) };
            readings.extend(is_clear.then_some(reading));
        }
    }
    readings
}

/// The readings, in any of the eight orientations, whose paths look much like a program's.
fn oriented(
    pairs: &Raster<CellPair>,
    lattice: Lattice,
    dialects: &[Dialect],
    is_stored: bool,
) -> Vec<Reading> {
    let orientations = || Orientation::all().skip(is_stored.into());
    let tries = dialects.iter().flat_map(|&it| orientations().map(move |way| (it, way)));
    let read = |(dialect, orientation): (Dialect, Orientation)| {
        let original = orientation.undo(pairs);
        let score = Some(Score::of(&original, dialect)).filter(|score| score.is_strong())?;
        let cells = Cells { pairs: Arc::new(original.to_raster()), dialect };
        Some(Reading::trace(cells, Placement { lattice, orientation }, score))
    };
    tries.filter_map(read).collect()
}
