//! The map of an open text: whole for a window beside the text, and in part for a hover.

use gen_lsp_types::{Position, Range};
use serde::{Deserialize, Serialize};

use super::document::View;
use crate::diagnostic::Severity;
use crate::driver::Form;
use crate::map::{self, Map, Pen, Screen};

/// The command that gives the map. Its one argument is a [`Params`] with a `textDocument`.
pub(super) const COMMAND: &str = "boustro.map";

const LINES: usize = 200;
const IN_A_HOVER: Screen = Screen { columns: 64, lines: 5 };

#[derive(Deserialize)]
pub(super) struct Params {
    /// The cursor.
    position: Option<Position>,
    /// The width of the window.
    columns: Option<u16>,
}

#[derive(Serialize)]
pub(super) struct Page {
    text: String,
    /// The cell under the cursor, as a part of `text`.
    mark: Option<Range>,
}

pub(super) fn page(view: &View<'_>, params: Params) -> Page {
    let map = match view.map() {
        Ok(map) => map,
        Err(report) => {
            let error = report.diagnostics().iter().find(|it| it.severity == Severity::Error);
            let text = format!("There is no map: {}\n", error.map_or("", |it| &it.message));
            return Page { text, mark: None };
        }
    };
    let screen = Screen { columns: params.columns.unwrap_or(80).into(), lines: LINES };
    let mark = params.position.and_then(|it| cell_at(map, view.offset(it)));
    // The view stays as it is while the cursor moves within it.
    let shown = match (map::View::of_program(map, screen), mark) {
        (whole, Some(cell)) if !whole.shows(cell) => map::View::around(map, cell, screen),
        (whole, _) => whole,
    };
    let (text, marked) = shown.to_text(Pen { mark, colour: false });
    let mark = marked.map(|(line, bytes)| {
        let row = text.lines().nth(line).unwrap_or_default();
        let at = |end| view.client.encoding.measure(row.get(..end).unwrap_or(row));
        let [start, end] = [bytes.start, bytes.end].map(|end| Position::new(line as u32, at(end)));
        Range::new(start, end)
    });
    Page { text, mark }
}

/// A few rows around the cell of the command at `offset`, unless the text is itself the map.
pub(super) fn excerpt(view: &View<'_>, offset: u32) -> Option<String> {
    matches!(view.analysis.parsed()?.unit.form(), Form::Code).then_some(())?;
    let map = view.map().ok()?;
    let cell = cell_at(map, offset)?;
    let pen = Pen { mark: Some(cell), colour: false };
    Some(map::View::around(map, cell, IN_A_HOVER).to_text(pen).0)
}

/// A cursor at the end of a line, as while typing, is taken for the character before it.
fn cell_at(map: Map<'_>, offset: u32) -> Option<crate::ir::Position> {
    let text = map.source.as_text()?;
    let is_at_end =
        text.get(offset as usize..)?.chars().next().is_none_or(|it| "\r\n".contains(it));
    let offset = if is_at_end { offset.checked_sub(1)? } else { offset };
    map.cell_from(offset).filter(|(_, origin)| origin.contains(offset)).map(|(cell, _)| cell)
}
