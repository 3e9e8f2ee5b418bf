use proptest::prelude::*;

use super::*;
use crate::diagnostic::Span;

/// Checks that the program prints the message with no cell wrapping, and returns how many commands it has.
#[track_caller]
fn check(message: &[u8]) -> usize {
    let mut bytes = Program::new();
    bytes.extend_from(message.iter().copied(), Span::at(0));
    let program = printer(&bytes).unwrap();
    let trace = crate::testing::run(program.ops(), 0xFF, &[], u64::MAX);
    assert!(!trace.has_wrapped && trace.first_underflow.is_none() && trace.rightmost < 16);
    assert!(trace.output.into_iter().eq(message.iter().map(|&it| u32::from(it))));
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
