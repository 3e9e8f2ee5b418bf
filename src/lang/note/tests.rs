use proptest::prelude::*;

use super::program::{is_far_past, room};
use crate::diagnostic::Span;
use crate::flow;
use crate::ir::{Balanced, Command, Program};
use crate::printer::printer;
use crate::seal::{self, Note, Seal, may_be_fragment, may_print_text};
use crate::testing::seeded;

fn note(bytes: &[u8]) -> Balanced {
    let mut program = Program::new();
    program.extend_from(bytes.iter().copied(), Span::at(0));
    super::program::program(&program).unwrap()
}

fn random(length: usize) -> Vec<u8> {
    let mut rng = proptest::test_runner::TestRunner::deterministic().new_rng();
    (0..length).map(|_| rng.random::<u8>()).collect()
}

/// What the program prints, which must be whole bytes, on 30,000 cells of so many values.
fn run(commands: &[Command], values: u32) -> Vec<u8> {
    let trace = crate::testing::run(commands, values - 1, &[], u64::MAX);
    assert!(
        !commands.contains(&Command::Input)
            && trace.first_underflow.is_none()
            && trace.rightmost < 30_000
    );
    trace.output.into_iter().map(|cell| u8::try_from(cell).unwrap()).collect()
}

fn notes() -> impl Strategy<Value = Vec<u8>> {
    let text = "[ -~]{0,40}".prop_map(String::into_bytes);
    prop_oneof![text, prop::collection::vec(any::<u8>(), 0..300)]
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_interpreter_prints_just_the_note(bytes in notes()) {
        let program = note(&bytes);
        prop_assert_eq!(Seal::of(program.ops()), Seal::Whole(Note::of(&bytes)));
        for values in [1 << 8, 1 << 16] {
            prop_assert_eq!(&run(program.ops(), values), &bytes);
        }
        let bare = flow::shrink(&program);
        prop_assert_eq!((Seal::of(bare.ops()), run(bare.ops(), 256)), (Seal::Absent, bytes));
    }

    #[test]
    fn the_room_that_is_promised_is_there(bytes in notes(), share in 0.0..1.0) {
        let commands = (note(&bytes).ops().len() as f64 * share) as usize;
        let fits = room(&bytes, commands);
        prop_assert!(fits == 0 || note(&bytes[..fits]).ops().len() <= commands);
        prop_assert!(!is_far_past(&bytes, note(&bytes).ops().len()));
    }
}

#[test]
fn the_format_stays_as_it_is() {
    // zlib's CRC-32 of the 30 digits and the 28 commands after the check is 0x79AEA9F3.
    let symbols: String = note(&[7]).ops().iter().map(|it| it.symbol()).collect();
    let (mark, check) = ("[[+-[><[-+]<]>]-]", "[>>>>>>>>>>>>>><>>>>>>>>>>>><-><-+<++-++++<-->-]");
    assert_eq!(symbols, format!("{mark}{check}+++++++.[-]{mark}"));
}

#[test]
fn every_change_to_one_command_breaks_the_seal() {
    for bytes in [b"the code is 4821".to_vec(), random(150)] {
        let whole = note(&bytes).ops().to_vec();
        for at in 0..whole.len() {
            let others = Command::ALL.into_iter().filter(|&it| it != whole[at]).map(Some);
            for other in others.chain([None]) {
                let mut changed = whole.clone();
                changed.splice(at..=at, other);
                assert_eq!(Seal::of(&changed), Seal::Broken, "{at} {other:?}");
            }
        }
    }
}

#[test]
fn a_stroke_through_every_mark_breaks_the_seal() {
    let mut commands = note(b"the code is 4821").ops().to_vec();
    while let Some(at) = commands.array_windows().position(|it| *it == seal::MARK) {
        commands[at + 3..at + 6].fill(Command::Increment);
    }
    assert_eq!(Seal::of(&commands), Seal::Broken);
    commands.reverse();
    assert_eq!(Seal::of(&commands), Seal::Broken);
}

#[test]
fn every_piece_is_known_for_one_or_does_not_balance() {
    for bytes in [b"Meet me at 10:30, by the old mill.".to_vec(), random(90)] {
        let whole = note(&bytes).ops().to_vec();
        let ranges =
            (0..whole.len()).flat_map(|start| (start..whole.len()).map(move |it| start..it));
        for range in ranges.step_by(7) {
            let mut piece = Program::new();
            piece.extend_from(whole[range.clone()].iter().copied(), Span::at(0));
            let is_silent = !piece.ops().contains(&Command::Output);
            let is_known = |piece: Balanced| {
                Seal::of(piece.ops()) == Seal::Broken
                    || (range.len() < 16 || may_be_fragment(piece.ops())) && !may_print_text(&piece)
            };
            assert!(is_silent || Balanced::new(piece).map_or(true, is_known), "{range:?}");
        }
    }
}

#[test]
fn a_seal_takes_about_a_hundred_commands() {
    let mut bytes = Program::new();
    bytes.extend_from(*b"meet at noon", Span::at(0));
    let bare = printer(&bytes).unwrap().ops().len();
    assert_eq!(note(bytes.ops()).ops().len() - bare, 102);
}

#[test]
fn random_data_takes_at_most_seven_and_a_half_commands_a_byte() {
    for bytes in [random(3000), random(25_000)] {
        let program = note(&bytes);
        assert!(2 * program.ops().len() <= 15 * bytes.len(), "{}", program.ops().len());
        assert_eq!(run(program.ops(), 256), bytes);
    }
}
