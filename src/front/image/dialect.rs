//! Which dialect an image is in, and whether it holds a program at all. Every picture has a path
//! in both, so these are judgements.

use std::cell::OnceCell;

use super::scan::{Dialect, Reading, Scan};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::ir::{Balanced, Command, Grid, Matched, Position, Unbalanced};
use crate::layout::{self, serpentine};
use crate::picture::Fidelity;
use crate::wording::pluralised;

/// One reading of an image, and the commands along its path.
pub(super) struct Traced {
    pub(super) reading: Reading,
    pub(super) program: Result<Balanced, Unbalanced>,
    /// Cached, because computing it compares every cell.
    is_serpentine: OnceCell<bool>,
}

/// How strongly a reading shows that it is the one that was meant, from weakest to strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// None of the dialect's colours is on the path.
    Absent,
    Unbalanced,
    /// Its brackets balance, but its colours are most likely there by chance.
    Accidental,
    Balanced,
    /// It has exactly the shape of the serpentine or the compact layout.
    OurLayout,
}

/// Picks the dialect with the stronger evidence, or else the longer program. Also returns a warning
/// if both are plausible and only length decides.
pub(super) fn choose(scan: &Scan) -> (Traced, Option<Diagnostic>) {
    let [loller, copter] =
        [Dialect::Brainloller, Dialect::Braincopter].map(|it| Traced::new(scan, it));
    // Most images are settled here, without comparing every cell of the other reading.
    let loller_evidence = loller.evidence(scan);
    if loller_evidence == Evidence::Absent {
        return (copter, None);
    }
    let mut ranked = [(loller_evidence, loller), (copter.evidence(scan), copter)];
    // Exact colours are the less likely accident, so a Brainloller program wins a tie.
    ranked.sort_by_key(|(evidence, it)| {
        (*evidence, it.length(), it.reading.dialect == Dialect::Brainloller && it.program.is_ok())
    });
    let [(weaker, other), (stronger, chosen)] = ranked;
    let is_ambiguous = [weaker, stronger] == [Evidence::Balanced; 2] && other.length() > 0;
    let warning = is_ambiguous.then(|| ambiguity(&chosen, &other));
    (chosen, warning)
}

impl Traced {
    pub(super) fn new(scan: &Scan, dialect: Dialect) -> Self {
        let reading = scan.reading(dialect);
        let program = layout::trace_with(&reading, |at, heading, so_far| {
            reading.skip_ahead(at, heading, so_far)
        });
        Self { program, reading, is_serpentine: OnceCell::new() }
    }

    fn evidence(&self, scan: &Scan) -> Evidence {
        let (is_empty, turns) = (self.length() == 0, self.turns());
        let has_our_shape = || self.reading.size().height() > 1 && self.is_serpentine();
        // Braincopter in a carrier of Brainloller's colours leaves some pixels exact, and others
        // nearly so.
        let is_a_carrier = |rows| !turns && scan.has_near_miss(rows);
        match self.reading.dialect {
            Dialect::Brainloller if is_empty && !turns => Evidence::Absent,
            _ if self.program.is_err() => Evidence::Unbalanced,
            Dialect::Braincopter if (turns || is_empty) && has_our_shape() => Evidence::OurLayout,
            Dialect::Brainloller if has_our_shape() && !is_a_carrier(1) => Evidence::OurLayout,
            Dialect::Brainloller if is_empty || is_a_carrier(usize::MAX) => Evidence::Accidental,
            _ => Evidence::Balanced,
        }
    }

    fn length(&self) -> usize {
        Matched::of(&self.program).program.ops().len()
    }

    /// Whether the path ever leaves the first row.
    fn turns(&self) -> bool {
        let mut first_row =
            (0..self.reading.size().width()).map(|x| self.reading.cell(Position { x, y: 0 }));
        first_row.any(|cell| cell.is_turn())
    }

    /// Whether it is exactly the serpentine or the compact layout of its program.
    fn is_serpentine(&self) -> bool {
        let is_exact = |program| serpentine::is_layout_of(&self.reading, program);
        *self.is_serpentine.get_or_init(|| self.program.as_ref().is_ok_and(is_exact))
    }

    /// An error if it cannot run, and a warning if it can, but most likely by accident.
    pub(super) fn no_program(&self, fidelity: Fidelity) -> Option<Diagnostic> {
        let program = match &self.program {
            Ok(program) => program,
            Err(unbalanced) => {
                let (bracket, span) = unbalanced.unmatched().next()?;
                let reason =
                    format!("read as {}, the brackets along its path do not match", self.name());
                let label = format!("this `{}` has no partner", bracket.symbol());
                return Some(no_program(&reason, fidelity).with_label(span, label));
            }
        };
        let is_change =
            |it: &Command| matches!(it, Command::Increment | Command::Decrement | Command::Input);
        let reason = match (program.ops().iter().rposition(|&it| it == Command::Output), fidelity) {
            (None, _) => "its path ends with nothing to print",
            (Some(last), _) if !program.ops()[..last].iter().any(is_change) => {
                "its path prints only zeros"
            }
            (_, Fidelity::Lossy) => "its colours are not exact",
            (_, Fidelity::Lossless) => return None,
        };
        (!self.is_serpentine())
            .then(|| no_program(reason, fidelity).with_severity(Severity::Warning))
    }

    fn name(&self) -> &'static str {
        self.reading.dialect.language().name()
    }
}

fn ambiguity(chosen: &Traced, other: &Traced) -> Diagnostic {
    let [length, other_length] =
        [chosen, other].map(|it| pluralised(it.length() as u64, "command"));
    let (name, other) = (chosen.name(), other.name());
    let message = format!(
        "this image is read as {name}, with {length}, but as {other} it has {other_length}"
    );
    let help = format!("confirm that with `--from {name}`, or pass `--from {other}`");
    Diagnostic::new(Code::AssumedLanguage, message, help).with_severity(Severity::Warning)
}

fn no_program(reason: &str, fidelity: Fidelity) -> Diagnostic {
    let help = match fidelity {
        Fidelity::Lossless => {
            "it may be an ordinary picture; if it held a program, resizing, editing or saving it as JPEG destroyed that, so look for the original file"
        }
        Fidelity::Lossy => {
            "it is a JPEG or a lossy WebP, and saving as those destroys a program; if it held one, look for the original PNG"
        }
    };
    Diagnostic::new(
        Code::NoProgram,
        format!("this image does not seem to hold a program: {reason}"),
        help,
    )
}
