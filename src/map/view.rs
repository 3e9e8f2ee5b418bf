//! Which parts of a map are shown.

use std::ops::Range;

use super::Map;
use crate::ir::{Position, Size};
use crate::layout::Route;

/// The fewest idle rows that are folded, and the fewest if the path bends among them, since the eye
/// would lose it there.
const SHORTEST_FOLD: usize = 3;
const SHORTEST_FOLD_OF_BENDS: usize = 12;

/// The room that a map has, in characters.
#[derive(Clone, Copy)]
pub(crate) struct Screen {
    pub(crate) columns: usize,
    /// The lines below the ruler.
    pub(crate) lines: usize,
}

pub(crate) struct View<'a> {
    pub(super) map: Map<'a>,
    pub(super) strips: Vec<Strip>,
    /// Whether the cells have no spaces between them.
    pub(super) is_dense: bool,
    /// Whether the strips follow a program through a grid that is wider than the screen.
    pub(crate) is_wrapped: bool,
    /// Whether some of the program, or of a source's own drawing, is left out.
    pub(crate) is_partial: bool,
}

/// A rectangle of cells.
#[derive(Clone)]
pub(super) struct Strip {
    pub(super) columns: Range<u32>,
    pub(super) rows: Range<u32>,
    /// Whether the cells are all idle, so that one line stands for them.
    pub(super) is_folded: bool,
}

impl<'a> View<'a> {
    /// As much of the program as fits, from its start. With no program, the top left.
    pub(crate) fn of_program(map: Map<'a>, screen: Screen) -> Self {
        let Some(route) = map.route.filter(|it| !it.program().ops().is_empty()) else {
            return Self::from(map, Position::TOP_LEFT, screen);
        };
        let (width, height) = (route.size().width(), route.size().height());
        Self::fitted(screen, |room| match cells_in(room) {
            cells if width as usize > room.max(cells as usize) => {
                Self::wrapped(map, route, (cells / 10 * 10).max(10), screen.lines)
            }
            cells => Self {
                is_dense: width > cells,
                ..Self::rectangle(map, 0..width, 0..height, screen.lines, None)
            },
        })
    }

    /// As much as fits, to the right of `corner` and below it.
    pub(crate) fn from(map: Map<'a>, corner: Position, screen: Screen) -> Self {
        let size = map.drawing.size();
        Self::fitted(screen, |room| {
            let columns = corner.x..size.width().min(corner.x + cells_in(room));
            Self::rectangle(map, columns, corner.y..size.height(), screen.lines, None)
        })
    }

    /// As much as fits on each side of `cell`.
    pub(crate) fn around(map: Map<'a>, cell: Position, screen: Screen) -> Self {
        let size = map.drawing.size();
        let centred = |middle: u32, length: u32, whole: u32| {
            let start = middle.saturating_sub(length / 2).min(whole.saturating_sub(length));
            start..whole.min(start + length)
        };
        Self::fitted(screen, |room| {
            let columns = centred(cell.x, cells_in(room), size.width());
            let rows = centred(cell.y, screen.lines as u32, size.height());
            Self::rectangle(map, columns, rows, screen.lines, Some(cell.y))
        })
    }

    /// Every cell of a rectangle, as far as it lies in the map.
    pub(crate) fn exactly(map: Map<'a>, Position { x, y }: Position, size: Size) -> Self {
        let whole = map.drawing.size();
        let columns = x..whole.width().min(x + size.width());
        let rows = y..whole.height().min(y + size.height());
        Self::new(map, vec![Strip { columns, rows, is_folded: false }])
    }

    pub(crate) fn shows(&self, Position { x, y }: Position) -> bool {
        self.strips
            .iter()
            .any(|it| !it.is_folded && it.columns.contains(&x) && it.rows.contains(&y))
    }

    /// The top left cell and the size of a view that is not wrapped.
    pub(crate) fn bounds(&self) -> Option<(Position, Size)> {
        let (first, last) =
            (self.strips.first().filter(|_| !self.is_wrapped)?, self.strips.last()?);
        let size = Size::new(first.columns.len() as u32, last.rows.end - first.rows.start).ok()?;
        Some((Position { x: first.columns.start, y: first.rows.start }, size))
    }

    /// The labels of the rows take room from the cells, and depend on which cells are shown.
    fn fitted(screen: Screen, view: impl Fn(usize) -> Self) -> Self {
        let mut margin = 0;
        loop {
            let view = view(screen.columns.saturating_sub(margin));
            match view.gutter().width() {
                needed if needed > margin => margin = needed,
                _ => return view,
            }
        }
    }

    fn new(map: Map<'a>, strips: Vec<Strip>) -> Self {
        let mut view = Self { map, strips, is_dense: false, is_wrapped: false, is_partial: false };
        view.is_partial = view.bounds().is_some_and(|(_, size)| size != map.drawing.size());
        view
    }

    /// The first `lines` lines of a rectangle, with its idle rows folded, except the row `kept`.
    fn rectangle(
        map: Map<'a>,
        columns: Range<u32>,
        rows: Range<u32>,
        lines: usize,
        kept: Option<u32>,
    ) -> Self {
        let is_idle =
            |&y: &u32| Some(y) != kept && columns.clone().all(|x| map.is_idle(Position { x, y }));
        // A turn at the grid's edge only leads to the next row.
        let inner = columns.start.max(1)..columns.end.min(map.drawing.size().width() - 1);
        let bends = |y| inner.clone().any(|x| map.is_turn(Position { x, y }));
        let (mut strips, mut y) = (Vec::new(), rows.start);
        while y < rows.end && strips.len() < lines {
            let idle = (y..rows.end).take_while(is_idle).count();
            let is_folded = idle >= SHORTEST_FOLD_OF_BENDS
                || (idle >= SHORTEST_FOLD && !(y..y + idle as u32).any(bends));
            let end = y + if is_folded { idle as u32 } else { 1 };
            strips.push(Strip { columns: columns.clone(), rows: y..end, is_folded });
            y = end;
        }
        Self::new(map, strips)
    }

    /// Cuts the grid into panels `cells` wide, and shows each stretch of the path that stays in one
    /// panel and holds a command, in the order of the program.
    fn wrapped(map: Map<'a>, route: &Route, cells: u32, lines: usize) -> Self {
        let (mut strips, mut steps) = (Vec::<Strip>::new(), route.path().peekable());
        let mut commands_left = route.program().ops().len();
        while let Some(first) = steps.peek().filter(|_| commands_left > 0 && strips.len() <= lines)
        {
            let (left, mut rows) = (first.at.x / cells * cells, first.at.y..first.at.y);
            let (columns, before) = (left..route.size().width().min(left + cells), commands_left);
            while let Some(step) =
                steps.next_if(|it| commands_left > 0 && columns.contains(&it.at.x))
            {
                rows = rows.start.min(step.at.y)..rows.end.max(step.at.y + 1);
                commands_left -= usize::from(step.instruction.command().is_some());
            }
            // A path may come back to rows that are shown already.
            let is_shown =
                |y| strips.iter().any(|it| it.columns == columns && it.rows.contains(&y));
            if commands_left < before && !rows.clone().all(is_shown) {
                strips.extend(Self::rectangle(map, columns, rows, lines + 1, None).strips);
            }
        }
        let is_partial = strips.len() > lines;
        strips.truncate(lines);
        Self { map, strips, is_dense: false, is_wrapped: true, is_partial }
    }
}

/// How many cells fit in so many columns, with a gap after each.
fn cells_in(columns: usize) -> u32 {
    const FEWEST: usize = 5;
    (columns / 2).max(FEWEST) as u32
}
