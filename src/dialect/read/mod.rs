//! Finding the program in a picture.
//!
//! A picture does not say which dialect it is in, or what was done to it. One pass classifies it as
//! both dialects. Its [reading] as it is stored, and each after undoing an [alteration], is then a
//! candidate with its [evidence](mod@evidence).

mod alteration;
mod area;
mod evidence;
mod findings;
mod palette;
mod placement;
mod reading;
mod scraps;

pub(crate) use placement::Placement;
pub(crate) use reading::Reading;

use std::iter;
use std::sync::Arc;

use super::path::Cells;
use super::{CellPair, Dialect, Score, enlargement, rank};
use crate::diagnostic::{Diagnostic, Error};
use crate::evidence::{Candidate, Verdict, choose};
use crate::ir::{Grid, Heading};
use crate::layout::Walk;
use crate::picture::lattice::{self, Lattice};
use crate::picture::{Fidelity, Found};
use crate::seal::{MARK, Seal};
use placement::Orientation;

/// The evidence of a program that might be an accident, which gives way to any other reading.
const SLIGHT: f64 = 12.0;

/// How many rows are looked at first for a note. Most other pictures are ruled out by them.
const FIRST_ROWS: u32 = 4;

/// The reading that was most likely meant, and any diagnostic about it. Whoever names the dialect
/// vouches that there is a program, however slight or damaged.
pub(crate) fn read(
    found: &Found<'_>,
    named: Option<Dialect>,
) -> Result<(Candidate<Reading>, Option<Diagnostic>), Error> {
    let (pixels, fidelity) = (found.classify(CellPair::classifier())?, found.fidelity);
    let (size, side) = (pixels.size(), enlargement(&pixels));
    let pairs = Arc::new(pixels.shrunk(side));
    let mut ranked = rank(&*pairs).to_vec();
    ranked.retain(|&(dialect, _)| named.is_none_or(|named| named == dialect));
    let (dialect, score) = ranked[0];
    let lattice = Lattice::pixels(&lattice::whole(pairs.size())).scaled(side);
    let placement = Placement { lattice, orientation: Orientation::default() };
    let stored = Reading::trace(Cells { pairs, dialect }, placement, score);

    let is_sound = fidelity == Fidelity::Lossless && stored.program.is_ok();
    let is_convincing = is_sound && stored.is_convincing();
    let is_trusted = is_convincing || is_sound && named.is_some() && stored.prints();
    let dialects = Vec::from_iter(ranked.iter().map(|&(dialect, _)| dialect));
    let others = alteration::readings(found, &stored, is_trusted, &dialects)?;
    let candidates = evidence::weigh(stored.clone(), is_trusted, others);
    let changes = |reading: &Reading| findings::changes(reading, size, fidelity);
    let (best, evidence) = match choose(candidates, Reading::agrees_with) {
        Verdict::Known(best) => (best.reading, best.evidence),
        Verdict::Close(best, _) if named.is_some() && is_trusted => (stored.clone(), best.evidence),
        Verdict::Close(best, rival) => {
            let doubt = findings::ambiguous([&best.reading, &rival].map(|it| (it, changes(it))));
            return Ok((best, Some(doubt)));
        }
        Verdict::Unknown(_) => (stored.clone(), f64::NEG_INFINITY),
    };
    let is_stored = Arc::ptr_eq(&best.cells.pairs, &stored.cells.pairs);
    let is_vouched_for = named.is_some() && best.program.is_ok();
    let changes = changes(&best).filter(|_| !is_stored);
    let finding = match best.seal {
        Seal::Broken => Some(findings::damaged_note(&best, is_vouched_for)),
        _ if !is_stored && best.program.is_ok() => {
            changes.map(|it| findings::recovered(&best, &it))
        }
        Seal::Whole(_) => None,
        Seal::Absent if is_stored && is_convincing => {
            let rival = ranked.get(1).filter(|(_, other)| other.rivals(score));
            rival.map(|&(other, _)| findings::other_dialect(dialect, other))
        }
        Seal::Absent if is_vouched_for => None,
        Seal::Absent => Some(findings::no_program(&best, changes, &dialects, fidelity)),
    };
    let is_slight = is_stored && best.seal == Seal::Absent && best.is_slight();
    Ok((
        Candidate {
            reading: best,
            evidence: if is_slight { evidence.min(SLIGHT) } else { evidence },
        },
        finding,
    ))
}

/// A whole note has no rival, so if its path keeps to the top of a picture, no more is decoded. The
/// reading's cells are only those top rows.
pub(crate) fn note_in_top_rows(found: &Found<'_>) -> Result<Option<Reading>, Error> {
    let lattice = Lattice::pixels(&lattice::whole(found.size));
    let placement = Placement { lattice, orientation: Orientation::default() };
    let counts = iter::successors(Some(FIRST_ROWS), |rows| Some(4 * rows));
    for rows in counts.take_while(|&rows| rows <= found.size.height() / 2) {
        let pairs = Arc::new(found.classify_top(rows, CellPair::classifier())?);
        let cells = Cells { pairs, dialect: Dialect::Braincopter };
        let commands = Walk::new(&cells).filter_map(|step| step.instruction.command());
        if iter::zip(commands, MARK).any(|(found, wanted)| found != wanted) {
            break;
        }
        let (mut idle, mut leaving) = (0, Heading::South);
        for step in Walk::new(&cells) {
            idle = if step.instruction.command().is_some() { 0 } else { idle + 1 };
            leaving = step.leaving;
        }
        if leaving != Heading::South {
            let score = Score::of(&*cells.pairs, cells.dialect);
            let reading = Reading::trace(cells, placement, score);
            return Ok(matches!(reading.seal, Seal::Whole(_)).then_some(reading));
        }
        // A serpentine goes on like this to the bottom.
        if idle > found.size.width() {
            break;
        }
    }
    Ok(None)
}
