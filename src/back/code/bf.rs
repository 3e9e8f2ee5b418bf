//! The `bf` backend: the commands and nothing else, on one line.

use std::io::Write;

use boustro::{Backend, Emitted, Error, Job};

pub(super) struct Bf;

impl Backend for Bf {
    fn name(&self) -> &'static str {
        "bf"
    }

    fn description(&self) -> &'static str {
        "Plain BF, without comments"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["bf", "b"]
    }

    fn wrote(&self, file: &[u8]) -> bool {
        let is_command = |byte: &u8| b"><+-.,[]".contains(byte);
        file.strip_suffix(b"\n").is_some_and(|line| line.iter().all(is_command))
    }

    fn emit(&self, job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
        for commands in job.program()?.ops().chunks(1 << 16) {
            out.write_all(
                &commands.iter().map(|command| command.symbol().as_bytes()[0]).collect::<Vec<_>>(),
            )?;
        }
        out.write_all(b"\n")?;
        Ok(Emitted::default())
    }
}
