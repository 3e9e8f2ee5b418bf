//! Whether an image holds a program at all. Every picture has a path, so this is a judgement.

use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Findings, Severity};
use crate::ir::{Balanced, Command, Instruction, Raster, Unbalanced};
use crate::pass::{self, Serpentine};
use crate::picture::Fidelity;

/// The program along the image's path, unless there is none.
pub(super) fn trace(
    grid: &Raster<Instruction>,
    fidelity: Fidelity,
    findings: &mut Findings,
) -> Option<Arc<Balanced>> {
    let traced = pass::trace(grid).map(Arc::new);
    findings.extend(match &traced {
        Ok(program) => doubt(grid, program, fidelity),
        Err(unbalanced) => Some(refusal(unbalanced, fidelity)),
    });
    traced.ok()
}

/// The error for an image whose path has a bracket without a partner.
fn refusal(unbalanced: &Unbalanced, fidelity: Fidelity) -> Diagnostic {
    let (bracket, span) = unbalanced.first_unmatched();
    no_program("the brackets along its path do not match", fidelity)
        .with_label(span, format!("this `{}` has no partner", bracket.symbol()))
}

/// A warning for an image that can run, but most likely by accident.
fn doubt(
    grid: &Raster<Instruction>,
    program: &Arc<Balanced>,
    fidelity: Fidelity,
) -> Option<Diagnostic> {
    let reason = match (program.ops().contains(&Command::Output), fidelity) {
        (true, Fidelity::Lossless) => return None,
        _ if Serpentine::describes(grid, program) => return None,
        (true, Fidelity::Lossy) => "its colours are not exact",
        (false, _) => "its path ends with nothing to print",
    };
    Some(no_program(reason, fidelity).with_severity(Severity::Warning))
}

fn no_program(reason: &str, fidelity: Fidelity) -> Diagnostic {
    let help = match fidelity {
        Fidelity::Lossless => {
            "it may be an ordinary picture; if it held a program, resizing, editing or saving it as JPEG destroyed that, so look for the original file"
        }
        Fidelity::Lossy => {
            "it is a JPEG, and saving as JPEG destroys a program; if it held one, look for the original PNG"
        }
    };
    Diagnostic::new(
        Code::NoProgram,
        format!("this image does not seem to hold a Braincopter program: {reason}"),
        help,
    )
}
