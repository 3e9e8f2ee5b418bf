//! Follows a drawn path, to learn which way each ASCII arrow turns.

use super::Glyph;
use crate::diagnostic::{Code, Diagnostic, Findings, Span};
use crate::ir::{Grid, Heading, Instruction, Position, Raster};

pub(super) fn resolve(
    mut map: Raster<Glyph>,
    findings: &mut Findings,
) -> Option<Raster<Instruction>> {
    let (mut at, mut heading, mut last_turn) = (Position::TOP_LEFT, Heading::East, None);
    // It ends as any path does, since an arrow keeps the sense that its first visit gives it.
    while map.size().contains(at) {
        let instruction = match map.cell(at) {
            Glyph::Cell(instruction) => instruction,
            Glyph::Arrow(exit) if exit == heading.clockwise() => Instruction::Clockwise,
            Glyph::Arrow(exit) if exit == heading.counterclockwise() => {
                Instruction::Counterclockwise
            }
            faulty => {
                let diagnostic = fault(faulty, heading, map.origin(at)?);
                findings.add(match last_turn.and_then(|turn| map.origin(turn)) {
                    Some(turn) => diagnostic.with_label(turn, "it last turned here"),
                    None => diagnostic,
                });
                return None;
            }
        };
        map.set(at, Glyph::Cell(instruction));
        if let Some(turned) = instruction.turn(heading) {
            (heading, last_turn) = (turned, Some(at));
        }
        at = at.step(heading);
    }
    Some(map.map(
        |glyph| if let Glyph::Cell(instruction) = glyph { instruction } else { Instruction::Nop },
    ))
}

fn fault(glyph: Glyph, heading: Heading, span: Span) -> Diagnostic {
    let arrives = format!("the path arrives heading {}", heading.name());
    let Glyph::Arrow(exit) = glyph else {
        let help =
            "write `N` for a cell that the path crosses, or add the turn that is missing before it";
        return Diagnostic::new(
            Code::OffThePath,
            "the path enters a cell that is marked as unvisited",
            help,
        )
        .with_label(span, arrives)
        .with_fix("Change to `N`", span, "N");
    };
    let way = if exit == heading { "straight ahead" } else { "back the way the path came" };
    let help = format!(
        "a turn is a quarter, so write `{}` or `{}` here, or `N` to go straight on",
        heading.clockwise().arrow(),
        heading.counterclockwise().arrow()
    );
    Diagnostic::new(Code::ImpossibleTurn, format!("this turn points {way}"), help)
        .with_label(span, arrives)
}
