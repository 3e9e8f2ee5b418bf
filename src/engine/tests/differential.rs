//! The definition, the interpreter and native code must agree, in output, fault and final tape.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};

use super::*;
use crate::testing::seeded;

/// Enough for a cell of 16 bits to wrap.
pub(super) const PATIENCE: u64 = 400_000;

pub(super) fn any_case() -> impl Strategy<Value = Case> {
    let widths = prop_oneof![Just(CellBits::Eight), select(&WIDTHS)];
    let eofs = select(&[Eof::Unchanged, Eof::Zero, Eof::Max]);
    let tapes = select(&[TapeRule::Grow, TapeRule::Grow, TapeRule::Clamp, TapeRule::Strict]);
    // With a timeout, the code polls the stop flag.
    let timeouts = select(&[None, None, Some(Duration::MAX)]);
    let options = (widths, eofs, tapes, timeouts).prop_map(|(cell_bits, eof, tape, timeout)| {
        RunOptions { cell_bits, eof, tape, timeout, ..<_>::default() }
    });
    let input =
        prop::collection::vec(prop_oneof![1 => Just(0), 4 => 0..12u8, 1 => any::<u8>()], 0..16);
    let cells = prop_oneof![1 => 1..40usize, 3 => 500..900usize, 4 => Just(6000)];
    let piece = prop_oneof![7 => Just(4 << 20), 1 => 1..60usize];
    (programs::any(), input, options, cells, piece, 0..4u8).prop_map(
        |(text, input, options, cells, piece, warm_up)| Case {
            text,
            input,
            options,
            cells,
            piece,
            warm_up,
            stop_after: usize::MAX,
        },
    )
}

/// Compares a run of at most `steps`, a run with a far higher bound, and, if the program ends, a
/// run with no bound. Returns whether the program ends.
fn compare(case: &Case, steps: u64, passes: &[Pass]) -> bool {
    let bounded = |steps| case.clone().with(|options| options.max_steps = Some(steps));
    assert_eq!(bounded(steps).run_after(passes), naive::run(&bounded(steps)));
    let (expected, taken) = naive::run_counting(&bounded(PATIENCE));
    let ends = !matches!(expected.end, End::OutOfSteps(_));
    if ends {
        assert_eq!(case.run_after(passes), expected);
    }
    // Exactly enough steps must do, and one fewer must not.
    assert_eq!(bounded(taken).run_after(passes), expected);
    if let (End::Finished, Some(fewer)) = (expected.end, taken.checked_sub(1)) {
        assert!(matches!(bounded(fewer).run_after(passes).end, End::OutOfSteps(_)));
    }
    ends
}

fn campaign(config: ProptestConfig, passes: impl Strategy<Value = Vec<Pass>>) {
    let (tried, ended) = (config.cases, AtomicU32::new(0));
    let trial = |(case, steps, passes): (Case, u64, Vec<Pass>)| {
        ended.fetch_add(compare(&case, steps, &passes).into(), Ordering::Relaxed);
        Ok(())
    };
    if let Err(failure) = TestRunner::new(config).run(&(any_case(), 0..2000u64, passes), trial) {
        panic!("{failure}");
    }
    let ended = ended.into_inner();
    println!("{tried} programs were compared for some steps, and {ended} of them to their end");
    assert!(ended > tried / 2, "too few of the programs end");
}

#[test]
fn the_engines_agree_with_the_definition() {
    campaign(seeded(5000), Just(PASSES.to_vec()));
}

#[test]
fn no_pass_depends_on_another() {
    let some = prop::collection::vec(prop::bool::ANY, PASSES.len()).prop_map(|wanted| {
        let kept = PASSES.iter().zip(wanted).filter(|(pass, wanted)| *wanted || !pass.is_optional);
        kept.map(|(&pass, _)| pass).collect()
    });
    campaign(seeded(1000), some);
}

#[test]
#[ignore = "takes minutes"]
fn a_long_campaign() {
    campaign(
        ProptestConfig { rng_seed: RngSeed::Fixed(12), ..seeded(150_000) },
        Just(PASSES.to_vec()),
    );
}

#[test]
fn scans_stop_at_the_first_zero_in_their_stride() {
    for (bits, stride) in WIDTHS.into_iter().flat_map(|bits| (1..10).map(move |n| (bits, n))) {
        for length in (0..40).chain([68]) {
            // The cells between are zero, and a cell that holds 256 has a zero byte.
            let (step, value) = (">".repeat(stride), if bits == CellBits::Eight { 1 } else { 256 });
            let row = format!("{}{step}", "+".repeat(value)).repeat(length);
            let text = format!("{row}{step}+{}[{step}]", mirror(&step).repeat(length + 1));
            for text in [mirror(&text), text] {
                let head = Case::new(text).with(|options| options.cell_bits = bits).run().head;
                assert_eq!(head.unsigned_abs(), length * stride, "{bits:?}");
            }
        }
    }
}

#[test]
fn a_scan_that_adds_changes_only_the_cells_that_it_passes() {
    for (bits, stride) in WIDTHS.into_iter().flat_map(|bits| (1..6).map(move |n| (bits, n))) {
        for (length, addition) in (0..90).zip(["-", "+++"].into_iter().cycle()) {
            let (cells, step) = (length * stride, ">".repeat(stride));
            let row = format!("{}{}", "+>".repeat(cells), ">+".repeat(40));
            let text = format!("{row}{}[{addition}{step}]", "<".repeat(cells + 40));
            for text in [mirror(&text), text] {
                Case::new(text).with(|options| options.cell_bits = bits).check();
            }
        }
    }
}

#[test]
fn division_is_exact_for_every_divisor() {
    let division = "[->-[>+>>]>[+[-<+>]>+>>]<<<<<]";
    for (divisor, bits) in (0..=255).flat_map(|divisor| WIDTHS.map(|bits| (divisor, bits))) {
        let known = "+".repeat(divisor.into());
        // The dividend is twelve times the input, which passes 255 where cells are wide.
        for set_divisor in [",", &known] {
            let text = format!(">,[-<++++++++++++>]{set_divisor}<{division}");
            for dividend in [0, 21, 255] {
                let case = Case::new(&text).reading(&[dividend, divisor]);
                case.with(|options| options.cell_bits = bits).check();
            }
        }
    }
}

#[test]
fn the_longest_carry_chains_count_every_level() {
    for (period, levels) in (1..=4).flat_map(|period| [251, 255, 260].map(|it| (period, it))) {
        let level = |level| format!("[-{}", snippets::add(1 + level % period, 1));
        let text = format!(
            ",{}{}",
            (0..levels).map(level).collect::<String>(),
            "]".repeat(levels as usize)
        );
        for count in 249..=255 {
            Case::new(&text).reading(&[count]).check();
        }
    }
}

/// A conditional jump on AArch64 goes 1 MiB at most, and an offset has 12 bits.
#[test]
fn native_code_reaches_far() {
    let [right, left] = [20_000, -9000].map(|cell| snippets::at(cell, "+++[->+<]"));
    let body = format!("{right}{left}>{}<", ">[>]+[<]".repeat(5000));
    let text = format!(",[.{body}-],[{body}-]");
    for bits in WIDTHS {
        let code = compile(&text);
        let length = native::assemble(&code, bits).map(|(bytes, _)| bytes.len());
        assert_eq!(
            length.is_some_and(|length| length > 2 << 20),
            native::IS_AVAILABLE,
            "{length:?}"
        );
        let outcome = Case::new(&text).reading(&[2, 0]).with(|it| it.cell_bits = bits).run();
        assert_eq!((outcome.output, outcome.tape.len()), (vec![2, 1], 10_002));
    }
}

#[test]
fn a_block_may_need_more_registers_than_there_are() {
    // Each of the cells gets its neighbour's value, and the first gets the sum of them all.
    let (cells, mut text) = (18, String::new());
    text += &",>".repeat(cells);
    for cell in (0..cells).rev() {
        text += &format!("<[->+++<{}+{}]", "<".repeat(cell + 1), ">".repeat(cell + 1));
    }
    let input: Vec<u8> = (1..=cells as u8).collect();
    let code = compile(&text);
    assert!(code.registers > 12, "{}", code.registers);
    for bits in WIDTHS {
        Case::new(&text).reading(&input).with(|options| options.cell_bits = bits).check();
    }
}
