//! From the rows of an arrow map to its grid of instructions.

use logos::Logos;

use super::lexer::{ArrowToken, Glyph};
use crate::diagnostic::{Code, Diagnostic, Findings, Severity, Span};
use crate::ir::{Grid, Heading, Instruction, Position, Raster};
use crate::lang::rows::{self, Rows};
use crate::layout::{Step, Walk};
use crate::wording::clipped;

/// Cells that are missing or at fault are NOPs.
pub(super) fn parse(text: &str, findings: &mut Findings) -> Raster<Instruction> {
    let (mut grid, mut lookalikes) = (Rows::new(), None::<(Span, Span)>);
    for line in rows::lines(text.trim()).map(str::trim) {
        let mut lexer = ArrowToken::lexer(line);
        let unknown = loop {
            match lexer.next() {
                Some(Ok(ArrowToken::Glyph(glyph))) => {
                    grid.cells.push(glyph, Span::of(lexer.slice(), text))
                }
                Some(Ok(ArrowToken::Lookalike(heading))) => {
                    let span = Span::of(lexer.slice(), text);
                    grid.cells.push(Glyph::Arrow(heading), span);
                    lookalikes = Some((lookalikes.map_or(span, |(first, _)| first), span));
                }
                Some(Ok(ArrowToken::Blank)) => {}
                Some(Err(())) => break line[lexer.span().start..].split_whitespace().next(),
                None => break None,
            }
        };
        match unknown {
            Some(word) => {
                findings.add_with(Code::UNKNOWN_CELL, || unknown_cell(word, text));
                grid.end_faulty_row(Span::of(line, text));
            }
            None => grid.end_row(Span::of(line, text), " N"),
        }
    }
    let finish = |findings: &mut _| {
        resolve_arrows(grid.finish(Glyph::Cell(Instruction::Nop), findings), findings)
    };
    let Some((first, last)) = lookalikes else { return finish(findings) };
    // The arrows are the one error. If the map has another with them as turns, they may not be turns.
    let mut on_path = findings.clone();
    let map = finish(&mut on_path);
    let found = lookalike(first, last, &map, text);
    findings.add(if on_path.has_errors() { found.with_no_safe_fix() } else { found });
    map
}

/// Follows the path, to learn which way each ASCII arrow turns.
fn resolve_arrows(mut map: Raster<Glyph>, findings: &mut Findings) -> Raster<Instruction> {
    let (mut at, mut heading, mut last_turn) = (Position::TOP_LEFT, Heading::East, None);
    // After one error the path is a guess, so its later faults may not be real.
    let mut is_sure = !findings.has_errors();
    // The loop ends as any path does, since an arrow keeps the sense of its first visit.
    while map.size().contains(at) {
        let instruction = match map.cell(at) {
            Glyph::Cell(instruction) => instruction,
            Glyph::Arrow(exit) if exit == heading.clockwise() => Instruction::Clockwise,
            Glyph::Arrow(exit) if exit == heading.counterclockwise() => {
                Instruction::Counterclockwise
            }
            faulty => {
                if let Some(span) = map.origin(at).filter(|_| is_sure) {
                    let diagnostic = wrong_glyph(faulty, heading, span);
                    findings.add(match last_turn.and_then(|turn| map.origin(turn)) {
                        Some(turn) => diagnostic.with_label(turn, "it last turned here"),
                        None => diagnostic,
                    });
                }
                is_sure = false;
                Instruction::Nop
            }
        };
        map.set(at, Glyph::Cell(instruction));
        if let Some(turned) = instruction.turn(heading) {
            (heading, last_turn) = (turned, Some(at));
        }
        at = at.step(heading);
    }
    map.map(
        |glyph| if let Glyph::Cell(instruction) = glyph { instruction } else { Instruction::Nop },
    )
}

/// A map shows each cell once, so it is easy to miss that a command runs on every visit.
pub(super) fn find_repeated_commands(grid: &Raster<Instruction>, findings: &mut Findings) {
    // A path enters a cell at most once with each heading, so a count cannot overflow.
    let mut visits = vec![0u8; grid.size().area()];
    for Step { at, instruction, leaving } in Walk::new(grid) {
        let count = &mut visits[grid.size().index(at)];
        *count += 1;
        if *count == 2
            && let Some((command, span)) = instruction.command().zip(grid.origin(at))
        {
            findings
                .add_with(Code("repeated-command"), || repeated(command.symbol(), leaving, span));
        }
    }
}

fn repeated(symbol: &str, heading: Heading, span: Span) -> Diagnostic {
    let message = format!("the path crosses this `{symbol}` twice, and runs it each time");
    let help = "let the path cross itself on an `N`; if the repeat is meant, use `--allow repeated-command`";
    Diagnostic::new(Code("repeated-command"), message, help)
        .with_severity(Severity::Warning)
        .with_label(span, format!("it comes here again heading {}", heading.name()))
}

fn unknown_cell(word: &str, text: &str) -> Diagnostic {
    let help = "a cell is a BF command, `N`, `_`, or a turn: `↲`, `↳`, `v`, `^`, `{` or `}`; a map has no comments or title";
    Diagnostic::new(
        Code::UNKNOWN_CELL,
        format!("`{}` is not a cell of an arrow map", clipped(word)),
        help,
    )
    .with_label(Span::of(word, text), "the first unknown cell of this row")
}

/// One error for all such arrows, from the first to the last.
fn lookalike(first: Span, last: Span, map: &Raster<Instruction>, text: &str) -> Diagnostic {
    let respelt = |span: Span| -> String {
        let written = &text[span.range()];
        let tokens = ArrowToken::lexer(written).spanned();
        let is_nop = |offset| {
            map.at_offset(span.start + offset as u32).is_some_and(|(at, _)| !map.cell(at).is_turn())
        };
        tokens
            .map(|(token, part)| match token {
                Ok(ArrowToken::Lookalike(_)) if is_nop(part.start) => "N",
                Ok(ArrowToken::Lookalike(heading)) => heading.arrow(),
                _ => &written[part],
            })
            .collect()
    };
    let (arrow, own) = (&text[first.range()], respelt(first));
    let help = "a turn is `v`, `^`, `{` or `}`, for the way that the path leaves it; write `N` to go straight on, and `<` or `>` to move the head";
    let (label, title) = match first == last {
        true => (format!("write `{own}`"), format!("Change to `{own}`")),
        false => (
            format!("write `{own}` here, and the like for the others"),
            "Respell the arrows".into(),
        ),
    };
    Diagnostic::new(
        Code::UNKNOWN_CELL,
        format!("`{arrow}` is an arrow, but not one of a map's"),
        help,
    )
    .with_label(first, label)
    .with_safe_fix(title, first.to(last), respelt(first.to(last)))
}

fn wrong_glyph(glyph: Glyph, heading: Heading, span: Span) -> Diagnostic {
    let arrives = format!("the path arrives heading {}", heading.name());
    let Glyph::Arrow(exit) = glyph else {
        let help =
            "write `N` for a cell that the path crosses, or add the turn that is missing before it";
        return Diagnostic::new(
            Code("off-the-path"),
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
    Diagnostic::new(Code("impossible-turn"), format!("this turn points {way}"), help)
        .with_label(span, arrives)
}
