//! A maze.

use std::io::{self, Write};
use std::sync::{Arc, OnceLock};

use super::{Run, Subject};
use crate::diagnostic::{Diagnostic, Error, Span};
use crate::ir::{Balanced, Grid, Look, Program, Raster, Terrain};
use crate::pass::maze::{Regions, Survey};
use crate::pass::printer;
use crate::wording::{counted, grouped};

pub(super) struct Maze {
    terrain: Arc<Raster<Terrain>>,
    /// `check` never needs it.
    survey: OnceLock<Survey>,
}

impl Maze {
    pub(super) fn new(terrain: Arc<Raster<Terrain>>) -> Self {
        Self { terrain, survey: OnceLock::new() }
    }

    fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| Survey::new(Arc::clone(&self.terrain)))
    }
}

impl Subject for Maze {
    fn program(&self) -> Result<Balanced, Diagnostic> {
        let mut bytes = Program::new();
        for (line, start) in self.survey().lines() {
            bytes.extend_from(line, self.terrain.origin(start).unwrap_or(Span::before(0)));
        }
        printer(&bytes)
    }

    fn run(&self, run: Run<'_>) -> Result<(), Error> {
        Ok(self.survey().lines().try_for_each(|(line, _)| run.output.write_all(&line))?)
    }

    fn drawing(&self) -> Option<&dyn Grid<Look>> {
        Some(self.survey())
    }

    fn describe(&self, out: &mut dyn Write) -> io::Result<()> {
        let floor = self.terrain.cells().iter().filter(|&&cell| cell == Terrain::Floor).count();
        let components = Regions::of_floor(&self.terrain).count();
        let cuts = self.survey().cuts().iter().filter(|&&cut| cut).count();
        writeln!(out, "size      {}", self.terrain.size())?;
        let (cells, components) = (grouped(floor as u64), counted(components.into(), "component"));
        writeln!(
            out,
            "floor     {cells} of {}, in {components}",
            counted(self.terrain.cells().len() as u64, "cell")
        )?;
        writeln!(out, "cuts      {} (◆)", counted(cuts as u64, "cut point"))
    }
}
