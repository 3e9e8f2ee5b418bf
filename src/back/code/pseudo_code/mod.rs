//! The `ir` backend: the optimised program as pseudo-code.

mod characters;

use std::io::{BufWriter, Write};

use boustro::optimiser::Ir;
use boustro::{Emitted, Error, Job};

use super::ir_options::{self, CELL_BITS, OPTIMISER, TAPE};
use crate::back::Described;
use crate::back::code::positions::{Positions, commented};
use characters::InputTracker;

pub(super) static BACKEND: Described = Described {
    extensions: &["ir"],
    options: &[CELL_BITS, TAPE, OPTIMISER],
    ..Described::new("ir", "The optimised program as pseudo-code", emit)
};

fn emit(job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
    let options = ir_options::read(job)?;
    let ir = Ir::new(job.program()?, options)?;
    let (mut positions, mut input) = (Positions::new(job)?, InputTracker::new(options.cell_bits));
    let mut out = BufWriter::with_capacity(1 << 16, out);
    for statement in ir.statements() {
        let characters = input.compared_characters(&statement.action).into_iter();
        let characters: String = characters.map(|it| format!("{it:?} ")).collect();
        let comment = characters + &positions.next(&statement);
        writeln!(out, "{}", commented(&statement.to_string(), "#", &comment))?;
    }
    out.flush()?;
    Ok(Emitted::default())
}
