//! The `brainloller` backend: each command and turn as its fixed colour.

use std::io::Write;

use super::{Backend, Emitted, Job, Medium};
use crate::diagnostic::{Code, Diagnostic, Error, Report};
use crate::ir::{Instruction, Size};
use crate::picture::Picture;

/// Nearly black. It is a NOP in Braincopter too, so that padding never makes that the longer reading.
const BACKGROUND: [u8; 3] = [0, 0, 10];

pub(super) struct Brainloller;

impl Backend for Brainloller {
    fn name(&self) -> &'static str {
        "brainloller"
    }

    fn description(&self) -> &'static str {
        "The program in Brainloller's ten colours"
    }

    fn medium(&self) -> Medium {
        Medium::Image
    }

    /// Any other colour is a NOP, so a carrier shows wherever there is no command or turn.
    fn emit(&self, job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
        let (layout, path, scale) = (job.layout()?, job.0.path()?, job.0.scale());
        let size = layout.size();
        let scaled =
            Size::new(size.width().saturating_mul(scale), size.height().saturating_mul(scale));
        let scaled = scaled.map_err(|error| {
            let message = format!("{size} cannot be enlarged {scale} times: {error}");
            Report::new(
                job.0.source(),
                [Diagnostic::new(Code::TooLarge, message, "use a smaller `--scale`")],
            )
        })?;
        let mut picture = match job.0.has_carrier() {
            true => job.0.carrier()?,
            false => Picture::from_rgb(size, BACKGROUND.repeat(size.area())),
        };
        let (channels, row_bytes) = (picture.header.channels as usize, picture.header.row_bytes());
        let mut cells = vec![Instruction::Nop; size.width() as usize];
        picture.edit(|bytes| {
            for (y, row) in (0..).zip(bytes.chunks_exact_mut(row_bytes)) {
                layout.read_row(y, &mut cells);
                for x in path.stretches(y).into_iter().flatten().map(|x| x as usize) {
                    paint(&mut row[x * channels..][..3], cells[x]);
                }
            }
        })?;
        picture.scaled(scaled)?.write(job.0.encoding(), out)?;
        Ok(Emitted::default())
    }
}

/// A NOP is moved well clear of the ten colours, or it would look like Braincopter's work.
fn paint(pixel: &mut [u8], cell: Instruction) {
    let is_near =
        |colour: [u8; 3]| colour.iter().zip(&*pixel).all(|(own, other)| own.abs_diff(*other) < 8);
    match cell.brainloller() {
        Some(colour) => pixel.copy_from_slice(&colour),
        None if Instruction::ALL.iter().filter_map(|it| it.brainloller()).any(is_near) => {
            pixel[2] ^= 16
        }
        None => {}
    }
}
