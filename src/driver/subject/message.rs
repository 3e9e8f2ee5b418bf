//! Bytes to print.

use super::{Run, Subject};
use crate::diagnostic::{Diagnostic, Error};
use crate::ir::{Balanced, Program};
use crate::pass;

pub(super) struct Message(pub(super) Program<u8>);

impl Subject for Message {
    fn program(&self) -> Result<Balanced, Diagnostic> {
        pass::printer(&self.0)
    }

    fn run(&self, run: Run<'_>) -> Result<(), Error> {
        Ok(run.output.write_all(self.0.ops())?)
    }
}
