//! The analysis and `shrink`, against a naive interpreter.

use proptest::prelude::*;

use super::{Flow, shrink};
use crate::testing::{program, run, seeded};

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
            let trace = run(program.ops(), mask, &input, 5000);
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
        let (before, after) = (run(program.ops(), 0xFF, &input, 5000), run(shrink(&program).ops(), 0xFF, &input, 5000));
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
