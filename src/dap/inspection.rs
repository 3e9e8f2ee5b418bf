//! The requests that inspect a stopped program, with loops as stack frames and cells as variables.

use std::iter;

use serde_json::{Value, json};

use super::Answer;
use super::debuggee::Debuggee;
use super::listing::Numbering;
use crate::diagnostic::{Dump, Pixel, character};
use crate::engine::debugger::Session;
use crate::limits;

/// The references of the two scopes.
const TAPE: u32 = 1;
const RUN: u32 = 2;

/// This many cells after the last cell in use are shown too, so that they can be watched.
const SPARE_CELLS: i64 = 4;

/// The variables of the scope [`RUN`].
const COUNTERS: [&str; 4] = ["head", "steps", "read", "written"];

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
    let head = format!("[{}]", session.status().head);
    let variable = |name: String| {
        let value = value_of(&name, session).unwrap_or_default()
            + if name == head { "  ← head" } else { "" };
        json!({"name": name, "evaluateName": name, "value": value, "variablesReference": 0})
    };
    Ok(json!({"variables": names.into_iter().map(variable).collect::<Vec<_>>()}))
}

/// The value of an expression, as text that starts with a decimal number.
pub(super) fn value_of(expression: &str, session: &Session) -> Option<String> {
    Some(match expression.trim().to_lowercase().as_str() {
        "head" => session.status().head.to_string(),
        "steps" => session.status().steps.to_string(),
        "read" => session.status().bytes_read.to_string(),
        "written" => session.status().bytes_written.to_string(),
        other => {
            let value = session.cell(cell_named(other, session.status().head)?);
            character(value).map_or(value.to_string(), |character| format!("{value} {character}"))
        }
    })
}

/// The number of the cell `[3]`, `[head]` or `[head-1]`.
pub(super) fn cell_named(name: &str, head: i64) -> Option<i64> {
    let name = name.replace(char::is_whitespace, "");
    let inside = name.strip_prefix('[')?.strip_suffix(']')?;
    match inside.strip_prefix("head") {
        Some("") => Some(head),
        Some(offset) if offset.starts_with(['+', '-']) => head.checked_add(offset.parse().ok()?),
        _ => inside.parse().ok(),
    }
}

pub(super) fn data_breakpoint_info(session: &Session, name: &str) -> Answer {
    Ok(match cell_named(name, session.status().head) {
        Some(cell) => {
            let (id, description) = (format!("[{cell}]"), format!("cell {cell}"));
            json!({"dataId": id, "description": description, "accessTypes": ["write"], "canPersist": true})
        }
        None => json!({"dataId": null, "description": "Only a cell, such as [3], can be watched."}),
    })
}
