//! The `braincopter` backend: the layout hidden in the colours of a picture.

use std::io::Write;
use std::num::NonZero;

use boustro::{Change, Dialect, Emitted, Error, Instruction, Job, Medium, Picture, Route, Row};

use super::transparency;
use crate::back::Described;

pub(super) static BACKEND: Described = Described {
    medium: Medium::Image,
    ..Described::new("braincopter", "The program hidden in a picture", emit)
};

fn emit(job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
    let (route, (carrier, mut change)) = (job.route()?, readable_carrier(job)?);
    let edit =
        |mut row: Row<'_>| (hide(route, &mut row), transparency::on_path(route, &mut row, 1));
    let mut transparent = 0;
    let gather = |(part, count)| {
        change += part;
        transparent += count;
    };
    carrier.write_edited(edit, gather, job.encoding(), out)?;
    transparency::warn(job, transparent);
    Ok(change.into())
}

/// The carrier, retouched so that the hidden program reads back, and the change that this took.
pub(in crate::back) fn readable_carrier(job: Job<'_>) -> Result<(Picture, Change), Error> {
    let (route, mut carrier) = (job.route()?, job.take_carrier()?);
    let edit = |mut row: Row<'_>| _ = hide(route, &mut row);
    let change = Dialect::Braincopter.read_back(route, &mut carrier, edit, NonZero::<u32>::MIN)?;
    Ok((carrier, change))
}

/// Puts the route's cells into one row of its carrier. Pixels off the path stay as they are.
pub(in crate::back) fn hide(route: &Route, row: &mut Row<'_>) -> Change {
    let (mut cells, mut change) =
        (vec![Instruction::Nop; route.grid().size().width() as usize], Change::default());
    route.grid().read_row(row.y, &mut cells);
    for columns in route.visited(row.y) {
        change += row.nudge(columns.start, &cells[columns.start as usize..columns.end as usize]);
    }
    change
}
