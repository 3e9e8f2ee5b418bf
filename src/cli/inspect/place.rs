//! `--at` and `--cell`: one cell, and its place in the source.

use std::io::{self, Write};

use super::pixel::Colours;
use super::region;
use crate::cli::failure::Failure;
use crate::diagnostic::{Location, Span, Terminal};
use crate::ir::Position;
use crate::map::Map;
use crate::wording::with_thousands;

pub(super) struct Place {
    pub(super) cell: Position,
    /// The place that was asked for, if the cell only holds the next thing after it.
    passed: Option<Location>,
}

impl Place {
    pub(super) fn of_cell(cell: Position, map: Map<'_>) -> Result<Self, Failure> {
        region::check_inside("the cell is at", cell, map).map(|()| Self { cell, passed: None })
    }

    pub(super) fn at(location: Location, map: Map<'_>) -> Result<Self, Failure> {
        let offset = map
            .source
            .offset(location)
            .map_err(|reason| Failure::usage(format!("the source has no {location}"), reason))?;
        let (cell, origin) = map.cell_from(offset).ok_or_else(|| {
            let message = format!("nothing at {location} or after it has a cell");
            Failure::usage(message, "the map lists the source of each row")
        })?;
        Ok(Self { cell, passed: (!origin.contains(offset)).then_some(location) })
    }

    /// Both places, what the cell holds, and its source.
    pub(super) fn write(
        &self,
        map: Map<'_>,
        colours: Option<Colours>,
        terminal: Terminal,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (cell, origin) = (self.cell, map.drawing.origin(self.cell));
        let start = |origin: Span| map.source.locate(origin).start;
        writeln!(out, "cell      {cell}")?;
        match (origin.map(start), self.passed) {
            (Some(at), Some(asked)) => writeln!(out, "at        {at}, since {asked} has no cell")?,
            (Some(at), None) => writeln!(out, "at        {at}")?,
            (None, _) => writeln!(out, "at        nowhere: this cell is not from the source")?,
        }
        writeln!(out, "holds     {}", self.content(map))?;
        if let Some(Colours { pixel, before, after }) = colours {
            match before {
                Some(before) => writeln!(out, "pixel     {pixel}: {before} before, {after} after")?,
                None => writeln!(out, "pixel     {pixel}: {after}")?,
            }
        }
        let excerpt = origin.map(|it| map.source.excerpt(it, &format!("cell {cell}"), terminal));
        excerpt.map_or(Ok(()), |excerpt| writeln!(out, "\n{excerpt}"))
    }

    fn content(&self, map: Map<'_>) -> String {
        let Some(route) = map.route else { return map.drawing.annotated(self.cell).kind().into() };
        let Some(passage) = route.passage(self.cell) else {
            return "nothing: the path never comes here".into();
        };
        let (instruction, heading) = (route.grid().cell(self.cell), passage.first_exit.name());
        let Some(command) = instruction.command() else {
            let what = if instruction.is_turn() { "a turn" } else { "a NOP" };
            return format!("{what}, from which the path heads {heading}");
        };
        let (program, cells) = (route.program(), || map.commands().map(|(at, _)| at));
        let index = cells().position(|at| at == self.cell).expect("the path visits the cell");
        let [number, count] = [index + 1, program.ops().len()].map(|it| with_thousands(it as u64));
        let partner = command.is_bracket().then(|| {
            let partner = program.table().partner(index)?;
            let at = map.source.locate(program.origin(partner)).start;
            Some(format!("; its partner is cell {}, at {at}", cells().nth(partner)?))
        });
        let partner = partner.flatten().unwrap_or_default();
        format!("`{}`, command {number} of {count}{partner}", command.symbol())
    }
}
