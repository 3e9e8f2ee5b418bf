//! What the unit tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{Balanced, Command, Input, Module};

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub(crate) fn program(text: &str) -> Balanced {
    Module::read(Input::from_bytes("a.bf", text)).unwrap().program().unwrap()
}

/// What a plain interpreter saw.
#[derive(Default)]
pub(crate) struct Trace {
    pub(crate) output: Vec<u32>,
    pub(crate) ended: bool,
    pub(crate) visited: Vec<bool>,
    pub(crate) first_underflow: Option<usize>,
    pub(crate) rightmost: i64,
    pub(crate) has_wrapped: bool,
}

/// Runs at most so many `steps` on cells whose largest value is `mask`.
pub(crate) fn run(commands: &[Command], mask: u32, mut input: &[u32], steps: u64) -> Trace {
    let (mut tape, mut head, mut at) = (rustc_hash::FxHashMap::<i64, u32>::default(), 0, 0);
    let mut trace = Trace { visited: vec![false; commands.len()], ..Trace::default() };
    let nesting = |it| isize::from(it == Command::Open) - isize::from(it == Command::Close);
    for _ in 0..steps {
        let Some(&command) = commands.get(at) else { return Trace { ended: true, ..trace } };
        let cell = tape.entry(head).or_default();
        trace.visited[at] = true;
        trace.has_wrapped |=
            [(Command::Increment, mask), (Command::Decrement, 0)].contains(&(command, *cell));
        match command {
            Command::Increment => *cell = (*cell + 1) & mask,
            Command::Decrement => *cell = (*cell + mask) & mask,
            Command::Output => trace.output.push(*cell),
            Command::Input => *cell = input.split_off_first().copied().unwrap_or(*cell),
            Command::Right => head += 1,
            Command::Left => head -= 1,
            _ if (command == Command::Open) == (*cell == 0) => {
                let mut depth = nesting(command);
                while depth != 0 {
                    at = at.wrapping_add_signed(nesting(command));
                    depth += nesting(commands[at]);
                }
            }
            _ => {}
        }
        trace.first_underflow = trace.first_underflow.or((head < 0).then_some(at));
        (trace.rightmost, at) = (trace.rightmost.max(head), at + 1);
    }
    trace
}
