//! Which dialect an image is in, and whether it holds a program at all. Every picture has a path
//! in both, so these are judgements.

use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::front::image::{Dialect, Reading, Scan};
use crate::front::{Form, Language, Parsed};
use crate::ir::{Balanced, Command, Grid, Matched, Position, Unbalanced};
use crate::pass::{self, Serpentine};
use crate::picture::Fidelity;
use crate::wording::counted;

struct Traced {
    reading: Reading,
    program: Result<Balanced, Unbalanced>,
}

/// Turns an image into the program along its path. Any other form is left as it is.
pub(super) fn settle(language: &'static Language, parsed: Parsed) -> (&'static Language, Parsed) {
    let Parsed { form: Form::Image(scan), mut findings, .. } = parsed else {
        return (language, parsed);
    };
    let (chosen, ambiguity) = match scan.dialect {
        Some(dialect) => (Traced::new(&scan, dialect), None),
        None => choose(&scan),
    };
    let suspicion = chosen.suspicion(scan.fidelity);
    findings.extend(suspicion.or(ambiguity));
    let Traced { reading, program } = chosen;
    let (language, source) = (reading.dialect.language(), scan.source(reading.dialect));
    let form = program.map_or(Form::Nothing, |program| Form::Traced {
        grid: Arc::new(reading),
        program,
        scale: scan.scale,
    });
    (language, Parsed { source, form, findings })
}

fn choose(scan: &Scan) -> (Traced, Option<Diagnostic>) {
    let [copter, loller] =
        [Dialect::Braincopter, Dialect::Brainloller].map(|it| Traced::new(scan, it));
    // A path with no Brainloller colour on it is no program of that dialect, not even an empty one.
    if loller.length() == 0 && !loller.turns() {
        return (copter, None);
    }
    // Hiding in a carrier of Brainloller's colours leaves some pixels exact, and others nearly so.
    let is_an_edge = |rows| !loller.turns() && scan.has_near_miss(rows);
    // Cyan turns clockwise in both, so a tiny picture can have our shape in both.
    let shares_the_turns =
        || copter.length() > loller.length() && copter.turns() && copter.is_our_layout();
    match (&copter.program, &loller.program) {
        _ if loller.is_our_layout() && !is_an_edge(1) && !shares_the_turns() => (loller, None),
        _ if copter.is_our_layout() && (copter.turns() || copter.length() == 0) => (copter, None),
        (Ok(_), Ok(_)) if is_an_edge(usize::MAX) => (copter, None),
        (Ok(_), Err(_)) => (copter, None),
        (Err(_), Ok(_)) => (loller, None),
        (Err(_), Err(_)) => (if loller.length() > copter.length() { loller } else { copter }, None),
        (Ok(_), Ok(_)) => {
            let is_loller = loller.length() >= copter.length().max(1);
            let (chosen, other) = if is_loller { (loller, copter) } else { (copter, loller) };
            let warning = (other.length() > 0).then(|| ambiguity(&chosen, &other));
            (chosen, warning)
        }
    }
}

impl Traced {
    fn new(scan: &Scan, dialect: Dialect) -> Self {
        let reading = scan.reading(dialect);
        let program = pass::trace_with(&reading, |at, heading, so_far| {
            reading.take_blocks(at, heading, so_far)
        });
        Self { program: program, reading }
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

    /// Whether it has several rows, and is exactly a serpentine or a compact layout.
    fn is_our_layout(&self) -> bool {
        let is_exact = |program| Serpentine::describes(&self.reading, program);
        self.reading.size().height() > 1 && self.program.as_ref().is_ok_and(is_exact)
    }

    /// An error if it cannot run, and a warning if it can, but most likely by accident.
    fn suspicion(&self, fidelity: Fidelity) -> Option<Diagnostic> {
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
        let is_meant = Serpentine::describes(&self.reading, program);
        (!is_meant).then(|| no_program(reason, fidelity).with_severity(Severity::Warning))
    }

    fn name(&self) -> &'static str {
        self.reading.dialect.language().name()
    }
}

fn ambiguity(chosen: &Traced, other: &Traced) -> Diagnostic {
    let [length, other_length] = [chosen, other].map(|it| counted(it.length() as u64, "command"));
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
