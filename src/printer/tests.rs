use proptest::prelude::*;

use super::*;
use crate::diagnostic::Span;

/// Runs the program on cells that panic if they wrap, and returns how many commands it has.
#[track_caller]
fn check(message: &[u8]) -> usize {
    let mut bytes = Program::new();
    bytes.extend_from(message.iter().copied(), Span::at(0));
    let program = printer(&bytes).unwrap();
    let (mut tape, mut head, mut printed) = ([0u8; 16], 0usize, Vec::new());
    let (mut at, mut loop_start) = (0, 0);
    while let Some(command) = program.ops().get(at) {
        match command {
            Command::Right => head += 1,
            Command::Left => head = head.checked_sub(1).unwrap(),
            Command::Increment => tape[head] = tape[head].checked_add(1).unwrap(),
            Command::Decrement => tape[head] = tape[head].checked_sub(1).unwrap(),
            Command::Output => printed.push(tape[head]),
            Command::Open if tape[head] != 0 => loop_start = at,
            Command::Close if tape[head] != 0 => at = loop_start,
            Command::Close => {}
            Command::Open | Command::Input => panic!("{command:?} at {at}"),
        }
        at += 1;
    }
    assert_eq!(printed, message);
    program.ops().len()
}

proptest! {
    #![proptest_config(crate::testing::seeded(150))]

    #[test]
    fn any_bytes_are_printed(message in prop::collection::vec(any::<u8>(), 0..200)) {
        check(&message);
    }
}

#[test]
fn edges_are_printed() {
    assert_eq!(check(b""), 0);
    assert_eq!(check(&[0]), 1);
    check(&[255; 3000]);
    check(&(0..=255).cycle().take(5000).collect::<Vec<_>>());
}

#[test]
fn english_takes_under_six_commands_a_byte() {
    let prose = "The old ploughman turned his oxen at the end of every furrow, and came back \
        along the next one without lifting the blade. Scribes who watched him wrote their lines \
        the same way, first to the right and then to the left. Meet me under the third elm at \
        noon on Friday, and bring the photograph. Nobody else should know what it holds.\n";
    for text in [prose, include_str!("../../LICENSE-APACHE")] {
        let commands = check(text.as_bytes());
        assert!(commands <= 6 * text.len(), "{commands} for {}", text.len());
    }
}
