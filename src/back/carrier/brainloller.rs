//! The `brainloller` backend: each command and turn as its fixed colour.

use std::io::Write;
use std::num::NonZero;

use boustro::{
    BackendOption, Code, Diagnostic, Dialect, Emitted, Error, Instruction, Job, Medium, Picture,
    Route, Row,
};

use super::transparency;
use crate::back::{Described, stamp};

/// Nearly black. The colour is a NOP in Braincopter too, so padding adds no commands to that reading.
const BACKGROUND: [u8; 3] = [0, 0, 10];

const SCALE: BackendOption = BackendOption::new::<NonZero<u32>>(
    "scale",
    "N",
    "Draw each Brainloller cell as a square of this many pixels",
);

pub(super) static BACKEND: Described = Described {
    medium: Medium::Image,
    options: &[SCALE],
    wrote,
    ..Described::new("brainloller", "The program in Brainloller's ten colours", emit)
};

fn wrote(file: &[u8]) -> bool {
    let colours = Instruction::ALL.map(|cell| Dialect::Brainloller.colour(BACKGROUND, cell));
    // A signature nudges some of the background.
    let is_background = |it: [u8; 3]| it.iter().zip(BACKGROUND).all(|(a, b)| a.abs_diff(b) <= 4);
    stamp::is_our_png(file, |_, colour| colours.contains(&colour) || is_background(colour))
}

/// All but ten colours are NOPs, so a carrier shows wherever there is no command or turn.
fn emit(job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
    let (route, scale) = (job.route()?, job.option(&SCALE)?.unwrap_or(NonZero::<u32>::MIN));
    let size = route.grid().size();
    let blank = || Picture::from_rows(size, |_, row| row.fill(BACKGROUND));
    let mut picture = job.scrubbed_carrier()?.unwrap_or_else(blank);
    let unscaled = |mut row: Row<'_>| draw(route, &mut row, 1);
    Dialect::Brainloller.read_back(route, &mut picture, unscaled, scale)?;

    let picture = picture.scaled(scale).map_err(|error| {
        let message = format!("{size} cannot be enlarged {scale} times: {error}");
        Diagnostic::new(Code::TOO_LARGE, message, "use a smaller `--scale`")
    })?;
    let edit = |mut row: Row<'_>| {
        draw(route, &mut row, scale.get());
        transparency::on_path(route, &mut row, scale.get())
    };
    let mut transparent = 0;
    picture.write_edited(edit, |count| transparent += count, job.encoding(), out)?;
    transparency::warn(job, transparent);
    Ok(Emitted::default())
}

/// Paints the path's cells in one row of pixels.
fn draw(route: &Route, row: &mut Row<'_>, scale: u32) {
    let (y, mut cells) =
        (row.y / scale, vec![Instruction::Nop; route.grid().size().width() as usize]);
    route.grid().read_row(y, &mut cells);
    for x in route.visited(y).into_iter().flatten() {
        for pixel in row.colours(x * scale..(x + 1) * scale) {
            *pixel = Dialect::Brainloller.colour(*pixel, cells[x as usize]);
        }
    }
}
