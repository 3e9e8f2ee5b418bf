//! `boustro lsp`

use std::io::{self, BufReader};

use super::failure::{Failure, STDOUT};
use crate::lsp::{self, Ending};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Some editors pass this. It is the only transport.
    #[arg(long, hide = true)]
    stdio: bool,
}

pub(super) fn main() -> Result<(), Failure> {
    match lsp::serve(super::registry(), BufReader::new(io::stdin()), &mut io::stdout().lock()) {
        Ok(Ending::Orderly) => Ok(()),
        Ok(Ending::Abrupt) => Err(Failure::Reported),
        Err(error) => Err(Failure::writing(STDOUT, error)),
    }
}
