//! The `ir` backend: the optimised program as pseudo-code.

mod characters;

use std::io::{BufWriter, Write};

use boustro::optimiser::Ir;
use boustro::{Emitted, Error, Job};

use super::ir_options::{self, CELL_BITS, OPTIMISER, TAPE};
use crate::back::Described;
use crate::back::code::positions::{Positions, commented};
use crate::back::stamp::all_lines;
use characters::InputTracker;

pub(super) static BACKEND: Described = Described {
    extensions: &["ir"],
    options: &[CELL_BITS, TAPE, OPTIMISER],
    wrote,
    ..Described::new("ir", "The optimised program as pseudo-code", emit)
};

fn wrote(file: &[u8]) -> bool {
    // A line that continues another has no comment, and any other comment ends with a place.
    let has_place = |line: &str| {
        let place = line.rsplit_once("  # ").map(|(_, comment)| comment.trim_end_matches(')'));
        place.is_some_and(|it| it.ends_with(char::is_numeric) && it.contains([':', '(']))
    };
    let is_statement = |line: &str| has_place(line) || !line.is_empty() && !line.contains('#');
    let first = file.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    all_lines(first, has_place) && all_lines(file, is_statement)
}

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
