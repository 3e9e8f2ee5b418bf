//! What speaks for each reading of a picture, in bits.
//!
//! A path's [score](crate::dialect::Score) tells a program from an accident. But a piece of a program
//! scores well too, as does one that is read backwards or with doubled commands. So readings that
//! have passed that test are compared by other signs.

use std::ops::Range;

use super::reading::{Colours, Reading};
use crate::dialect::Dialect;
use crate::evidence::{CERTAIN, Candidate};
use crate::ir::{Command, Grid};
use crate::seal::Seal;

/// A note that fails its check is still no other program.
const DAMAGED_NOTE: f64 = 1024.0;
const LIKE_A_PROGRAM: f64 = 48.0;
/// A path that has all of the program outweighs a piece, even a sound piece of a damaged program.
const WHOLE: f64 = 64.0;
const SOUND: f64 = 12.0;
const IN_OUR_LAYOUT: f64 = 8.0;
/// The most that printing junk counts against a reading.
const JUNK: f64 = 6.0;
/// The most that a lattice counts against a program that prints text at its own size. Runs of equal commands
/// make the lines of many a sound program repeat.
const AGAINST_TEXT: f64 = 3.0;
/// Printing before anything else prints a zero, but is what a program does when read backwards.
const BACKWARDS: f64 = 8.0;
const ALTERED: f64 = 8.0;
/// For each of a turn and an exchange of colours.
const REARRANGED: f64 = 3.0;

/// Whether an altered reading is a candidate at all. Where its shape could be chance, only text shows
/// that it was meant. `trusted` is the picture as it is stored, if that is a convincing program.
pub(super) fn is_credible(reading: &Reading, trusted: Option<&Reading>) -> bool {
    if reading.seal != Seal::Absent {
        return true;
    }
    let lattice = reading.placement.lattice;
    let has_pitch = |range: Range<f64>| lattice.0.iter().any(|it| range.contains(&it.pitch()));
    // Noise spares no exact colour, so beside a sound path these are a carrier's or an older program's.
    let is_overwritten =
        trusted.is_some() && reading.colours == Colours::Varied && lattice.is_pixels();
    // A path that crosses a damaged note the wrong way looks much like BF, and one row like a serpentine.
    let is_shapely = reading.score.is_whole_serpentine()
        && reading.cells.size().height() > 1
        && !has_pitch(2.001..3.0);
    let is_rescaled = |stored: &Reading| {
        lattice.0.iter().any(|it| (it.pitch() / stored.pitch() - 1.0).abs() > 0.002)
    };
    // Each doubt, with the bits of text that answer it.
    let doubts = [
        // Small cells are too few pixels to show that a lattice is wrong.
        (reading.colours != Colours::Exact && has_pitch(2.05..2.95), 12.0),
        // Runs of equal commands fit a pitch of less than two by chance, and one row fits many.
        (has_pitch(1.01..1.999), if reading.spans_rows() { 0.0 } else { 12.0 }),
        // The lattice of an enlargement may have been missed.
        (reading.has_twin_columns(), 6.0),
        // Lines of a sound program repeat by chance.
        (trusted.is_some_and(is_rescaled), 6.0),
        // A serpentine may be one backwards too.
        (trusted.is_some_and(|it| it.score.is_whole_serpentine()) && reading.is_turned(), 0.0),
        // Exchanged, any row of `<` reads input, and so may print it.
        (reading.colours == Colours::Exchanged && !reading.spans_rows(), 0.0),
    ];
    !is_overwritten
        && reading.prints()
        && (is_shapely || reading.may_print_text())
        && doubts.iter().all(|&(applies, bits)| !applies || reading.text() > bits)
}

/// All the candidates. `others` come with the evidence for their lattices.
pub(super) fn weigh(
    stored: Reading,
    is_trusted: bool,
    others: Vec<Candidate<Reading>>,
) -> Vec<Candidate<Reading>> {
    // The signs take a run, so they are not looked for where they decide nothing.
    let is_contested = usize::from(is_trusted) + others.len() > 1;
    let own = |reading: &Reading, bonus: f64| match reading.seal {
        Seal::Whole(_) => CERTAIN,
        Seal::Broken => DAMAGED_NOTE + bonus + (reading.commands().len() as f64).log2(),
        Seal::Absent => LIKE_A_PROGRAM + bonus + if is_contested { signs(reading) } else { 0.0 },
    };
    let evidence = match stored.seal {
        Seal::Absent if !is_trusted => 0.0,
        Seal::Broken => own(&stored, WHOLE),
        _ => own(&stored, 0.0),
    };
    let unscaled =
        others.iter().map(|it| &it.reading).filter(|it| it.placement.lattice.is_pixels());
    let has_text =
        is_contested && unscaled.chain(is_trusted.then_some(&stored)).any(|it| text(it) > 2.0);
    let most = if has_text { AGAINST_TEXT } else { f64::MAX };
    let altered = others.into_iter().map(|Candidate { reading, evidence }| {
        let rearrangements =
            f64::from(reading.is_turned()) + f64::from(reading.colours == Colours::Exchanged);
        Candidate {
            evidence: own(&reading, evidence.min(most) - ALTERED - REARRANGED * rearrangements),
            reading,
        }
    });
    [Candidate { reading: stored, evidence }].into_iter().chain(altered).collect()
}

/// Garbled programs often print letters too, so text counts for a third.
fn text(reading: &Reading) -> f64 {
    (reading.text() / 3.0).max(-JUNK)
}

fn signs(reading: &Reading) -> f64 {
    let text = text(reading);
    // Any pixel may be a command in Braincopter. What a turn leaves of a program there is one row.
    let is_whole = reading.is_complete()
        || reading.cells.dialect == Dialect::Braincopter
            && (reading.score.is_uncut || reading.spans_rows() || text > 5.0);
    // Of two pieces, the longer has more of the program.
    let extent = if is_whole {
        WHOLE
    } else {
        (reading.commands().len() as f64).log2().clamp(0.0, 16.0) / 4.0
    };
    extent
        + text
        + SOUND * f64::from(reading.program.is_ok())
        + IN_OUR_LAYOUT * f64::from(reading.score.is_serpentine)
        - BACKWARDS * f64::from(reading.commands().first() == Some(&Command::Output))
}
