//! Conditions, hit counts, reads and edits must agree with a plain run, on any walk through it.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::differential::any_case;
use super::*;
use crate::Source;
use crate::debugger::{Breakpoint, Direction, Event, Motion, Session, Trigger};
use crate::testing::seeded;

const STEPS: usize = 400;

#[derive(Clone, Debug, Default)]
struct Moment {
    next: usize,
    head: i64,
    tape: BTreeMap<i64, u8>,
    written: usize,
}

impl Moment {
    fn cell(&self, number: i64) -> u8 {
        self.tape.get(&number).copied().unwrap_or(0)
    }
}

type Check<T> = (&'static str, fn(&T) -> bool);

const CONDITIONS: [Check<Moment>; 4] = [
    ("[head] > 1", |it| it.cell(it.head) > 1),
    ("[HEAD - 1] || written >= 2 && head != 1", |it| {
        it.cell(it.head - 1) != 0 || it.written >= 2 && it.head != 1
    }),
    ("[0]<=[1]", |it| it.cell(0) <= it.cell(1)),
    ("[-1] < '\\n'", |it| it.cell(-1) < 10),
];

const HITS: [Check<usize>; 4] = [
    ("2", |&it| it == 2),
    ("% 2", |it| it % 2 == 0),
    (">2", |&it| it > 2),
    ("<= 1", |&it| it <= 1),
];

/// A kind of trigger, a command or a cell, and the indices of a condition and of a hit count.
type Stop = (u8, Index, Option<usize>, Option<usize>);

#[derive(Clone, Debug)]
enum Action {
    Go(Direction, Motion),
    Stop(Vec<Stop>),
    /// A cell and its value, or with none the head's new cell.
    Set(i64, Option<u8>),
}

fn action() -> impl Strategy<Value = Action> {
    let direction = select(&[Direction::Forwards, Direction::Forwards, Direction::Backwards]);
    let stop = (0..5u8, any::<Index>(), option::of(0..4usize), option::of(0..4usize));
    prop_oneof![
        8 => (direction, select(&[Motion::Step, Motion::Continue])).prop_map(|it| Action::Go(it.0, it.1)),
        2 => vec(stop, 1..4).prop_map(Action::Stop),
        2 => (-2..5i64, option::weighted(0.7, 0..4u8)).prop_map(|it| Action::Set(it.0, it.1)),
    ]
}

#[derive(Default)]
struct Model {
    text: String,
    edits: Vec<(usize, i64, Option<u8>)>,
    /// Each with the step at which it was set.
    stops: Vec<(Breakpoint, Stop, usize)>,
}

impl Model {
    /// For each number of steps, the moment before any edits there and the moment after.
    fn moments(&self) -> Vec<[Moment; 2]> {
        let (partners, mut now, mut all) =
            (naive::partners(&self.text), Moment::default(), Vec::new());
        for steps in 0..=STEPS {
            let reached = now.clone();
            for &(_, cell, value) in self.edits.iter().filter(|it| it.0 == steps) {
                match value {
                    Some(value) => _ = now.tape.insert(cell, value),
                    None => now.head = cell,
                }
            }
            all.push([reached, now.clone()]);
            let value = now.cell(now.head);
            match self.text.as_bytes().get(now.next) {
                None => break,
                Some(b'+') => _ = now.tape.insert(now.head, value.wrapping_add(1)),
                Some(b'-') => _ = now.tape.insert(now.head, value.wrapping_sub(1)),
                Some(b'>') => now.head += 1,
                Some(b'<') => now.head -= 1,
                Some(b'.') => now.written += 1,
                Some(b'[') if value == 0 => now.next = partners[now.next],
                Some(b']') if value != 0 => now.next = partners[now.next],
                Some(_) => {}
            }
            now.next += 1;
        }
        all
    }

    /// The steps after which a command stops the run, and those after which a cell does.
    fn hits(&self, moments: &[[Moment; 2]]) -> [Vec<usize>; 2] {
        let mut found = [Vec::new(), Vec::new()];
        for (Breakpoint { trigger, .. }, (.., condition, hits), since) in &self.stops {
            let is_data = !matches!(trigger, Trigger::Command(_));
            let is_hit = |&steps: &usize| {
                let (before, now) = (
                    &moments[steps - usize::from(is_data)][1],
                    &moments[steps][usize::from(!is_data)],
                );
                let reads = |cell| {
                    before.head == cell && ".[]".contains(&self.text[before.next..=before.next])
                };
                let changes = |cell| before.cell(cell) != now.cell(cell);
                let is_met = match *trigger {
                    Trigger::Command(index) => now.next == index,
                    Trigger::Read(cell) => reads(cell),
                    Trigger::Change(cell) => changes(cell),
                    Trigger::Access(cell) => reads(cell) || changes(cell),
                };
                is_met && condition.is_none_or(|it| CONDITIONS[it].1(now))
            };
            let first = hits.map_or(0, |_| *since) + usize::from(is_data);
            let numbered = (1..).zip((first..moments.len()).filter(is_hit));
            let stopping = numbered.filter(|(number, _)| hits.is_none_or(|it| HITS[it].1(number)));
            found[usize::from(is_data)].extend(stopping.map(|(_, steps)| steps));
        }
        found
    }

    fn go(&self, from: usize, direction: Direction, motion: Motion) -> usize {
        let moments = self.moments();
        let ([commands, data], last) = (self.hits(&moments), moments.len() - 1);
        match (direction, motion) {
            (Direction::Forwards, Motion::Step) => last.min(from + 1),
            (Direction::Backwards, Motion::Step) => from.saturating_sub(1),
            (Direction::Forwards, _) => {
                commands.into_iter().chain(data).filter(|&it| it > from).min().unwrap_or(last)
            }
            (Direction::Backwards, _) => {
                let stops = commands.into_iter().chain(data.into_iter().map(|it| it - 1));
                stops.filter(|&it| it < from).max().unwrap_or(0)
            }
        }
    }

    fn set_stops(&mut self, stops: &[Stop], steps: usize) {
        let entry = |stop @ &(kind, place, condition, hits): &Stop| {
            let cell = place.index(4) as i64 - 1;
            let trigger = match kind {
                0 => Trigger::Change(cell),
                1 => Trigger::Read(cell),
                2 => Trigger::Access(cell),
                _ => Trigger::Command(place.index(self.text.len() + 1)),
            };
            let condition = condition.map(|it| CONDITIONS[it].0.parse().unwrap());
            let new =
                Breakpoint { trigger, condition, hits: hits.map(|it| HITS[it].0.parse().unwrap()) };
            let since = self.stops.iter().find(|it| it.0 == new).map_or(steps, |it| it.2);
            (new, *stop, since)
        };
        // The first stays, as when an editor sends them all again.
        self.stops =
            self.stops.first().cloned().into_iter().chain(stops.iter().map(entry)).collect();
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_walk_keeps_to_a_plain_run_with_the_same_edits(
        case in any_case(),
        actions in vec(action(), 1..30),
        (interval, snapshots) in (select(&[1, 20, 1 << 20]), select(&[1, 20, 1000])),
    ) {
        let options = RunOptions { max_steps: Some(STEPS as u64), ..RunOptions::default() };
        let mut session = Session::new((program(&case.text), Default::default()), &Source::text("a.bf", &case.text), options).unwrap();
        let mut model = Model { text: case.text.clone(), ..Model::default() };
        session.end_input();
        session.shrink(interval, snapshots);
        for action in actions {
            let mut steps = session.status().steps as usize;
            match action {
                Action::Go(direction, motion) => {
                    steps = model.go(steps, direction, motion);
                    prop_assert!(!matches!(session.go(direction, motion), Event::NeedsInput));
                }
                Action::Stop(stops) => {
                    model.set_stops(&stops, steps);
                    session.set_stops(model.stops.iter().map(|it| it.0.clone()));
                }
                Action::Set(cell, value) => {
                    model.edits.retain(|it| it.0 <= steps);
                    model.edits.push((steps, cell, value));
                    match value {
                        Some(value) => session.set_cell(cell, value.into()).unwrap(),
                        None => session.set_head(cell).unwrap(),
                    }
                }
            }
            let (status, [_, now]) = (session.status(), &model.moments()[steps]);
            prop_assert_eq!(
                (status.steps, status.next_command, status.head, status.bytes_written),
                (steps as u64, now.next, now.head, now.written as u64)
            );
            prop_assert!((-9..40).all(|cell| session.cell(cell) == u32::from(now.cell(cell))));
        }
    }
}
