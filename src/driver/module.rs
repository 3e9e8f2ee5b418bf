//! A checked program, and all that can be done with it.

use std::fmt;
use std::io::{Read, Write};
use std::sync::Arc;

use super::layout::Layout;
use super::{Canvas, Summary, suspicion};
use crate::back::{Backend, Job};
use crate::diagnostic::{Error, Report, Source};
use crate::engine::{self, RunOptions};
use crate::front::{Form, Language, Parsed};
use crate::input::Input;
use crate::ir::{Balanced, Command, Instruction, Program, Raster};
use crate::pass::{self, Map};

/// A program that has been read and found sound, from source or from an image.
pub struct Module {
    language: &'static Language,
    source: Arc<Source>,
    program: Balanced,
    /// The grid that it came in, if it came as an image.
    grid: Option<Arc<Raster<Instruction>>>,
    warnings: Report,
}

impl Module {
    /// Reads an input in the language that its content or its name suggests.
    pub fn read(mut input: Input) -> Result<Self, Error> {
        let (language, guess) = Language::detect(&mut input)?;
        match Self::analyse(input, language) {
            Ok(module) => Ok(Self { warnings: module.warnings.preceded_by(guess), ..module }),
            Err(report) => Err(report.preceded_by(guess).into()),
        }
    }

    /// Reads an input in the given language.
    pub fn read_as(input: Input, language: &'static Language) -> Result<Self, Error> {
        Ok(Self::analyse(input, language)?)
    }

    fn analyse(input: Input, language: &'static Language) -> Result<Self, Report> {
        let Parsed { source, form } = language.read(input)?;
        let (program, grid, doubt) = match form {
            Form::Program(program) => (program, None, None),
            Form::Image(grid, fidelity) => {
                let program = pass::trace(&*grid).map_err(|unbalanced| {
                    Report::new(&source, [suspicion::refusal(&unbalanced, fidelity)])
                })?;
                let doubt = suspicion::doubt(&grid, &program, fidelity);
                (program, Some(grid), doubt)
            }
        };
        Ok(Self { language, warnings: Report::new(&source, doubt), source, program, grid })
    }

    /// The language that it was read in.
    pub fn language(&self) -> &'static Language {
        self.language
    }

    /// What was found that does not stop the program. Often nothing.
    pub fn warnings(&self) -> &Report {
        &self.warnings
    }

    /// The commands. Their brackets balance.
    pub fn program(&self) -> &Program<Command> {
        &self.program
    }

    /// Runs the program to its end.
    ///
    /// `input` is read ahead. `output` gets a byte at a time, so give it a buffer; it is flushed
    /// before a read that may block, and at the end.
    pub fn run(
        &self,
        options: RunOptions,
        mut input: impl Read,
        mut output: impl Write,
    ) -> Result<(), Error> {
        engine::run(&self.program, options, &mut input, &mut output)
            .map_err(|stop| stop.explain(&self.program, &self.source))
    }

    /// Lays the program out on `canvas`, and has `backend` write it to `out`.
    ///
    /// A program that does not fit is refused before anything is written. A damaged carrier may
    /// be found only on the way, so after an error what `out` holds should be thrown away.
    pub fn compile(
        &self,
        backend: &dyn Backend,
        canvas: Canvas,
        mut out: impl Write,
    ) -> Result<Summary, Error> {
        let Layout { route, carrier, summary } = self.lay_out(canvas)?;
        let job =
            Job { program: &self.program, layout: route.grid(), drawing: &Map(&*route), carrier };
        let change = backend.emit(job, &mut out)?.change;
        out.flush()?;
        Ok(Summary { change, ..summary })
    }

    pub(crate) fn lay_out(&self, canvas: Canvas) -> Result<Layout<'_>, Report> {
        Layout::new(&self.program, self.grid.as_deref(), canvas)
            .map_err(|diagnostic| Report::new(&self.source, [diagnostic]))
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Module")
            .field("source", &self.source)
            .field("language", &self.language.name())
            .finish_non_exhaustive()
    }
}
