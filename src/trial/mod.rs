//! Short runs of a program that nobody vouches for, to see what it says.

mod text;
mod unprinted;

pub(crate) use text::{quoted, text_evidence};
pub(crate) use unprinted::{Hiding, unprinted};

use std::io::{self, Cursor};

use crate::diagnostic::Span;
use crate::engine::{self, Engine, RunOptions};
use crate::ir::{Balanced, Command, Program};

/// The first bytes of an output. A write past them fails, which ends the run.
pub(crate) struct Opening(pub(crate) Cursor<[u8; 64]>);

impl Opening {
    pub(crate) fn new() -> Self {
        Self(Cursor::new([0; 64]))
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0.get_ref()[..self.0.position() as usize]
    }
}

/// A run this short is over before native code would pay.
pub(crate) fn options(max_steps: u64) -> RunOptions {
    let (max_steps, engine) = (Some(max_steps), Engine::Interpreter);
    RunOptions { max_steps, engine, ..Default::default() }
}

/// What `program` first prints with no input, in one pass over it and `steps` more steps.
pub(crate) fn opening(program: &Balanced, steps: u64) -> Opening {
    let (mut opening, options) = (Opening::new(), options(program.ops().len() as u64 + steps));
    // However the run ends, what it has printed is the answer.
    _ = engine::run(program, options, &mut io::empty(), &mut opening.0);
    opening
}

/// The evidence that what `source` first prints as plain BF is text.
pub(crate) fn printed_as_bf(source: &str) -> f64 {
    let mut program = Program::new();
    let lines = source.split(['\n', '\r']).skip(source.starts_with("#!").into());
    program
        .extend_from(lines.flat_map(str::chars).filter_map(Command::from_symbol), Span::before(0));
    Balanced::new(program).map_or(0.0, |it| text_evidence(opening(&it, 1 << 16).bytes()))
}
