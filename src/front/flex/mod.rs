//! Flex: hexahexaflexagons and their moves. Its grammar is `grammar/flex.ebnf`.

mod assist;
mod drawing;
mod expand;
mod format;
mod lexer;
mod moves;
mod parser;
#[cfg(test)]
mod tests;
mod text;
mod word;

use std::any::Any;
use std::io::{self, Read, Write};

use crate::diagnostic::{Code, Diagnostic, Error, Findings};
use crate::driver::{Assistant, Language, Parsed, ReadOptions, Unit};
use crate::engine::RunOptions;
use crate::input::Input;
use crate::ir::{Balanced, Face, Grid, Look, Program, Strip};
use crate::pass::printer;
use crate::wording::{pluralised, printable};
use moves::{Illegal, Move, State};

pub(super) static LANGUAGE: Language =
    Language::new("flex", "Hexahexaflexagons and their moves", parse)
        .with_extensions(&["flex"])
        .with_lexer(lexer::tokens)
        .with_formatter(format::format);

/// What a statement prints in place of a face when one of its moves is illegal.
const REFUSAL: &str = "I can't flex that way :(";

/// `inspect` lists this many moves of a statement, and then only its last state.
const MOVES_SHOWN: usize = 1000;

fn parse(input: Input, _: &ReadOptions) -> Result<Parsed, Error> {
    Parsed::from_text(&LANGUAGE, input, |text, findings| {
        let (strips, moves): (_, Vec<_>) = parser::parse(text, findings).into_iter().unzip();
        Flexagons { strips, outcomes: moves.iter().map(moves::evaluate).collect(), moves }
    })
}

/// Each list has an entry for every statement that has no error of syntax.
struct Flexagons {
    strips: Vec<Strip>,
    moves: Vec<Program<Move>>,
    outcomes: Vec<Result<State, Illegal>>,
}

impl Flexagons {
    /// Each statement's strip, and the line that `run` prints for it.
    fn results(&self) -> impl Iterator<Item = (&Strip, String)> {
        self.strips.iter().zip(&self.outcomes).map(|(strip, outcome)| {
            (strip, outcome.map_or(REFUSAL.into(), |state| strip.reading(state.visible())))
        })
    }
}

impl Unit for Flexagons {
    fn program(&self) -> Result<Balanced, Diagnostic> {
        let mut bytes = Program::new();
        for (strip, result) in self.results() {
            bytes.extend_from(result.bytes().chain(*b"\n"), strip.origin);
        }
        printer(&bytes)
    }

    fn ignores_run_options(&self) -> bool {
        true
    }

    fn run(&self, _: RunOptions, _: &mut dyn Read, output: &mut dyn Write) -> Result<(), Error> {
        Ok(self.results().try_for_each(|(_, result)| writeln!(output, "{result}"))?)
    }

    fn runtime_errors(&self, findings: &mut Findings) {
        for (moves, outcome) in self.moves.iter().zip(&self.outcomes) {
            if let Err(illegal) = outcome {
                findings.add_with(Code::IllegalFlex, || illegal.diagnostic(moves));
            }
        }
    }

    fn drawing(&self) -> Option<&dyn Grid<Look>> {
        Some(self)
    }

    fn assistant(&self) -> Option<&dyn Assistant> {
        Some(self)
    }

    fn describe(&self, out: &mut dyn Write) -> io::Result<()> {
        for (index, (strip, moves)) in self.strips.iter().zip(&self.moves).enumerate() {
            writeln!(out, "\nstatement {}", index + 1)?;
            describe(strip, moves, out)?;
            if let Err(illegal) = self.outcomes[index] {
                writeln!(out, "{:<9} illegal", moves.ops()[illegal.index].word())?;
            }
        }
        Ok(())
    }

    fn ir(&self) -> Option<&dyn Any> {
        Some(&self.strips)
    }
}

/// The faces, and the state after each legal move.
fn describe(strip: &Strip, moves: &Program<Move>, out: &mut dyn Write) -> io::Result<()> {
    let faces = Face::ALL.map(|face| format!("{} {}", face.digit(), strip.reading(face)));
    writeln!(out, "faces     {}", printable(&faces.join("  ")))?;
    let line =
        |name: &str, state: State| format!("{name:<9} {}", printable(&state.describe(strip)));
    writeln!(out, "{}", line("start", State::START))?;
    let mut states = moves::states(moves);
    for (next, state) in moves.ops().iter().take(MOVES_SHOWN).zip(&mut states) {
        writeln!(out, "{}", line(next.word(), state))?;
    }
    if let Some((index, state)) = states.enumerate().last() {
        writeln!(
            out,
            "{} (after {})",
            line("…", state),
            pluralised(index as u64 + 1, "more move")
        )?;
    }
    Ok(())
}
