//! Fills lines with commands, breaking them where a reader would pause.

use std::iter;

use super::source::loop_length;
use crate::lang::formatting::BLANKS;

/// Gives `push` lines of at most `room` columns, with a space between statements. `code` is
/// commands and blanks, and each whole loop in it must fit.
pub(super) fn lines(mut code: &str, room: usize, mut push: impl FnMut(&str)) {
    let mut line = String::new();
    while !code.is_empty() {
        let units = statement(code, room);
        let (whole, rest) = code.split_at(units.clone().map(str::len).sum());
        for (index, unit) in units.enumerate() {
            let needed = if index == 0 { 1 + whole.len() } else { unit.len() };
            // A loop of several lines is easier to see if its first line holds nothing else.
            let opens_loop = index == 0 && whole.ends_with('[');
            if !line.is_empty() && (line.len() + needed > room || opens_loop) {
                push(&line);
                line.clear();
            }
            line.extend((index == 0 && !line.is_empty()).then_some(' '));
            line += unit;
        }
        code = rest.trim_start_matches(BLANKS);
    }
    push(&line);
}

/// The first statement, which ends with a loop, a read or a write, or where the author left a
/// space. The statement comes in units that are never broken: a loop, or a run of one command. A
/// long run is cut into tens.
fn statement(mut code: &str, room: usize) -> impl Iterator<Item = &str> + Clone {
    iter::from_fn(move || {
        let length = match code.bytes().next().filter(|&it| it > b' ')? {
            b'[' => loop_length(code.as_bytes()).unwrap_or(code.len()),
            first => code.bytes().take(room / 10 * 10).take_while(|&it| it == first).count(),
        };
        let (unit, rest) = code.split_at(length);
        code = if unit.ends_with([']', '.', ',']) { "" } else { rest };
        Some(unit)
    })
}
