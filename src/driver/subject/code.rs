//! BF, from source or from the path through a grid.

use std::sync::Arc;

use super::{Run, Subject};
use crate::diagnostic::{Diagnostic, Error, Findings};
use crate::ir::{Balanced, Instruction, Raster};
use crate::{engine, lint};

pub(super) struct Code {
    pub(super) program: Arc<Balanced>,
    pub(super) grid: Option<Arc<Raster<Instruction>>>,
}

impl Subject for Code {
    fn program(&self) -> Result<Arc<Balanced>, Diagnostic> {
        Ok(Arc::clone(&self.program))
    }

    fn run(&self, Run { options, input, output, source }: Run<'_>) -> Result<(), Error> {
        engine::run(&self.program, options, input, output)
            .map_err(|stop| stop.explain(&self.program, source))
    }

    fn lint(&self, text: &str, findings: &mut Findings) {
        if self.grid.is_none() {
            lint::lint(&self.program, text, findings);
        }
    }

    fn grid(&self) -> Option<Arc<Raster<Instruction>>> {
        self.grid.clone()
    }
}
