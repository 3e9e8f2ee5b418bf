//! What the commands need from a source, whichever form its front end gave it.

mod code;
mod flex;
mod maze;
mod message;

use std::io::{self, Read, Write};
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Error, Findings, Source};
use crate::engine::RunOptions;
use crate::front::Form;
use crate::ir::{Balanced, Cells, Flexing, Grid, Look, Notation};
use crate::pass;
use code::Code;

pub(super) trait Subject: Send + Sync {
    /// BF that does what [`Self::run`] does.
    fn program(&self) -> Result<Balanced, Diagnostic>;

    fn run(&self, run: Run<'_>) -> Result<(), Error>;

    /// Adds the faults that a run is sure to meet. They stop a compilation, but not a run.
    fn faults(&self, _: &mut Findings) {}

    /// Adds what is legal in its text, but likely a mistake.
    fn lint(&self, _text: &str, _: &mut Findings) {}

    /// The grid of instructions that it came as, if it came as one.
    fn grid(&self) -> Option<Arc<Cells>> {
        None
    }

    /// Its own drawing. With none, it is drawn as the layout of its program.
    fn drawing(&self) -> Option<&dyn Grid<Look>> {
        None
    }

    fn flexings(&self) -> &[Flexing] {
        &[]
    }

    /// Writes the lines of `inspect` that are its own.
    fn describe(&self, _: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}

pub(super) struct Run<'a> {
    pub(super) options: RunOptions,
    pub(super) input: &'a mut dyn Read,
    pub(super) output: &'a mut dyn Write,
    pub(super) source: &'a Arc<Source>,
}

/// The one place where the forms are told apart. With no subject, the findings hold an error.
pub(super) fn of(form: Form, findings: &mut Findings) -> Option<Box<dyn Subject>> {
    Some(match form {
        Form::Commands(program) => Box::new(Code { program: program.ok()?, grid: None, scale: 1 }),
        Form::Traced { grid, program, scale } => {
            Box::new(Code { program, grid: Some(grid), scale })
        }
        Form::Map(grid) => {
            let program = pass::trace(&*grid).map_err(|unbalanced| {
                unbalanced.errors().for_each(|it| it.report(Notation::Map, findings))
            });
            Box::new(Code { program: program.ok()?, grid: Some(grid), scale: 1 })
        }
        Form::Flexings(flexings) => Box::new(flex::Flexagons::new(flexings)),
        Form::Terrain(terrain) => Box::new(maze::Maze::new(terrain)),
        Form::Bytes(bytes) => Box::new(message::Message(bytes)),
        Form::Image(_) | Form::Nothing => return None,
    })
}
