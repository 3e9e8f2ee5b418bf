//! The inside of a maze on a grid that does not fill its rectangle, such as an L, a heart, or one with
//! a margin. The paper round it is floor, but a route that goes round the outside solves nothing.

use super::Terrain::{self, Wall};
use super::distance::DIAGONAL;
use super::ends::Ends;
use super::outside::{self, Disc};
use super::regions::Regions;
use crate::ir::Heading::{East, North, South, West};
use crate::ir::{Grid, Position, Raster};

/// Three cells by three.
const SQUARE: Disc = Disc { radius: DIAGONAL, reach: DIAGONAL };

/// How many steps outside its door an end may stand.
const PORCH: u32 = 6;

/// Less floor than three rooms by three is no maze.
const FEWEST_CELLS: u32 = 17;

pub(super) struct Shape {
    /// The outside is wall, but for a porch at each door. No porch touches the other.
    pub(super) terrain: Raster<Terrain>,
    doors: Vec<Position>,
    /// Without one, the outside may be only a wide gap in the outer wall.
    has_bare_corner: bool,
}

impl Shape {
    /// `None` unless there is an outside, and most of the walls enclose one floor with at most two doors.
    pub(super) fn of(maze: &Raster<Terrain>) -> Option<Self> {
        let size = maze.size();
        size.border().filter(|&at| maze.cell(at) != Wall).nth(2)?;
        let walls = Regions::of_walls_alone(maze);
        let lengths = walls.sizes();
        let mut outline = walls.as_walls(size, |label| lengths[label] > 1);
        // A maze that is drawn with walls has posts outside too. One between two doors is in line with a wall.
        let is_wall = |at| size.contains(at) && outline.cell(at) == Wall;
        let is_in_line = |at: Position| {
            let is_wall = |side| is_wall(at.step(side).step(side));
            is_wall(North) && is_wall(South) || is_wall(East) && is_wall(West)
        };
        let lone = walls.labelled(size).filter(|it| lengths[it.0] == 1);
        let posts = lone.map(|(_, y, row)| Position { x: row.start, y });
        Vec::from_iter(posts.filter(|&at| is_in_line(at)))
            .into_iter()
            .for_each(|at| outline.set(at, Wall));
        let inside = outside::inside(&outline, SQUARE, 0)?;
        let least = FEWEST_CELLS.max(lengths.iter().filter(|&&it| it > 1).sum::<u32>() / 2);
        (inside.is_whole() && inside.floor.area >= least && inside.doors.len() <= 2)
            .then_some(())?;

        let doors = Vec::from_iter(inside.doors.iter().map(|it| it.0));
        let mut terrain =
            maze.zip(&inside.terrain, |cell, it| if it == Wall { Wall } else { cell });
        for &door in &doors {
            let is_porch = |at: &Position| {
                let steps = at.steps_to(door);
                steps <= PORCH && doors.iter().all(|&it| it == door || at.steps_to(it) > steps + 1)
            };
            size.around(door, PORCH).filter(is_porch).for_each(|at| terrain.set(at, maze.cell(at)));
        }
        let corners =
            [0, size.width() - 1].map(|x| [0, size.height() - 1].map(|y| Position { x, y }));
        let has_bare_corner = corners.as_flattened().iter().any(|&at| outline.cell(at) != Wall);
        Some(Self { terrain, doors, has_bare_corner })
    }

    fn holds_all(&self, cells: &[Position]) -> bool {
        cells.iter().all(|&at| self.terrain.cell(at) != Wall)
    }

    /// If an end lies far outside, the walls are a building in a field.
    pub(super) fn holds(&self, ends: &Ends) -> bool {
        self.holds_all(&ends.starts) && self.holds_all(&ends.exits)
    }

    /// The doors. The openings in the `border` have all the cells of a wide one, so they stand if they are the doors.
    pub(super) fn openings(&self, border: Vec<Vec<Position>>) -> Vec<Vec<Position>> {
        let are_doors =
            border.len() == self.doors.len() && border.iter().all(|it| self.holds_all(it));
        if are_doors || !self.has_bare_corner {
            border
        } else {
            self.doors.iter().map(|&it| vec![it]).collect()
        }
    }
}
