//! Bytes to print.

use std::sync::Arc;

use super::{Run, Subject};
use crate::diagnostic::{Diagnostic, Error};
use crate::ir::{Balanced, Program};
use crate::pass;

pub(super) struct Message(pub(super) Program<u8>);

impl Subject for Message {
    fn program(&self) -> Result<Arc<Balanced>, Diagnostic> {
        pass::printer(&self.0).map(Arc::new)
    }

    fn run(&self, run: Run<'_>) -> Result<(), Error> {
        Ok(run.output.write_all(self.0.ops())?)
    }
}
