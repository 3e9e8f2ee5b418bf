//! The requests that inspect a stopped program, with loops as stack frames and cells as variables.

use std::iter;

use serde_json::{Value, json};

use super::Answer;
use super::breakpoints::ONLY_CELLS;
use super::debuggee::Debuggee;
use super::listing::Numbering;
use crate::diagnostic::{Dump, Pixel, character};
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

const SETTABLE: &str = "only `head` or a cell, such as `[3]`, can be set";

pub(super) fn stack_trace(
    debuggee: &Debuggee,
    start: Option<usize>,
    levels: Option<usize>,
    numbering: Numbering,
) -> Answer {
    let Debuggee { session, listing, module, .. } = debuggee;
    let commands =
        || iter::once(session.status().next_command).chain(session.loops().map(|it| it.open()));
    let frame = |(depth, command): (usize, usize)| {
        let symbol = session.program().ops().get(command).map(|it| it.symbol());
        let pixel = symbol.and_then(|_| module.source().pixel(session.program().origin(command)));
        let mut name = match symbol {
            None => "the end".into(),
            Some(symbol) if depth == 0 => format!("command {symbol}"),
            Some(_) => "loop".to_owned(),
        };
        name.extend(pixel.map(|Pixel { x, y }| format!(" at pixel x={x}, y={y}")));
        let frame = json!({"id": depth + 1, "name": name, "source": listing.describe()});
        numbering.write(listing.position(command), frame)
    };
    let levels = levels.filter(|levels| (1..limits::EDITOR_ITEMS).contains(levels));
    let wanted = commands().enumerate().skip(start.unwrap_or(0));
    let frames: Vec<_> = wanted.take(levels.unwrap_or(limits::EDITOR_ITEMS)).map(frame).collect();
    Ok(json!({"stackFrames": frames, "totalFrames": commands().count()}))
}

pub(super) fn scopes() -> Value {
    json!({"scopes": [
        {"name": "Tape", "presentationHint": "locals", "variablesReference": TAPE, "expensive": false},
        {"name": "Run", "presentationHint": "registers", "variablesReference": RUN, "expensive": false},
    ]})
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
        _ => return Err("no variables have that reference".into()),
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
    let character = operand.cell(0).and_then(|_| character(value as u32));
    Some(character.map_or(value.to_string(), |character| format!("{value} {character}")))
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
            let accesses = ["write", "read", "readWrite"];
            json!({"dataId": id, "description": description, "accessTypes": accesses, "canPersist": true})
        }
        None => json!({"dataId": null, "description": ONLY_CELLS}),
    })
}
