//! The variables that a program's symbols name, as one stack frame sees them.

use serde_json::{Value, json};

use crate::diagnostic::character;
use crate::engine::debugger::{Session, Statement, Variable};

/// An array's value quotes this many of its elements.
const MOST_ELEMENTS: usize = 16;

/// A reference to named variables is a frame's id times this. An array adds its number in the frame.
const FRAME: u32 = 1 << 16;

#[derive(Clone, Copy)]
pub(super) struct Names<'s> {
    session: &'s Session,
    frame_id: u32,
}

impl<'s> Names<'s> {
    /// The innermost frame has id 1. Id 0 has no names.
    pub(super) fn in_frame(session: &'s Session, frame_id: Option<u32>) -> Self {
        Self { session, frame_id: frame_id.unwrap_or(1) }
    }

    pub(super) fn of_reference(session: &'s Session, reference: u32) -> Self {
        Self { session, frame_id: reference / FRAME }
    }

    fn statement(self) -> Option<&'s Statement> {
        let depth = self.frame_id.checked_sub(1)? as usize;
        self.session.symbols().stack(self.session.status().next_command).nth(depth)
    }

    /// The reference of the frame's scope, if it has one.
    pub(super) fn reference(self) -> Option<u32> {
        self.statement().and(self.frame_id.checked_mul(FRAME))
    }

    /// Each variable, with the reference of its elements if it is an array, or else 0.
    fn visible(self) -> Option<impl Iterator<Item = (&'s Variable, u32)>> {
        let (all, first) = (self.session.symbols().visible(self.statement()?), self.reference()?);
        let numbered = all.into_iter().zip(1..FRAME);
        Some(numbered.map(move |(it, number)| (it, if it.is_array { first + number } else { 0 })))
    }

    /// `text` with cells in place of names.
    pub(super) fn resolve(self, text: &str) -> String {
        self.session
            .symbols()
            .with_cells(text, self.statement(), |cell| Some(self.session.cell(cell)))
    }

    /// The value and the reference of the array that `name` names, if it names one.
    pub(super) fn array(self, name: &str) -> Option<(String, u32)> {
        let (array, reference) =
            self.visible()?.find(|(it, _)| it.is_array && it.name == name.trim())?;
        Some((self.value(array), reference))
    }

    /// The protocol's variables for the reference of a scope or of an array.
    pub(super) fn variables(self, reference: u32) -> Option<Vec<Value>> {
        let entry = |name: String, value: String, reference: u32| json!({"name": name, "evaluateName": name, "value": value, "variablesReference": reference});
        if self.reference() == Some(reference) {
            return Some(
                self.visible()?
                    .map(|(it, own)| entry(it.name.clone(), self.value(it), own))
                    .collect(),
            );
        }
        let (array, _) = self.visible()?.find(|&(_, own)| own == reference)?;
        let element =
            |(index, &cell)| entry(format!("{}[{index}]", array.name), self.cell(cell), 0);
        Some(array.cells.iter().enumerate().map(element).collect())
    }

    fn cell(self, number: i64) -> String {
        cell_value(self.session.cell(number))
    }

    fn value(self, variable: &Variable) -> String {
        if !variable.is_array {
            return variable.cells.first().map_or(String::new(), |&cell| self.cell(cell));
        }
        let mut shown = Vec::from_iter(
            variable.cells.iter().take(MOST_ELEMENTS).map(|&it| self.session.cell(it).to_string()),
        );
        shown.extend((variable.cells.len() > MOST_ELEMENTS).then(|| "…".into()));
        format!("[{}]", shown.join(", "))
    }
}

/// In decimal, and then as a character if it is one.
pub(super) fn cell_value(value: u32) -> String {
    character(value).map_or(value.to_string(), |character| format!("{value} {character}"))
}
