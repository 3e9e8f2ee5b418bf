//! The analysis and `shrink`, against a naive interpreter.

use std::collections::HashMap;

use proptest::prelude::*;

use super::{Flow, shrink};
use crate::ir::Command;
use crate::testing::{program, seeded};

#[derive(PartialEq, Debug)]
struct Trace {
    output: Vec<u32>,
    ended: bool,
    visited: Vec<bool>,
    first_underflow: Option<usize>,
}

fn run(commands: &[Command], mask: u32, mut input: &[u32]) -> Trace {
    let (mut tape, mut head, mut at) = (HashMap::<i64, u32>::new(), 0, 0);
    let mut trace = Trace {
        output: vec![],
        ended: false,
        visited: vec![false; commands.len()],
        first_underflow: None,
    };
    for _ in 0..5000 {
        let Some(&command) = commands.get(at) else { return Trace { ended: true, ..trace } };
        trace.visited[at] = true;
        let cell = tape.entry(head).or_default();
        match command {
            Command::Increment => *cell = (*cell + 1) & mask,
            Command::Decrement => *cell = (*cell + mask) & mask,
            Command::Output => trace.output.push(*cell),
            Command::Input => *cell = input.split_off_first().copied().unwrap_or(*cell),
            Command::Right => head += 1,
            Command::Left => head -= 1,
            _ if (command == Command::Open) == (*cell == 0) => {
                let nesting =
                    |it| isize::from(it == Command::Open) - isize::from(it == Command::Close);
                let (direction, mut depth) = (nesting(command), nesting(command));
                while depth != 0 {
                    at = at.wrapping_add_signed(direction);
                    depth += nesting(commands[at]);
                }
            }
            _ => {}
        }
        trace.first_underflow = trace.first_underflow.or((head < 0).then_some(at));
        at += 1;
    }
    trace
}

fn any_program() -> impl Strategy<Value = String> {
    let piece = "[-+<>.,]{0,4}".prop_recursive(3, 16, 3, |inner| {
        prop::collection::vec(inner, 0..3).prop_map(|body| format!("[{}]", body.concat()))
    });
    prop::collection::vec(prop_oneof![piece, "[+>]{1,3}"], 0..8).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn what_is_called_certain_happens(text in any_program(), input in prop::collection::vec(0..3u32, 0..3)) {
        let program = program(&text);
        let flow = Flow::of(&program);
        for mask in [0xFF, 0xFFFF] {
            let trace = run(program.ops(), mask, &input);
            prop_assert!(!(trace.ended && flow.endless.is_some()));
            prop_assert!(flow.skipped.iter().all(|(skipped, _)| !trace.visited[skipped.clone()][1..].contains(&true)));
            if let Some(index) = flow.underflow.filter(|&index| trace.ended || trace.visited[index]) {
                prop_assert!(trace.first_underflow.is_some_and(|first| first <= index));
            }
        }
    }

    #[test]
    fn a_shrunk_program_behaves_the_same(text in any_program(), input in prop::collection::vec(0..3u32, 0..3)) {
        let program = program(&text);
        let (before, after) = (run(program.ops(), 0xFF, &input), run(shrink(&program).ops(), 0xFF, &input));
        if before.ended {
            prop_assert_eq!((after.ended, after.output), (true, before.output));
        } else {
            prop_assert!(after.output.starts_with(&before.output));
        }
    }
}

#[test]
fn shrinking_drops_pairs_comments_and_dead_code() {
    let shrunk = shrink(&program("[a, b.] +-[.] ,>+-<[.-][.] >[-]<+. >+"));
    assert_eq!(shrunk.ops().iter().map(|command| command.symbol()).collect::<String>(), ",[.-]+.");
}
