//! BF, from source or from the path through a grid.

use std::io::{self, Write};
use std::sync::Arc;

use super::{Run, Subject};
use crate::diagnostic::{Diagnostic, Error, Findings};
use crate::ir::{Balanced, Cells};
use crate::{engine, lint};

pub(super) struct Code {
    pub(super) program: Balanced,
    pub(super) grid: Option<Arc<Cells>>,
    /// How many pixels wide each cell of that grid was.
    pub(super) scale: u32,
}

impl Subject for Code {
    fn program(&self) -> Result<Balanced, Diagnostic> {
        Ok(self.program.clone())
    }

    fn run(&self, Run { options, input, output, source }: Run<'_>) -> Result<(), Error> {
        engine::run(&self.program, options, input, output).map_err(|error| error.in_source(source))
    }

    fn lint(&self, text: &str, findings: &mut Findings) {
        if self.grid.is_none() {
            lint::lint(&self.program, text, findings);
        }
    }

    fn grid(&self) -> Option<Arc<Cells>> {
        self.grid.clone()
    }

    fn describe(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.scale {
            1 => Ok(()),
            scale => writeln!(out, "enlarged  {scale} times: each cell is {scale}x{scale} pixels"),
        }
    }
}
