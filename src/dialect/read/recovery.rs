//! Finding a program in an image that has been turned, framed, enlarged or recoloured.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use super::placement::{Orientation, Placement};
use super::reading::{Cells, Reading};
use super::{Reopen, palette};
use crate::diagnostic::Error;
use crate::dialect::{CellPair, Dialect, Score, enlargement};
use crate::ir::{Command, Grid, Instruction, Position, Raster};
use crate::picture::Fidelity;
use crate::picture::lattice::{self, Axis, Lattice, Rectangle};
use crate::seal::Seal;

/// What is known of an image beside its cells.
pub(super) struct Image<'a> {
    pub(super) reopen: Reopen<'a>,
    pub(super) thumbnail: Raster<[u8; 3]>,
    pub(super) fidelity: Fidelity,
}

/// How the colours along a recovered path compare with the dialect's own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Colours {
    Exact,
    /// Each colour was replaced by one other.
    Shifted,
    /// Cells of one kind differ, as after smoothing or lossy compression.
    Varied,
}

/// The strongest reading among the altered forms of an image, which may be `stored` again. If
/// `stored` is trusted, inexact colours count only where they add to its program.
pub(super) fn recover(
    stored: &Reading,
    is_trusted: bool,
    dialects: &[Dialect],
    image: Image<'_>,
) -> Result<Option<(Reading, Colours)>, Error> {
    let is_exact = image.fidelity == Fidelity::Lossless;
    // No longer path of the same cells can contain a path that has the shape of our layout.
    let is_whole = is_trusted
        && stored.score.is_serpentine
        && !stored.is_plain_line()
        && stored.cells.cell(Position::TOP_LEFT) != Instruction::Nop;
    let exact = if is_exact && !is_whole { turned_or_framed(stored, dialects) } else { None };
    // A change may spare some of Brainloller's colours or rows, and so leave a part of the program.
    // Any ten colours that replace them have a path in Braincopter too.
    let part = exact.as_ref().filter(|it| is_trusted || it.cells.dialect == Dialect::Brainloller);
    let so_far = part.or(Some(stored).filter(|_| is_trusted));
    let may_be_more = match so_far {
        Some(part) => part.cells.dialect == Dialect::Brainloller && !part.is_complete(),
        None => dialects.contains(&Dialect::Brainloller),
    };
    let is_more = |(whole, colours): &(Reading, Colours)| {
        // An older program shows as varied colours under the NOPs of a new one.
        let is_overwritten = *colours == Colours::Varied && whole.placement.cell_size().is_none();
        let is_whole_note = matches!(whole.seal, Seal::Whole(_));
        is_whole_note || so_far.is_none_or(|part| !is_overwritten && part.is_part_of(whole))
    };
    let inexact = if may_be_more { approximate(image)?.filter(is_more) } else { None };
    Ok(inexact.or(exact.map(|reading| (reading, Colours::Exact))))
}

fn turned_or_framed(stored: &Reading, dialects: &[Dialect]) -> Option<Reading> {
    let (pairs, lattice) = (&*stored.cells.pairs, stored.placement.lattice);
    let unframed = inner_areas(pairs).into_iter().flat_map(|area| {
        let (pairs, lattice) = cut_out(pairs, &area, lattice.0[0].pitch);
        best(strong_readings(&pairs, lattice, dialects))
    });
    best(unframed.chain(strong_readings(pairs, lattice, dialects)))
}

/// The areas that may lie inside a border that is all one cell.
fn inner_areas(pairs: &Raster<CellPair>) -> Vec<Rectangle> {
    let (border, whole) = (pairs.cells()[0], lattice::whole(pairs.size()));
    let is_border = |at| pairs.cell(at) == border;
    let area = lattice::inside_border(pairs.size(), |mut line| (&mut line).all(is_border));
    let Some(area) = area else { return Vec::new() };
    let mut areas = vec![area.clone()];
    // One side of a serpentine may be all clockwise turns, and so look like more of this border.
    if Dialect::ALL.iter().any(|&it| border.cell(it) == Instruction::Clockwise) {
        let side = enlargement(&cells_in(pairs, &area));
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

fn cells_in(pairs: &Raster<CellPair>, area: &Rectangle) -> Raster<CellPair> {
    Lattice::tiling(area, 1).sample(|[x, y]| pairs.cell(Position { x: x.start, y: y.start }))
}

/// The cells of `area`, and where they lie. `scale` is the pitch of `pairs`.
fn cut_out(pairs: &Raster<CellPair>, area: &Rectangle, scale: f64) -> (Raster<CellPair>, Lattice) {
    let inside = cells_in(pairs, area);
    let side = enlargement(&inside);
    let axes = Lattice::tiling(area, side).0;
    let axes = axes.map(|it| Axis { margin: it.margin * scale, pitch: it.pitch * scale, ..it });
    (inside.shrunk(side), Lattice(axes))
}

/// Brainloller in colours that are only near the right ones, and at any pitch. The image is decoded
/// again for this, but only if its thumbnail shows such a grid, or edges that may be a finer one.
fn approximate(
    Image { reopen, thumbnail, .. }: Image<'_>,
) -> Result<Option<(Reading, Colours)>, Error> {
    let areas = palette::areas(&thumbnail);
    let is_promising = areas.iter().any(|area| palette::has_sharp_edges(&thumbnail, area))
        || search(&thumbnail, &areas).is_some();
    if !is_promising {
        return Ok(None);
    }
    let picture = reopen()?;
    let picture = Raster::new(picture.size(), picture.classify(|[colour @ .., _]| colour)?);
    Ok(search(&picture, &palette::areas(&picture)))
}

/// The best reading in the first of these areas that has one.
fn search(picture: &Raster<[u8; 3]>, areas: &[Rectangle]) -> Option<(Reading, Colours)> {
    let read = |lattice: Lattice| {
        let colours = lattice.sample(|core| lattice::mean(picture, core));
        let reading =
            best(strong_readings(&palette::cells(&colours), lattice, &[Dialect::Brainloller]))?;
        let verdict = compare_colours(&reading, &colours)?;
        // A path that misses commands has lost a turn, to noise or to a wrong lattice.
        (reading.program.is_ok() && reading.is_complete() && lattice.explains(picture, &colours))
            .then(|| (lattice.misfit(picture, &colours), (reading, verdict)))
    };
    // The stripes of a flag make cells far longer than they are wide.
    let is_squarish = |&Lattice([x, y]): &Lattice| (0.33..3.0).contains(&(x.pitch / y.pitch));
    // A lattice that is a little off reads some lines twice or never, which may be sound BF too.
    let best_in = |area| {
        let found =
            Lattice::candidates(picture, area).into_iter().filter(is_squarish).filter_map(read);
        found
            .min_by_key(|(misfit, (it, _))| {
                (Reverse(it.seal.strength()), *misfit, Reverse(it.cells.size().area()))
            })
            .map(|(_, it)| it)
    };
    // A note that fails its check in one area may pass it in the next.
    let mut broken = None;
    for found in areas.iter().filter_map(best_in) {
        match (found.0.seal, &broken) {
            (Seal::Whole(_), _) | (Seal::Absent, None) => return Some(found),
            _ => broken = broken.or(Some(found)),
        }
    }
    broken
}

/// `None` if a cell on the path is in doubt.
fn compare_colours(reading: &Reading, colours: &Raster<[u8; 3]>) -> Option<Colours> {
    let (colours, pairs) = (reading.placement.orientation.undo(colours), &reading.cells.pairs);
    let (mut seen, mut is_varied) = ([None; 10], false);
    for at in reading.path() {
        let number = pairs.cell(at).number(Dialect::Brainloller);
        if number == CellPair::NEAR_MISS {
            return None;
        }
        if let Some(first) = seen.get_mut(usize::from(number)) {
            is_varied |= *first.get_or_insert(colours.cell(at)) != colours.cell(at);
        }
    }
    let is_exact = seen
        .iter()
        .zip(Instruction::ALL)
        .all(|(&it, cell)| it.is_none() || it == cell.brainloller());
    Some(match (is_varied, is_exact) {
        (true, _) => Colours::Varied,
        (_, true) => Colours::Exact,
        (_, false) => Colours::Shifted,
    })
}

/// The readings, in any of the eight orientations, that look much like a program with an output.
fn strong_readings(
    pairs: &Raster<CellPair>,
    lattice: Lattice,
    dialects: &[Dialect],
) -> impl Iterator<Item = Reading> {
    let tries = dialects.iter().flat_map(|&it| Orientation::all().map(move |way| (it, way)));
    tries.filter_map(move |(dialect, orientation)| {
        let original = orientation.undo(pairs);
        let score = Some(Score::of(&original, dialect)).filter(|score| score.is_strong())?;
        let cells = Cells { pairs: Arc::new(original.to_raster()), dialect };
        // A path that crosses a damaged note the wrong way also looks much like BF, and any one row
        // of it like a whole serpentine.
        let is_whole = score.is_whole_serpentine() && original.size().height() > 1;
        let says_something = |it: &Reading| {
            it.seal != Seal::Absent || it.prints() && (is_whole || it.may_print_text())
        };
        Some(Reading::trace(cells, Placement { lattice, orientation }, score))
            .filter(says_something)
    })
}

/// A note, or else the longest program, even if damaged: a shorter one is most likely a part of it.
fn best(readings: impl Iterator<Item = Reading>) -> Option<Reading> {
    // A path that is read from its other end is as long, but spells the program backwards.
    readings.max_by_key(|it| {
        let is_forwards = (it.program.is_ok(), it.commands().first() != Some(&Command::Output));
        let is_upright = it.placement.orientation == Orientation::default();
        let score = (it.score.is_serpentine, is_upright, it.score.total() as i64);
        (it.seal.strength(), it.commands().len(), is_forwards, score)
    })
}
