//! The widths of cells, the ends of the tape, the bound on steps, and very large programs.

use std::io;
use std::time::Duration;

use super::*;
use crate::diagnostic::Code;

#[test]
fn cells_wrap_at_their_width() {
    // Prints 1 if 256 is not zero, then 1 if 65,536 is not zero.
    let times_256 = format!("[->{}<]>", "+".repeat(256));
    let test = "[->+>+<<]>>[-<<+>>]<[[-]>+<]>.[-]<<";
    for start in ["+", ","] {
        let case = Case::new(format!("{start}{times_256}{test}{times_256}{test}")).reading(&[1]);
        let output = |bits| case.clone().with(|options| options.cell_bits = bits).check().output;
        assert_eq!(WIDTHS.map(output), [[0, 0], [1, 0], [1, 1]]);
    }
}

#[test]
fn closed_forms_are_exact_for_counts_that_no_loop_could_reach() {
    let wide = |text| Case::new(text).with(|options| options.cell_bits = CellBits::ThirtyTwo);
    // The sum of the numbers up to 2³² − 1 is 2³¹ × (2³² − 1).
    assert_eq!(wide(",-[[->+>+<<]>[-<+>]<-]").run().tape, [(2, 1 << 31)]);
    assert_eq!(wide(",-[--->+<]").run().tape, [(1, u32::MAX / 3)]);
}

#[test]
fn cells_survive_growth_on_both_sides() {
    let far = |way: &str| format!("{}+[-]+[{way}]", way.repeat(49_999));
    let (left, right) = ("<".repeat(50_000), ">".repeat(50_000));
    let text = format!("+++{}+++++{right}.{}++{left}.{left}.{right}{right}.", far("<"), far(">"));
    assert_eq!(Case::new(text).check().output, [3, 3, 5, 2]);
}

#[test]
fn a_runaway_stops_at_the_very_move_that_passes_the_limit() {
    const CELLS: usize = 20_000;
    for stride in [1, 2, 3, 4, 9, 255, 256, 257, 600, 5000, 30_000] {
        let step = ">".repeat(stride);
        let texts = [format!("+[.{step}+]"), format!("+[[{step}]+.]")];
        for (text, bits) in texts.iter().flat_map(|text| WIDTHS.map(|bits| (text, bits))) {
            for text in [text.clone(), mirror(text)] {
                let case = Case { cells: CELLS, ..Case::new(text) };
                let Outcome { end, head, .. } =
                    case.with(|options| options.cell_bits = bits).check();
                assert_eq!(end, End::OutOfBounds(Edge::Limit, 3 + (CELLS - 1) % stride));
                assert_eq!(head.unsigned_abs(), CELLS - 1);
            }
        }
    }
}

#[test]
fn a_long_scan_stops_at_cell_zero() {
    for (stride, rule) in (1..6).flat_map(|n| [(n, TapeRule::Strict), (n, TapeRule::Clamp)]) {
        let step = ">".repeat(stride);
        let text = format!(">{}+[{}]+", format!("+{step}").repeat(70), mirror(&step));
        let outcome = Case::new(text).with(|options| options.tape = rule).check();
        assert_eq!(outcome.head, 0);
        assert_eq!(outcome.end == End::Finished, rule == TapeRule::Clamp || stride == 1);
    }
}

#[test]
fn cells_that_were_cleared_do_not_count_towards_the_limit() {
    let text = format!("{}+[-]{}+[>+]", "<".repeat(900), ">".repeat(900));
    for text in [mirror(&text), text] {
        assert_eq!(Case { cells: 1000, ..Case::new(text) }.check().tape.len(), 1000);
    }
}

#[test]
fn code_can_take_over_in_a_later_iteration_of_a_multiply_loop() {
    // In its first iteration the stepper gives up the cells on the left, and then there is room.
    for distance in (0..500).step_by(20) {
        let (left, right) = ("<".repeat(600), ">".repeat(600 + distance));
        let multiply = format!("[->+<{}+{}]", ">".repeat(300), "<".repeat(300));
        let case = Case { cells: 1200, ..Case::new(format!("{left}[]{right}>,<+++{multiply}")) };
        assert_eq!(case.with(|options| options.max_steps = Some(9999)).check().tape.len(), 2);
    }
}

#[test]
fn a_step_is_a_command() {
    let end = |steps| Case::new("++[-].").with(|options| options.max_steps = Some(steps)).run().end;
    let stopped = [0, 1, 2, 3, 4, 3, 4, 5].map(End::OutOfSteps);
    assert_eq!([0, 1, 2, 3, 4, 5, 6, 7].map(end), stopped);
    assert_eq!([8, u64::MAX].map(end), [End::Finished; 2]);
}

#[test]
fn steps_are_counted_through_closed_forms_that_no_loop_could_finish() {
    let end = |text: &str, steps| {
        let case = Case::new(text).with(|options| options.cell_bits = CellBits::ThirtyTwo);
        case.with(|options| options.max_steps = Some(steps)).run().end
    };
    let (count, inner) = (u64::from(u32::MAX), "+".repeat(200));
    // An iteration is `>`, the additions, `[`, 200 times `-]`, and `<-]`.
    let (text, steps) = (format!(",-[>{inner}[-]<-]+"), 3 + count * (1 + 200 + 1 + 400 + 3) + 1);
    assert_eq!(end(&text, steps), End::Finished);
    assert_eq!(end(&text, steps - 1), End::OutOfSteps(text.len() - 1));
    // This program takes about 2⁹⁷ steps, which must not be taken for a small number.
    assert_eq!(end(",-[>-[>-[-]<-]<-]", 1_000_009), End::OutOfSteps(9));
}

#[test]
fn a_guard_that_fails_late_leaves_the_work_before_it_compiled() {
    let text = "-[>-[>-[>-[>+<-]<-]<-]<-]<";
    for bits in WIDTHS {
        let case = Case::new(text).with(|options| options.cell_bits = bits);
        let outcome = case.with(|options| options.tape = TapeRule::Strict).run();
        assert_eq!(outcome.end, End::OutOfBounds(Edge::CellZero, text.len() - 1));
        assert_eq!(outcome.tape, [(4, 1)]);
    }
}

#[test]
fn a_loop_that_would_pass_cell_zero_gets_its_own_guard_once_that_is_known() {
    let program = program(",[>[<<.>>[-]]<-]");
    let compiler = Compiler::new(&program, RunOptions { tape: TapeRule::Strict, ..<_>::default() });
    let first_to_pass = |room| {
        let code = compiler.bytecode(1..16, crate::optimiser::Settings { room, ..<_>::default() });
        code.guards.iter().find(|(guard, _)| guard.reach.low < 0).unwrap().0.at.command
    };
    assert_eq!([None, Some(1), Some(0)].map(first_to_pass), [1, 1, 4]);
}

#[test]
fn a_timeout_stops_code_that_has_no_loop() {
    let options = RunOptions { timeout: Some(Duration::ZERO), ..RunOptions::default() };
    let mut output = Vec::new();
    assert!(run(&program("+."), options, &mut io::empty(), &mut output).is_err());
    assert!(output.is_empty());
}

#[test]
fn a_timeout_stops_every_kind_of_endless_loop() {
    let loops = ["[]", "[--]", "[>+<]", "[>[-]+[>]<<]", "[.]", "[<+>]", "[>,<]", "[>+[-<<+>>]<]"];
    for (text, engine) in loops.into_iter().flat_map(|text| ENGINES.map(|engine| (text, engine))) {
        for tape in [TapeRule::Grow, TapeRule::Clamp] {
            let timeout = Some(Duration::from_millis(5));
            let options = RunOptions { engine, tape, timeout, ..RunOptions::default() };
            let program = program(&format!(">+{text}"));
            let Err(error) = run(&program, options, &mut io::empty(), &mut io::sink()) else {
                panic!("{text} ended");
            };
            let report = error.report();
            assert_eq!(report.diagnostics()[0].code, Code::TIME_LIMIT);
        }
    }
}

#[test]
fn a_million_nested_loops_run() {
    let text = format!("+{}.-{}", "[".repeat(1_000_000), "]".repeat(1_000_000));
    assert_eq!(Case::new(text).run().output, [1]);
}

#[test]
fn deep_nests_of_every_kind_run() {
    for (open, close) in [("[>+", "<-]"), ("[->+", "]"), ("[-", "]"), ("[>,+", "<-]>[-]<")] {
        let text = format!(",+{}.[-]{}", open.repeat(5000), close.repeat(5000));
        assert_eq!(Case::new(text).check().end, End::Finished);
    }
}
