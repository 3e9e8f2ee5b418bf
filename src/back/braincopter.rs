//! The `braincopter` backend: the layout hidden in the colours of a picture.

use std::io::Write;

use boustro::{Backend, Change, Emitted, Error, Instruction, Job, Medium, Route, Row};

pub(super) struct Braincopter;

impl Backend for Braincopter {
    fn name(&self) -> &'static str {
        "braincopter"
    }

    fn description(&self) -> &'static str {
        "The program hidden in a picture"
    }

    fn medium(&self) -> Medium {
        Medium::Image
    }

    fn emit(&self, job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
        let (route, mut change) = (job.route()?, Change::default());
        let edit = |mut row: Row<'_>| hide(route, &mut row);
        job.take_carrier()?.write_edited(edit, |part| change += part, job.encoding(), out)?;
        Ok(change.into())
    }
}

/// Puts the route's cells into one row of its carrier. Pixels off the path stay as they are.
pub(super) fn hide(route: &Route, row: &mut Row<'_>) -> Change {
    let (mut cells, mut change) =
        (vec![Instruction::Nop; route.size().width() as usize], Change::default());
    route.grid().read_row(row.y(), &mut cells);
    for columns in route.visited(row.y()) {
        change += row.nudge(columns.start, &cells[columns.start as usize..columns.end as usize]);
    }
    change
}
