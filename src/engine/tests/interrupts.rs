//! A run that is stopped from outside must show a state that the source really passes through.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use proptest::test_runner::TestRunner;

use super::differential::{PATIENCE, any_case};
use super::*;
use crate::testing::seeded;

/// Whether the definition comes to this outcome, or passes through it, within so many steps.
fn is_real(case: &Case, found: &Outcome, steps: u64) -> bool {
    let (moments, whole) = naive::moments(&case.clone().with(|it| it.max_steps = Some(steps)));
    let End::Interrupted(next) = found.end else { return *found == whole };
    let mut tape = BTreeMap::new();
    moments.iter().any(|it| {
        tape.insert(it.head, it.value);
        let cells = || tape.iter().map(|(&at, &value)| (at, value)).filter(|it| it.1 != 0);
        (it.next, it.head, it.written) == (next, found.head, found.output.len())
            && cells().eq(found.tape.iter().copied())
    })
}

/// Returns whether the run was stopped.
fn check(case: Case) -> bool {
    let whole = naive::run(&case.clone().with(|options| options.max_steps = Some(PATIENCE)));
    // With wide cells, a closed form may go further than the definition can follow.
    let is_too_long =
        matches!(whole.end, End::OutOfSteps(_)) && case.options.cell_bits != CellBits::Eight;
    if is_too_long || whole.output.len() < case.stop_after {
        return false;
    }
    let polling = case.clone().with(|options| options.timeout = Some(Duration::MAX));
    let mut outcomes = Vec::from(polling.run_every_way(PASSES));
    outcomes.dedup();
    // A sweep along the tape may also outrun the definition: it stops only when the tape must grow.
    let is_in_reach =
        |it: &&Outcome| it.head.abs() < 200 || !matches!(whole.end, End::OutOfSteps(_));
    for found in outcomes.iter().filter(is_in_reach) {
        let mut bounds = [PATIENCE / 100, PATIENCE, 20 * PATIENCE].into_iter();
        assert!(bounds.any(|steps| is_real(&case, found, steps)), "{case:?}\n{found:?}");
    }
    matches!(outcomes[0].end, End::Interrupted(_))
}

#[test]
fn a_stopped_run_is_at_a_step_of_the_definition() {
    let stopped = AtomicU32::new(0);
    let trial = |(case, stop_after): (Case, usize)| {
        // The guards come first, so that the polls get their turn.
        let text = format!("{}.{}", snippets::at(1, "[]"), case.text);
        stopped.fetch_add(check(Case { text, stop_after, ..case }).into(), Ordering::Relaxed);
        Ok(())
    };
    TestRunner::new(seeded(3000)).run(&(any_case(), 1..3usize), trial).unwrap();
    assert!(stopped.into_inner() > 300);
}

#[test]
fn cells_that_are_kept_in_registers_are_stored_at_a_poll() {
    let text = ",>,<.[-->+++<]";
    let code = compile_polling(text);
    assert!(code.polls.iter().any(|poll| code.spills_at(poll.op as usize).count() == 2));
    assert!(check(Case { stop_after: 1, ..Case::new(text).reading(&[8, 1]) }));
}

#[test]
fn a_run_that_is_stopped_in_a_read_shows_the_tape_before_it() {
    struct Stalled;
    impl Read for Stalled {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::ErrorKind::TimedOut.into())
        }
    }
    for engine in ENGINES {
        let options = RunOptions { engine, timeout: Some(Duration::MAX), ..RunOptions::default() };
        let stopped = run(&program("+++>++>,<<[-]>[-]"), options, &mut Stalled, &mut Vec::new());
        let json = stopped.unwrap_err().report().render(crate::Format::Json);
        assert!(json.contains(r#""tape":{"head":2,"first":0,"cells":[3,2,0]}"#), "{json}");
    }
}

#[test]
fn only_loops_that_may_take_long_are_polled() {
    let polled = |text| compile_polling(text).polls.iter().map(|it| it.command).collect::<Vec<_>>();
    assert!(polled(",[>]+[[->+<]<<]").is_empty());
    assert_eq!(polled(",[[>]<]"), [6]);
    assert_eq!(polled(",[.>]"), [4]);
    assert_eq!(polled(",[>[>[-]]<]"), [10]);
    assert_eq!(polled(&",[>]".repeat(10)), [33]);
}

fn compile_polling(text: &str) -> Bytecode {
    let program = program(text);
    let mut compiler = Compiler::new(&program, RunOptions::default());
    compiler.tuning = lower::Tuning { favours_registers: true, polls: true };
    compiler.bytecode(0..text.len(), Default::default())
}
