use std::collections::HashMap;

use proptest::prelude::*;

use super::stop::Edge;
use super::*;
use crate::testing::{program, seeded};

#[derive(Debug, Default, PartialEq)]
struct Outcome {
    output: Vec<u8>,
    fell: Option<(Edge, usize)>,
}

fn outcome(output: Vec<u8>, result: Result<(), Stop>) -> Outcome {
    let fell = result.err().map(|stop| match stop {
        Stop::Fell(edge, command) => (edge, command),
        other => panic!("{other:?}"),
    });
    Outcome { output, fell }
}

fn run_text(text: &str, options: RunOptions, mut input: &[u8]) -> Outcome {
    let mut output = Vec::new();
    let result = run(&program(text), options, &mut input, &mut output);
    outcome(output, result)
}

/// BF by its definition, straight from the text. Gives up on a long run.
fn run_naively(text: &[u8], options: RunOptions, input: &[u8]) -> Option<Outcome> {
    let max = match options.cell_bits {
        CellBits::Eight => 0xFF,
        CellBits::Sixteen => 0xFFFF,
        CellBits::ThirtyTwo => 0xFFFF_FFFF,
    };
    let (mut tape, mut head, mut at) = (HashMap::<i64, u64>::new(), 0, 0);
    let (mut input, mut output) = (input.iter(), Vec::new());
    for _ in 0..20_000 {
        let cell = tape.entry(head).or_default();
        match (text.get(at), options.tape) {
            (None, _) => return Some(Outcome { output, fell: None }),
            (Some(b'<'), TapeRule::Strict) if head == 0 => {
                return Some(Outcome { output, fell: Some((Edge::CellZero, at)) });
            }
            (Some(b'<'), TapeRule::Clamp) if head == 0 => {}
            (Some(b'<'), _) => head -= 1,
            (Some(b'>'), _) => head += 1,
            (Some(b'+'), _) => *cell = (*cell + 1) & max,
            (Some(b'-'), _) => *cell = (*cell + max) & max,
            (Some(b'.'), _) => output.push(*cell as u8),
            (Some(b','), _) => match (input.next(), options.eof) {
                (Some(&byte), _) => *cell = byte.into(),
                (None, Eof::Zero) => *cell = 0,
                (None, Eof::Max) => *cell = max,
                (None, Eof::Unchanged) => {}
            },
            (Some(&bracket), _) if (bracket == b'[') == (*cell == 0) => at = partner(text, at),
            _ => {}
        }
        at += 1;
    }
    None
}

fn partner(text: &[u8], mut at: usize) -> usize {
    let slope = |byte| isize::from(byte == b'[') - isize::from(byte == b']');
    let (direction, mut depth) = (slope(text[at]), slope(text[at]));
    while depth != 0 {
        at = at.wrapping_add_signed(direction);
        depth += slope(text[at]);
    }
    at
}

fn any_program() -> impl Strategy<Value = String> {
    let idioms = [
        "[-]",
        "[+]",
        "[->+<]",
        "[-<+>]",
        "[--->++>-<<]",
        "[<<+>>+++]",
        "[-->+<]",
        "[-<>]",
        "[>]",
        "[<]",
        "[<<>]",
        "[]",
    ];
    let leaf = prop_oneof![3 => "[-+<>.,]{1,5}", 1 => "[+>]{1,5}", 2 => prop::sample::select(idioms.map(String::from).to_vec())];
    let piece = leaf.prop_recursive(3, 20, 4, |inner| {
        prop::collection::vec(inner, 1..4).prop_map(|body| format!("[{}-]", body.concat()))
    });
    // The ending prints the cells around the head, and whether they are zero in their full width.
    prop::collection::vec(piece, 0..10).prop_map(|pieces| pieces.concat() + ".>.>.>.<<<[.>]<.<.<.")
}

fn any_options() -> impl Strategy<Value = RunOptions> {
    use prop::sample::select;
    let widths = select(&[CellBits::Eight, CellBits::Sixteen, CellBits::ThirtyTwo]);
    let eofs = select(&[Eof::Unchanged, Eof::Zero, Eof::Max]);
    let tapes = select(&[TapeRule::Grow, TapeRule::Clamp, TapeRule::Strict]);
    (widths, eofs, tapes).prop_map(|(cell_bits, eof, tape)| RunOptions { cell_bits, eof, tape })
}

proptest! {
    #![proptest_config(ProptestConfig { max_global_rejects: 8000, ..seeded(4000) })]

    #[test]
    fn the_interpreter_agrees_with_the_definition(
        text in any_program(),
        options in any_options(),
        input in prop::collection::vec(any::<u8>(), 0..3),
    ) {
        let expected = run_naively(text.as_bytes(), options, &input);
        prop_assume!(expected.is_some());
        prop_assert_eq!(Some(run_text(&text, options, &input)), expected);
    }
}

#[test]
fn cells_wrap_at_their_width() {
    // Prints 1 if 256 is not zero, then 1 if 65,536 is not zero.
    let times_256 = format!("[->{}<]>", "+".repeat(256));
    let test = "[->+>+<<]>>[-<<+>>]<[[-]>+<]>.[-]<<";
    let text = format!("+{times_256}{test}{times_256}{test}");
    for (cell_bits, expected) in
        [(CellBits::Eight, [0, 0]), (CellBits::Sixteen, [1, 0]), (CellBits::ThirtyTwo, [1, 1])]
    {
        assert_eq!(
            run_text(&text, RunOptions { cell_bits, ..RunOptions::default() }, b"").output,
            expected
        );
    }
}

#[test]
fn cells_survive_growth_on_both_sides() {
    let far = |direction: &str, cells: usize| {
        format!("{}+[-]+[{direction}]", direction.repeat(cells - 1))
    };
    let (left, right) = ("<".repeat(50_000), ">".repeat(50_000));
    let text = format!(
        "+++{}+++++{right}.{}++{left}.{left}.{right}{right}.",
        far("<", 50_000),
        far(">", 50_000)
    );
    assert_eq!(run_text(&text, RunOptions::default(), b"").output, [3, 3, 5, 2]);
}

#[test]
fn a_runaway_stops_at_the_very_move_that_passes_the_limit() {
    const LIMIT: usize = 20_000;
    for (text, command, printed) in [("+[>+.]", 2, LIMIT - 1), ("+[.>>>+]", 4, LIMIT.div_ceil(3))] {
        let (mut input, mut output) = (b"".as_slice(), Vec::new());
        let mut console = Console::new(&mut input, &mut output, Eof::Unchanged);
        let result = interpreter::run(
            program(text).ops(),
            &mut Tape::<u8>::new(TapeRule::Grow, LIMIT),
            &mut console,
        );
        assert_eq!(
            outcome(output, result),
            Outcome { output: vec![1; printed], fell: Some((Edge::Limit, command)) }
        );
    }
}

#[test]
fn a_runaway_to_the_left_meets_the_limit_too() {
    let (mut input, mut output) = (b"".as_slice(), Vec::new());
    let mut tape = Tape::<u16>::new(TapeRule::Grow, 50_000);
    let result = interpreter::run(
        program("+[<+]").ops(),
        &mut tape,
        &mut Console::new(&mut input, &mut output, Eof::Unchanged),
    );
    assert_eq!(outcome(output, result).fell, Some((Edge::Limit, 2)));
    assert_eq!(tape.cells().len(), 50_000);
}

#[test]
fn a_million_nested_loops_run() {
    let text = format!("+{}.-{}", "[".repeat(1_000_000), "]".repeat(1_000_000));
    assert_eq!(run_text(&text, RunOptions::default(), b"").output, [1]);
}
