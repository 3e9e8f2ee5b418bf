//! Flex statements.

use std::io::{self, Write};
use std::sync::Arc;

use super::{Run, Subject};
use crate::diagnostic::{Code, Diagnostic, Error, Findings};
use crate::ir::{Balanced, Face, Flexing, Grid, Look, Program};
use crate::pass::flex::{self, State, Strips};
use crate::pass::printer;
use crate::wording::{counted, printable};

/// `inspect` lists this many moves of a statement, and then only its last state.
const MOVES_SHOWN: usize = 1000;

pub(super) struct Flexagons {
    flexings: Arc<[Flexing]>,
    strips: Strips,
}

impl Flexagons {
    pub(super) fn new(flexings: Arc<[Flexing]>) -> Self {
        Self { strips: Strips::new(Arc::clone(&flexings)), flexings }
    }
}

impl Subject for Flexagons {
    fn program(&self) -> Result<Balanced, Diagnostic> {
        let mut bytes = Program::new();
        for flexing in self.flexings.iter() {
            bytes.extend_from(flex::result(flexing).bytes().chain(*b"\n"), flexing.origin);
        }
        printer(&bytes)
    }

    fn run(&self, run: Run<'_>) -> Result<(), Error> {
        let print = |flexing| writeln!(run.output, "{}", flex::result(flexing));
        Ok(self.flexings.iter().try_for_each(print)?)
    }

    fn faults(&self, findings: &mut Findings) {
        for Flexing { moves, .. } in self.flexings.iter() {
            if let Err(illegal) = flex::evaluate(moves) {
                findings.add_with(Code::IllegalFlex, || illegal.diagnostic(moves));
            }
        }
    }

    fn drawing(&self) -> Option<&dyn Grid<Look>> {
        Some(&self.strips)
    }

    fn flexings(&self) -> &[Flexing] {
        &self.flexings
    }

    fn describe(&self, out: &mut dyn Write) -> io::Result<()> {
        (1..).zip(self.flexings.iter()).try_for_each(|(number, flexing)| {
            writeln!(out, "\nstatement {number}")?;
            describe(flexing, out)
        })
    }
}

fn describe(Flexing { strip, moves, .. }: &Flexing, out: &mut dyn Write) -> io::Result<()> {
    let faces = Face::ALL.map(|face| format!("{} {}", face.digit(), strip.reading(face)));
    writeln!(out, "faces     {}", printable(&faces.join("  ")))?;
    let line =
        |name: &str, state: State| format!("{name:<9} {}", printable(&state.describe(strip)));
    writeln!(out, "{}", line("start", State::START))?;
    for (next, state) in moves.ops().iter().zip(flex::states(moves)).take(MOVES_SHOWN) {
        writeln!(out, "{}", line(next.word(), state))?;
    }
    if let Some((index, state)) = flex::states(moves).skip(MOVES_SHOWN).enumerate().last() {
        writeln!(out, "{} (after {})", line("…", state), counted(index as u64 + 1, "more move"))?;
    }
    match flex::evaluate(moves) {
        Err(illegal) => writeln!(out, "{:<9} illegal", moves.ops()[illegal.index].word()),
        Ok(_) => Ok(()),
    }
}
