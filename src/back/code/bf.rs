//! The `bf` backend: the commands and nothing else, on one line.

use std::io::Write;

use boustro::{Emitted, Error, Job};

use crate::back::Described;

pub(super) static BACKEND: Described = Described {
    extensions: &["bf", "b"],
    wrote,
    ..Described::new("bf", "Plain BF, without comments", emit)
};

fn wrote(file: &[u8]) -> bool {
    let is_command = |byte: &u8| b"><+-.,[]".contains(byte);
    file.strip_suffix(b"\n").is_some_and(|line| line.iter().all(is_command))
}

fn emit(job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
    for commands in job.program()?.ops().chunks(1 << 16) {
        out.write_all(
            &commands.iter().map(|command| command.symbol().as_bytes()[0]).collect::<Vec<_>>(),
        )?;
    }
    out.write_all(b"\n")?;
    Ok(Emitted::default())
}
