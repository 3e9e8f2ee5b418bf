//! The requests that inspect a stopped program, with calls or else loops as stack frames, and cells as
//! variables.

use std::iter;

use serde_json::{Value, json};

use super::Answer;
use super::breakpoints::ONLY_CELLS;
use super::debuggee::Debuggee;
use super::listing::Numbering;
use super::names::{Names, cell_value};
use crate::diagnostic::{Dump, Pixel};
use crate::engine::debugger::{Operand, Session};
use crate::limits;

/// The references of the two scopes.
const TAPE: u32 = 1;
const RUN: u32 = 2;

/// This many cells after the last cell in use are shown too, so that they can be watched.
const SPARE_CELLS: i64 = 4;

/// The variables of the scope [`RUN`].
const COUNTERS: [&str; 4] = ["head", "steps", "read", "written"];

const HEAD_MARK: &str = "  ← head";

const SETTABLE: &str = "only `head`, a cell such as `[3]`, or a variable of one byte can be set";

pub(super) fn stack_trace(
    debuggee: &Debuggee,
    start: Option<usize>,
    levels: Option<usize>,
    numbering: Numbering,
) -> Answer {
    let Debuggee { session, listing, module, .. } = debuggee;
    let next = session.status().next_command;
    let describe = |depth: usize, name: &str, caret| {
        numbering.write(caret, json!({"id": depth + 1, "name": name, "source": listing.describe()}))
    };
    let levels = levels.filter(|levels| (1..limits::EDITOR_ITEMS).contains(levels));
    let (start, levels) = (start.unwrap_or(0), levels.unwrap_or(limits::EDITOR_ITEMS));
    let calls = || session.symbols().stack(next);
    if calls().next().is_some() {
        let frames = calls().enumerate().skip(start).take(levels).map(|(depth, statement)| {
            let name = statement.call.as_ref().map_or("the top level", |(name, _)| name);
            describe(depth, name, listing.caret(statement.span.start))
        });
        return Ok(json!({"stackFrames": Vec::from_iter(frames), "totalFrames": calls().count()}));
    }
    let commands = || iter::once(next).chain(session.loops().map(|it| it.open()));
    let frames = commands().enumerate().skip(start).take(levels).map(|(depth, command)| {
        let symbol = session.program().ops().get(command).map(|it| it.symbol());
        let pixel = symbol.and_then(|_| module.source().pixel(session.program().origin(command)));
        let mut name = match symbol {
            None => "the end".into(),
            Some(symbol) if depth == 0 => format!("command {symbol}"),
            Some(_) => "loop".to_owned(),
        };
        name.extend(pixel.map(|Pixel { x, y }| format!(" at pixel x={x}, y={y}")));
        describe(depth, &name, listing.position(command))
    });
    Ok(json!({"stackFrames": Vec::from_iter(frames), "totalFrames": commands().count()}))
}

pub(super) fn scopes(names: Option<Names<'_>>) -> Value {
    let scope = |name: &str, hint: &str, reference: u32| json!({"name": name, "presentationHint": hint, "variablesReference": reference, "expensive": false});
    let named = names.and_then(Names::reference).map(|it| scope("Variables", "locals", it));
    let tape = scope("Tape", if named.is_some() { "registers" } else { "locals" }, TAPE);
    json!({"scopes": Vec::from_iter(named.into_iter().chain([tape, scope("Run", "registers", RUN)]))})
}

pub(super) fn variables(session: &Session, scope: u32) -> Answer {
    let names: Vec<_> = match scope {
        TAPE => {
            let Dump { first, cells, .. } = session.dump();
            (first..first + cells.len() as i64 + SPARE_CELLS)
                .map(|cell| format!("[{cell}]"))
                .collect()
        }
        RUN => COUNTERS.map(String::from).into(),
        _ => {
            let named = Names::of_reference(session, scope).variables(scope);
            return Ok(json!({"variables": named.ok_or("no variables have that reference")?}));
        }
    };
    let variable = |name: String| {
        let value = shown(&name, session);
        let mut variable =
            json!({"name": name, "evaluateName": name, "value": value, "variablesReference": 0});
        if scope == RUN && name != "head" {
            variable["presentationHint"] = json!({"attributes": ["readOnly"]});
        }
        variable
    };
    Ok(json!({"variables": names.into_iter().map(variable).collect::<Vec<_>>()}))
}

/// A variable's value, with the head's mark if it has that.
pub(super) fn shown(name: &str, session: &Session) -> String {
    let is_head = cell_named(name, session) == Some(session.status().head);
    value_of(name, session).unwrap_or_default() + if is_head { HEAD_MARK } else { "" }
}

/// The value of an operand, as text that starts with a decimal number, or whether a condition holds.
pub(super) fn value_of(expression: &str, session: &Session) -> Option<String> {
    let Ok(operand) = expression.parse::<Operand>() else {
        return Some(session.holds(&expression.parse().ok()?).to_string());
    };
    let value = session.value(operand);
    Some(operand.cell(0).map_or(value.to_string(), |_| cell_value(value as u32)))
}

/// Sets a cell or the head.
pub(super) fn assign(name: &str, value: &str, session: &mut Session) -> Result<(), String> {
    let target: Operand = name.parse().map_err(|()| SETTABLE)?;
    // An editor offers the old text to edit, as in `65 'A'`, and the user changes either part.
    let parts = Operand::with_character(value.trim_end().trim_end_matches(HEAD_MARK.trim()));
    let (number, character) = parts.ok_or("a value is a number, or a character such as 'A'")?;
    let new = match (session.value(number), character) {
        (number, Some(character)) if number == session.value(target) => session.value(character),
        (number, _) => number,
    };
    let outcome = match (target.cell(session.status().head), target) {
        (Some(cell), _) => {
            let new = u32::try_from(new).map_err(|_| format!("a cell cannot hold {new}"))?;
            session.set_cell(cell, new)
        }
        (None, Operand::Head) => session.set_head(new.try_into().unwrap_or(i64::MAX)),
        _ => return Err(SETTABLE.into()),
    };
    outcome.map_err(|error| error.to_string())
}

fn cell_named(name: &str, session: &Session) -> Option<i64> {
    name.parse::<Operand>().ok()?.cell(session.status().head)
}

pub(super) fn data_breakpoint_info(session: &Session, name: &str) -> Answer {
    Ok(match cell_named(name, session) {
        Some(cell) => {
            let (id, description) = (format!("[{cell}]"), format!("cell {cell}"));
            let has_statements = session.symbols().has_statements();
            let accesses = &["write", "read", "readWrite"][..if has_statements { 1 } else { 3 }];
            json!({"dataId": id, "description": description, "accessTypes": accesses, "canPersist": true})
        }
        None => json!({"dataId": null, "description": ONLY_CELLS}),
    })
}
