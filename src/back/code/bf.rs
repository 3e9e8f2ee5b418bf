//! The `bf` backend: the commands and nothing else, on one line.

use std::io::Write;

use boustro::{Emitted, Error, Job};

use crate::back::Described;

pub(super) static BACKEND: Described = Described {
    extensions: &["bf", "b"],
    ..Described::new("bf", "Plain BF, without comments", emit)
};

fn emit(job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
    for commands in job.program()?.ops().chunks(1 << 16) {
        out.write_all(
            &commands.iter().map(|command| command.symbol().as_bytes()[0]).collect::<Vec<_>>(),
        )?;
    }
    out.write_all(b"\n")?;
    Ok(Emitted::default())
}
