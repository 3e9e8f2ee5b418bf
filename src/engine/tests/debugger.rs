//! A session must agree with the definition, on any walk through the steps of a run.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::differential::any_case;
use super::naive::Moment;
use super::*;
use crate::debugger::{Direction, Event, Motion, Session};
use crate::testing::seeded;
use crate::{Code, Source};
use Direction::*;
use Motion::*;

const STEPS: u64 = 3000;

#[derive(Clone, Debug)]
enum Action {
    Go(Direction, Motion),
    /// Begins a motion, and gives it up after so many slices.
    Pause(Direction, usize),
    Break(Vec<Index>),
    Watch(Vec<i64>),
}

fn action() -> impl Strategy<Value = Action> {
    let direction = || select(&[Forwards, Forwards, Backwards]);
    prop_oneof![
        8 => (direction(), select(&[Step, Over, Out, Continue, Continue])).prop_map(|it| Action::Go(it.0, it.1)),
        2 => (direction(), 0..9usize).prop_map(|it| Action::Pause(it.0, it.1)),
        2 => vec(any::<Index>(), 0..3).prop_map(Action::Break),
        1 => vec(-2..9i64, 0..3).prop_map(Action::Watch),
    ]
}

fn session(case: &Case) -> Session {
    Session::new(
        (program(&case.text), Default::default()),
        &Source::text("a.bf", &case.text),
        case.options,
    )
    .unwrap()
}

/// The motions by their definitions, on a list of all the moments of the run.
struct Model {
    text: String,
    moments: Vec<Moment>,
    end: End,
    breakpoints: Vec<usize>,
    watchpoints: Vec<i64>,
}

impl Model {
    /// The `[` of each loop that is open before a command.
    fn loops(&self, next: usize) -> Vec<usize> {
        let partners = naive::partners(&self.text);
        (0..next).rev().filter(|&at| &self.text[at..=at] == "[" && partners[at] >= next).collect()
    }

    /// The watched cell that the step after moment `at` changes.
    fn change(&self, at: usize) -> Option<String> {
        let (before, after) = (self.moments[at], self.moments[at + 1]);
        let is_changed = before.head == after.head && before.value != after.value;
        (is_changed && self.watchpoints.contains(&(before.head as i64)))
            .then(|| format!("Watchpoint({})", before.head))
    }

    fn go(&self, from: usize, direction: Direction, motion: Motion) -> (usize, String) {
        let (partners, next) = (naive::partners(&self.text), self.moments[from].next);
        let inner = self.loops(next).first().copied();
        let goal = match (direction, motion) {
            (Forwards, Over) if self.text[next..].starts_with('[') => Some(partners[next] + 1),
            (Backwards, Over) if self.text[..next].ends_with(']') => Some(partners[next - 1]),
            (Forwards, Out) => Some(inner.map_or(self.text.len(), |open| partners[open] + 1)),
            (Backwards, Out) => inner,
            _ => None,
        };
        let is_one_step = goal.is_none() && matches!(motion, Step | Over);
        let arrival = |at: usize| match self.moments[at].next {
            next if is_one_step || Some(next) == goal => Some("Arrived".to_owned()),
            next => self.breakpoints.contains(&next).then(|| "Breakpoint".into()),
        };
        let last = self.moments.len() - 1;
        if direction == Forwards {
            let end = if self.end == End::Finished { "End" } else { "Fault" };
            let mut events =
                (from + 1..=last).filter_map(|at| Some((at, self.change(at - 1).or(arrival(at))?)));
            return events.next().unwrap_or((last, end.into()));
        }
        let event = |at| self.change(at).filter(|_| !is_one_step).or(arrival(at));
        (0..from).rev().find_map(|at| Some((at, event(at)?))).unwrap_or((0, "Start".into()))
    }
}

fn walk(case: &Case, actions: &[Action], (interval, snapshots): (i64, usize)) {
    let (moments, whole) = naive::moments(case);
    let (breakpoints, watchpoints) = Default::default();
    let mut model =
        Model { text: case.text.clone(), moments, end: whole.end, breakpoints, watchpoints };
    let (mut session, mut output, mut input) = (session(case), Vec::new(), case.input.chunks(3));
    session.shrink(interval, snapshots);
    for action in actions {
        match *action {
            Action::Go(direction, motion) => {
                let expected = model.go(session.status().steps as usize, direction, motion);
                session.begin(direction, motion);
                let event = loop {
                    match session.advance() {
                        Some(Event::NeedsInput) => match input.next() {
                            Some(bytes) => assert!(session.give_input(bytes)),
                            None => session.end_input(),
                        },
                        Some(Event::Fault(_)) => break "Fault".into(),
                        Some(event) => break format!("{event:?}"),
                        None => {}
                    }
                };
                assert_eq!((session.status().steps as usize, event), expected, "{action:?}");
            }
            Action::Pause(direction, slices) => {
                session.begin(direction, Continue);
                (0..slices).for_each(|_| drop(session.advance()));
            }
            Action::Break(ref places) => {
                model.breakpoints = places.iter().map(|it| it.index(case.text.len() + 1)).collect();
                session.set_breakpoints(model.breakpoints.clone());
            }
            Action::Watch(ref cells) => {
                model.watchpoints = cells.clone();
                session.set_watchpoints(cells.clone());
            }
        }
        let Moment { next, head, read, written, .. } =
            model.moments[session.status().steps as usize];
        assert_eq!((session.status().next_command, session.status().head), (next, head as i64));
        assert_eq!(
            (session.status().bytes_read, session.status().bytes_written),
            (read, written as u64)
        );
        assert!(session.loops().map(|it| it.open()).eq(model.loops(next)));
        let tape =
            naive::run(&case.clone().with(|it| it.max_steps = Some(session.status().steps))).tape;
        let cells = (-(STEPS as isize)..=STEPS as isize).map(|at| (at, session.cell(at as i64)));
        assert_eq!(cells.filter(|it| it.1 != 0).collect::<Vec<_>>(), tape);
        output.extend(session.take_output());
        assert!(output.len() >= written && whole.output.starts_with(&output));
    }
}

fn short_case() -> impl Strategy<Value = Case> {
    any_case()
        .prop_map(|case| Case { cells: 1 << 20, ..case }.with(|it| it.max_steps = Some(STEPS)))
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_walk_keeps_to_the_definition(
        case in short_case(),
        actions in vec(action(), 1..25),
        sizes in (select(&[1, 20, 300, 1 << 20]), select(&[1, 20, 1000])),
    ) {
        walk(&case, &actions, sizes);
    }
}

mod profiles {
    use super::*;
    use crate::debugger::observe::{self, Observer};
    use crate::debugger::profile::{LoopProfile, Profile};
    use crate::diagnostic::Dump;

    impl Observer for Option<Profile> {
        fn breakpoint(&mut self, _: usize, _: u64, _: Dump) {}

        fn profile(&mut self, profile: &dyn Fn() -> Profile) {
            *self = Some(profile());
        }
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn a_profile_counts_the_steps_of_the_definition(case in short_case()) {
            let (mut found, streams) = (None, (&mut case.input.as_slice() as _, &mut Vec::new() as _));
            let _ = observe::run(&program(&case.text), case.options, [], streams, &mut found);
            let (mut found, (mut taken, _)): (Profile, _) = (found.unwrap(), naive::moments(&case));
            taken.pop();
            let partners = naive::partners(&case.text);
            let count = |open, close| taken.iter().filter(|it| (open..=close).contains(&it.next)).count() as u64;
            let loops = case.text.match_indices('[').map(|(open, _)| (open, partners[open]));
            let expected = loops.filter(|&(open, close)| count(open + 1, close) > 0).map(|(open, close)| {
                let (mut at, mut own_steps) = (open + 1, count(open, close));
                while let Some(inner) = case.text[at..close].find('[').map(|it| at + it) {
                    (at, own_steps) = (partners[inner], own_steps - count(inner, partners[inner]));
                }
                LoopProfile { open, close, own_steps, total_steps: count(open, close), iterations: count(open + 1, open + 1) }
            });
            prop_assert!(found.loops.is_sorted_by(|a, b| a.own_steps >= b.own_steps));
            found.loops.sort_by_key(|it| it.open);
            prop_assert_eq!((found.steps, found.loops), (taken.len() as u64, expected.collect::<Vec<_>>()));
        }
    }
}

#[test]
fn a_countdown_that_no_stepper_could_finish_is_stepped_back_into() {
    let mut session = session(&Case::new("-[->++<]").with(|it| it.cell_bits = CellBits::ThirtyTwo));
    assert!(matches!(session.go(Forwards, Continue), Event::End));
    assert_eq!(session.status().steps, 2 + 6 * u64::from(u32::MAX));
    (0..4).for_each(|_| drop(session.go(Backwards, Step)));
    assert_eq!(
        (session.status().next_command, session.status().head, session.cell(1)),
        (4, 1, u32::MAX - 3)
    );
}

#[test]
fn a_fault_stays_until_the_session_goes_back() {
    let mut session = session(&Case::new("+[<]").with(|it| it.tape = TapeRule::Strict));
    for _ in 0..2 {
        let Event::Fault(error) = session.go(Forwards, Continue) else { panic!() };
        let report = error.report();
        assert_eq!(
            (report.diagnostics()[0].code, session.status().steps),
            (Code::TAPE_UNDERFLOW, 2)
        );
    }
    assert!(matches!(session.go(Backwards, Out), Event::Arrived));
    assert_eq!(session.status().steps, 1);
}

#[test]
fn going_back_does_not_visit_every_hit() {
    let text = "-[->+<]>>-[->+<]";
    let mut session = session(&Case::new(text).with(|it| it.cell_bits = CellBits::ThirtyTwo));
    session.go(Forwards, Continue);
    // Each stop below is hit four billion times, and then not for as long again.
    session.set_breakpoints([2]);
    session.set_watchpoints([1]);
    session.go(Backwards, Step);
    assert!(matches!(session.go(Backwards, Continue), Event::Watchpoint(1)));
    assert_eq!((session.status().next_command, session.cell(1)), (4, u32::MAX - 1));
}
