//! The part of a map that is shown.

use std::io;
use std::str::FromStr;

use crate::cli::failure::Failure;
use crate::diagnostic::{Error, Span};
use crate::ir::{Drawing, Grid, Look, Position, Size};

#[derive(Clone, Copy)]
pub(super) struct Region {
    pub(super) corner: Position,
    /// By default, as much as the terminal shows.
    size: Option<Size>,
}

impl FromStr for Region {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (corner, size) = match text.match_indices(',').nth(1) {
            Some((comma, _)) => (&text[..comma], Some(&text[comma + 1..])),
            None => (text, None),
        };
        let corner = corner
            .parse()
            .map_err(|_| Error::invalid("a region is X,Y or X,Y,WxH, such as 100,20,30x10"))?;
        Ok(Self { corner, size: size.map(str::parse).transpose()? })
    }
}

impl Region {
    pub(super) const FIRST_SCREEN: Self = Self { corner: Position::TOP_LEFT, size: None };

    /// `lines_above` counts the lines that share the screen with the map.
    pub(super) fn of(self, map: &dyn Drawing, lines_above: usize) -> Result<Cropped<'_>, Failure> {
        let size = self.size.or_else(|| screenful(lines_above)).unwrap_or(map.size());
        Cropped::new(map, self.corner, size).ok_or_else(|| outside(self.corner, map.size()))
    }
}

/// The cells that fit below the summary, or a fair sample when there is no terminal.
fn screenful(lines_above: usize) -> Option<Size> {
    // The line that names the region, a blank one, and the prompt.
    let summary_and_prompt = u16::try_from(lines_above + 4).unwrap_or(u16::MAX);
    let (columns, rows) = terminal_size::terminal_size_of(io::stdout())
        .map_or((100, 100), |(width, height)| {
            (width.0.div_ceil(2), height.0.saturating_sub(summary_and_prompt).max(5))
        });
    Size::new(columns.into(), rows.into()).ok()
}

fn outside(Position { x, y }: Position, size: Size) -> Failure {
    Failure::usage(
        format!("the region starts at {x},{y}, outside the {size} grid"),
        format!("cells run from 0,0 to {},{}", size.width() - 1, size.height() - 1),
    )
}

/// A rectangular part of a drawing, as people see it.
pub(super) struct Cropped<'g> {
    whole: &'g dyn Drawing,
    corner: Position,
    size: Size,
}

impl<'g> Cropped<'g> {
    /// As much of `size` from `corner` as lies inside `whole`, if any does.
    fn new(whole: &'g dyn Drawing, corner: Position, size: Size) -> Option<Self> {
        let width = size.width().min(whole.size().width().saturating_sub(corner.x));
        let height = size.height().min(whole.size().height().saturating_sub(corner.y));
        Some(Self { whole, corner, size: Size::new(width, height).ok()? })
    }

    fn in_whole(&self, at: Position) -> Position {
        Position { x: self.corner.x + at.x, y: self.corner.y + at.y }
    }
}

impl Grid<Look> for Cropped<'_> {
    fn size(&self) -> Size {
        self.size
    }

    fn cell(&self, at: Position) -> Look {
        self.whole.annotated(self.in_whole(at))
    }

    fn origin(&self, at: Position) -> Option<Span> {
        self.whole.origin(self.in_whole(at))
    }
}
