//! Finding the program in a picture.
//!
//! A picture does not say which dialect it is in, so one pass classifies it as both and the likelier
//! [reading] is taken. If that does not convince, [recovery] tries to undo what may have been done
//! to the file.

mod findings;
mod palette;
mod placement;
mod reading;
mod recovery;

pub(crate) use placement::Placement;
pub(crate) use reading::Reading;

use std::cmp::Ordering;
use std::sync::Arc;

use super::{CellPair, Dialect, enlargement, rank};
use crate::diagnostic::{Diagnostic, Error};
use crate::picture::lattice::{self, Lattice};
use crate::picture::{Fidelity, Picture};
use crate::seal::Seal;
use placement::Orientation;
use reading::Cells;

/// Opens the same picture once more.
type Reopen<'a> = &'a dyn Fn() -> Result<Picture, Error>;

/// The reading that was most likely meant, and any diagnostic about it. Whoever names the dialect
/// vouches that there is a program, however slight or damaged.
pub(crate) fn read(
    picture: Picture,
    reopen: Reopen<'_>,
    named: Option<Dialect>,
) -> Result<(Reading, Option<Diagnostic>), Error> {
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
    if let Seal::Whole(_) = stored.seal {
        return Ok((stored, None));
    }

    let is_sound = fidelity == Fidelity::Lossless && stored.program.is_ok();
    let is_convincing = is_sound && stored.seal == Seal::Absent && stored.is_convincing();
    let is_trusted = is_convincing || is_sound && named.is_some() && stored.prints();
    let image = recovery::Image { reopen, thumbnail, fidelity };
    let recovered = recovery::recover(&stored, is_trusted, &dialects, image)?;
    let changes = |reading: &Reading, colours| findings::changes(reading, size, colours, fidelity);
    // A slight program that is read from its other end may score better, and is wrong.
    let may_be_meant = is_trusted || is_sound && score.is_uncut && !stored.commands().is_empty();
    let is_better = |other: &Reading| match other.seal.strength().cmp(&stored.seal.strength()) {
        Ordering::Equal => {
            other.seal == Seal::Absent && (!may_be_meant || stored.is_part_of(other))
        }
        order => order.is_gt(),
    };
    let is_vouched_for = |reading: &Reading| named.is_some() && reading.program.is_ok();
    let finding = match recovered {
        Some((other, colours)) if is_better(&other) => {
            let changes = changes(&other, colours);
            let finding = match (other.seal, &other.program) {
                (Seal::Broken, _) => Some(findings::damaged_note(&other, is_vouched_for(&other))),
                (_, Ok(_)) => changes.as_deref().map(|it| findings::recovered(&other, it)),
                (_, Err(_)) => Some(findings::no_program(&other, changes, &dialects, fidelity)),
            };
            return Ok((other, finding));
        }
        _ if stored.seal == Seal::Broken => {
            Some(findings::damaged_note(&stored, is_vouched_for(&stored)))
        }
        // What is stored must run, since it may have been written over the recovered program.
        Some((other, colours))
            if is_trusted && other.program.is_ok() && other.commands() != stored.commands() =>
        {
            changes(&other, colours).as_deref().map(findings::perhaps_altered)
        }
        _ if is_convincing => {
            let rival = ranked.get(1).filter(|(_, other)| other.rivals(score));
            let doubt = rival.map(|&(other, _)| findings::ambiguous(dialect, other));
            let doubled = || findings::perhaps_altered("an enlargement");
            doubt.or_else(|| stored.has_doubled_lines().then(doubled))
        }
        _ if is_vouched_for(&stored) => None,
        _ => Some(findings::no_program(&stored, None, &dialects, fidelity)),
    };
    Ok((stored, finding))
}
