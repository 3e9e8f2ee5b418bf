//! Warnings for texts that are valid mazes as they stand, but were likely meant as other mazes.

use super::alphabet::trimmed;
use crate::diagnostic::{Code, Diagnostic, Severity, Span};
use crate::ir::Size;
use crate::wording::clipped;

/// Many programs write 1 for a wall.
pub(super) const INVERTED: &str =
    "if a text's walls and floor are the other way round, name the walls, as in `--walls 1`";

fn doubt(message: &str, help: &str) -> Diagnostic {
    let help = format!("{help}; if the maze is right as it is, use `--allow doubtful-maze`");
    Diagnostic::new(Code("doubtful-maze"), message, help).with_severity(Severity::Warning)
}

fn warning(message: &str, help: &str, floor: Span) -> Diagnostic {
    doubt(message, help).with_label(floor, "read as floor")
}

/// With `--walls` no character is unknown, so a title shows only by being unlike the other rows.
pub(super) fn title<'s>(mut rows: impl Iterator<Item = &'s str>, text: &str) -> Option<Diagnostic> {
    let first = rows.next()?;
    let rest = &text[Span::of(rows.next()?, text).start as usize..];
    let mut letters: Vec<_> = first.chars().filter(char::is_ascii_alphanumeric).collect();
    // pandas numbers its columns.
    let fields =
        first.split(|symbol: char| !symbol.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let is_numbered = letters.len() > 2
        && (('0'..).zip(&letters).all(|(digit, letter)| digit == *letter)
            || (0..).zip(fields).all(|(number, field)| field.parse() == Ok(number)));
    letters.sort_unstable();
    letters.dedup();
    (is_numbered || letters.iter().filter(|&&letter| !rest.contains(letter)).count() >= 3).then(
        || {
            let message = "the first row looks like a title or a header";
            warning(
                message,
                "remove it, since `--walls` makes it part of the maze",
                Span::of(first, text),
            )
        },
    )
}

/// Spaces that seem to lay the drawing out and not to be its floor.
pub(super) fn spacing<'s>(
    rows: impl Iterator<Item = &'s str> + Clone,
    text: &str,
) -> Option<Diagnostic> {
    let first = rows.clone().next()?;
    let start = Span::of(first, text).start;
    let is_spread = |row: &str| {
        let row = trimmed(row);
        row.contains(' ') && row.chars().enumerate().all(|(x, cell)| (cell == ' ') == (x % 2 == 1))
    };
    let has_other_cell =
        |row: &str| trimmed(row).contains(|it| it != ' ' && !first.starts_with(it));
    if rows.clone().all(|row| row.starts_with(' ')) {
        let help = "remove the indentation, since spaces in a drawing are floor";
        Some(warning("every row starts with a space", help, Span::at(start)))
    } else if rows.clone().all(is_spread) && rows.clone().any(has_other_cell) {
        let help = "write the cells side by side, since spaces in a drawing are floor";
        let space = start + first.find(' ')? as u32;
        Some(warning("every second column is spaces", help, Span::at(space)))
    } else {
        None
    }
}

pub(super) fn blank_row(row: Span) -> Diagnostic {
    warning(
        "there is a blank line inside the maze",
        "remove it, since it is filled with floor",
        row,
    )
}

/// `size` is the size of the maze that the walls draw.
pub(super) fn wall_drawn(size: Size, first_row: Span) -> Diagnostic {
    let message = "this is drawn with posts and walls, but `--walls` makes each character a cell";
    doubt(message, &format!("leave out `--walls` to read it by its rooms, as {size} cells"))
        .with_label(first_row, "a row of posts")
}

pub(super) fn part_wall(span: Span) -> Diagnostic {
    let message = "this wall goes only part of the way between two rows of posts";
    warning(message, "draw it whole, or put a post where it ends", span)
}

pub(super) fn covered_wall(mark: Span) -> Diagnostic {
    let message = "this mark hides whether there is a wall under its room";
    let help = "put `_` or a space in its place, and name the room with `--start` or `--end`";
    doubt(message, help).with_label(mark, "read as open")
}

pub(super) fn passages(corner: Span) -> Diagnostic {
    let message = "these lines leave the border open in many places, so they may be the passages";
    doubt(message, "lines are read as walls, so have the generator draw those")
        .with_label(corner, "read as a wall")
}

pub(super) fn no_such_tile(walls: &str) -> Diagnostic {
    let message = format!("no tile is `{}`, so there are no walls", clipped(walls));
    doubt(&message, "list the walls' numbers with commas between them, as in `--walls 1,2`")
}

pub(super) fn open_border() -> Diagnostic {
    let message = "the ends are taken from the border, but most of the border is floor";
    doubt(message, INVERTED)
}

/// It is an error if a route is asked for, since the verdict might be on the walls.
pub(super) fn inverted(needs_route: bool) -> Diagnostic {
    let message = "the border of this matrix is mostly 1, so 1 may be its wall and not its floor";
    let help = "use `--walls 1` if so, or else `--walls 0`; until then no route is looked for, and 0 counts as the wall";
    let severity = if needs_route { Severity::Error } else { Severity::Warning };
    Diagnostic::new(Code("doubtful-maze"), message, help).with_severity(severity)
}
