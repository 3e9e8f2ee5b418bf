//! What the user is told about how an image was read.

use super::reading::{Colours, Reading};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::dialect::Dialect;
use crate::ir::Size;
use crate::picture::Fidelity;
use crate::trial::quoted;
use crate::wording::{listed, pluralised};

/// The error for a reading that does not convince. `tried` are the dialects that were tried.
pub(super) fn no_program(
    reading: &Reading,
    changes: Option<String>,
    tried: &[Dialect],
    fidelity: Fidelity,
) -> Diagnostic {
    let name = reading.cells.dialect.name();
    let after = changes.map(|changes| format!(" after undoing {changes}")).unwrap_or_default();
    let reason = match &reading.program {
        Err(_) => format!("read as {name}{after}, the brackets along its path do not match"),
        Ok(_) if fidelity == Fidelity::Lossy => "its colours are not exact".into(),
        Ok(_) if !reading.prints() => "its path prints nothing, or only zeros".into(),
        Ok(_) if reading.score.is_likely() && !reading.may_print_text() => {
            "its path prints no text, and may be an accident or a piece of a program".into()
        }
        Ok(_) => "its path is more like an accident than like BF".into(),
    };
    let attempts = match tried {
        [Dialect::Braincopter] => "turned, mirrored and without a border",
        [_] => "turned, mirrored, without a border, at other sizes and in inexact colours",
        _ => {
            "turned, mirrored and without a border, and as Brainloller at other sizes and in inexact colours"
        }
    };
    let cause = match fidelity {
        _ if !tried.contains(&Dialect::Braincopter) => "",
        Fidelity::Lossless => {
            " Braincopter does not survive resizing, editing or JPEG, so look for the original file."
        }
        Fidelity::Lossy => {
            " It is a JPEG or a lossy WebP, which Braincopter does not survive, so look for the original PNG."
        }
    };
    let from = match tried {
        [_] => "Only the dialect that was named was tried.",
        _ => {
            "If you know that it holds one, vouch for it with `--from braincopter` or `--from brainloller`."
        }
    };
    let verdict = match reading.score.is_strong() && fidelity == Fidelity::Lossless {
        true => "seems to hold a program, but a damaged one",
        false => "does not seem to hold a program",
    };
    let found = Diagnostic::new(
        Code::NO_PROGRAM,
        format!("this image {verdict}: {reason}"),
        format!("it was also tried {attempts}.{cause} {from}"),
    );
    match reading.program.as_ref().err().and_then(|it| it.unmatched().next()) {
        Some((bracket, span)) => {
            found.with_label(span, format!("this `{}` has no partner", bracket.symbol()))
        }
        None => found,
    }
}

/// The diagnostic has no label, since the map around a label would show a part of the note.
pub(super) fn damaged_note(reading: &Reading, is_vouched_for: bool) -> Diagnostic {
    let message = "the note in this image is damaged: its commands do not match their check";
    if is_vouched_for {
        let help = "what it prints may be wrong, so look for the original file";
        return Diagnostic::new(Code::DAMAGED_NOTE, message, help).with_severity(Severity::Warning);
    }
    let mut help =
        "one changed pixel, a crop or a resize is enough, so look for the original file".to_owned();
    if reading.program.is_ok() {
        help += &format!("; `--from {}` runs what is there", reading.cells.dialect.name());
    }
    Diagnostic::new(Code::DAMAGED_NOTE, message, help)
}

pub(super) fn other_dialect(chosen: Dialect, other: Dialect) -> Diagnostic {
    let (chosen, other) = (chosen.name(), other.name());
    let message = format!("this image is read as {chosen}, but {other} is nearly as likely");
    let help = format!("confirm that with `--from {chosen}`, or pass `--from {other}`");
    Diagnostic::new(Code::ASSUMED_LANGUAGE, message, help).with_severity(Severity::Warning)
}

/// The error for two readings that are about as likely. Each comes with what it undoes.
pub(super) fn ambiguous(readings: [(&Reading, Option<String>); 2]) -> Diagnostic {
    let [first, second] = readings.each_ref().map(|(reading, changes)| {
        let way = changes.as_ref().map_or("as it is".into(), |it| format!("after undoing {it}"));
        let commands = pluralised(reading.commands().len() as u64, "command");
        format!("{way}, it has {commands} and prints {}", quoted(reading.opening(), 24))
    });
    let message = format!("this image could hold either of two programs: {first}; {second}");
    let help = format!(
        "undo what was done to it in an image editor, or look for the original file; `--from {}` takes a sound program as it is stored",
        readings[0].0.cells.dialect.name()
    );
    Diagnostic::new(Code::AMBIGUOUS, message, help)
}

pub(super) fn recovered(reading: &Reading, changes: &str) -> Diagnostic {
    let message = format!("this image holds a program only after undoing {changes}");
    let help = format!(
        "other interpreters cannot run it as it is; `boustro compile` with `--emit {}` writes a clean copy",
        reading.cells.dialect.name()
    );
    Diagnostic::new(Code::RECOVERED_IMAGE, message, help).with_severity(Severity::Warning)
}

/// What had to be undone for this reading, if anything. `stored` is the size in pixels.
pub(super) fn changes(reading: &Reading, stored: Size, fidelity: Fidelity) -> Option<String> {
    let colours = match (fidelity, reading.colours) {
        (_, Colours::Exchanged) => Some("an exchange of red and blue"),
        (Fidelity::Lossy, _) => Some("lossy compression"),
        (_, Colours::Varied) => Some("smoothing or noise"),
        (_, Colours::Shifted) => Some("a shift of colours"),
        (_, Colours::Exact) => None,
    };
    let (axes, sides) = (reading.placement.lattice.0, [stored.width(), stored.height()]);
    let is_framed = axes.iter().zip(sides).any(|(axis, side)| {
        axis.start >= 1.0 || axis.pitch() * f64::from(axis.cells) < f64::from(side) - 0.5
    });
    let enlargement =
        |[wide, high]: [f64; 2]| format!("an enlargement to cells of {wide}x{high} pixels");
    let undone = [
        colours.map(String::from),
        is_framed.then(|| "a border".into()),
        reading.placement.cell_size().map(enlargement),
        reading.placement.orientation.name().map(String::from),
    ];
    let undone: Vec<_> = undone.into_iter().flatten().collect();
    (!undone.is_empty()).then(|| listed(&undone))
}
