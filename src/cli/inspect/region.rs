//! The part of a map that is shown.

use std::io;
use std::str::FromStr;

use crate::cli::failure::Failure;
use crate::diagnostic::Error;
use crate::ir::{Position, Size};
use crate::map::{Map, Screen, View};

#[derive(Clone, Copy)]
pub(super) struct Region {
    pub(super) corner: Position,
    /// By default, as much as the terminal shows.
    pub(super) size: Option<Size>,
}

impl FromStr for Region {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (corner, size) = match text.match_indices(',').nth(1) {
            Some((comma, _)) => (&text[..comma], Some(&text[comma + 1..])),
            None => (text, None),
        };
        let wrong = |_| Error::invalid("a region is X,Y or X,Y,WxH, such as 100,20,30x10");
        let size = size.map(|it| it.parse().map_err(wrong)).transpose()?;
        Ok(Self { corner: corner.parse().map_err(wrong)?, size })
    }
}

const LINES_IN_A_PIPE: usize = 100;
const LINES_WORTH_SCROLLING: usize = 50;

/// The view that `make` gives of a whole short map, or else of the room below the summary.
pub(super) fn fitted<'m>(
    columns: usize,
    lines_above: usize,
    make: impl Fn(Screen) -> View<'m>,
) -> View<'m> {
    /// What is shown, the legend, a blank line, the ruler's two, and the prompt.
    const FRAME: usize = 6;
    const FEWEST_LINES: usize = 5;
    let lines = terminal_size::terminal_size_of(io::stdout())
        .map_or(LINES_IN_A_PIPE, |(_, height)| {
            usize::from(height.0).saturating_sub(lines_above + FRAME).max(FEWEST_LINES)
        });
    let whole = make(Screen { columns, lines: lines.max(LINES_WORTH_SCROLLING) });
    if whole.is_partial && lines < LINES_WORTH_SCROLLING {
        make(Screen { columns, lines })
    } else {
        whole
    }
}

/// The line that says what a view leaves out, or how it is wrapped.
pub(super) fn caption(view: &View<'_>) -> Option<String> {
    const OTHER: &str = "(--region X,Y,WxH picks another part)";
    match (view.bounds(), view.is_partial) {
        (Some((corner, size)), true) => Some(format!("{corner},{size} {OTHER}")),
        (Some(_), false) => None,
        (None, true) => Some(format!("the start of the program, wrapped {OTHER}")),
        (None, false) => Some("the whole program, wrapped; no other cell holds a command".into()),
    }
}

pub(super) fn check_inside(subject: &str, at: Position, map: Map<'_>) -> Result<(), Failure> {
    let size = map.drawing.size();
    size.contains(at).then_some(()).ok_or_else(|| {
        Failure::usage(
            format!("{subject} {at}, outside the {size} grid"),
            format!("cells run from 0,0 to {},{}", size.width() - 1, size.height() - 1),
        )
    })
}
