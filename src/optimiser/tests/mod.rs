//! What each pass makes of small programs, as text in and text out. The engine's differential tests
//! check that the results are right.

mod text;

use super::inst::Stage;
use super::*;
use crate::ir::TapeRule;
use crate::testing::program;

fn passes(names: &str) -> impl Iterator<Item = &'static Pass> {
    names.split_whitespace().map(|name| PASSES.iter().find(|pass| pass.name == name).unwrap())
}

/// `before` is IR, or BF if it has no spaces.
fn after(settings: Settings, names: &str, before: &str) -> Ir {
    let ir = match before.contains(' ') {
        true => text::read(before, settings),
        false => Ir::of_part(program(before).ops(), 0..before.len(), settings),
    };
    ir.after(passes(names))
}

#[track_caller]
fn check_with(settings: Settings, names: &str, before: &str, expected: &str) {
    let mut ir = after(settings, names, before);
    if names != "offsets" {
        ir.insts.retain(|inst| !matches!(inst.kind, Kind::Visit(_)));
    }
    assert_eq!(text::write(&ir), expected);
}

#[track_caller]
fn check(names: &str, before: &str, expected: &str) {
    check_with(Settings::default(), names, before, expected);
}

#[test]
fn text_reads_back_as_it_is_written() {
    for text in [
        "read p[0]; while p[0] { p[-1] -= 2; if p[1] { print p[1] }; p += 3 }",
        "p[0] = p[1] != 115 ? 2 * p[2] + 1 : 0",
        "p[0] += (p[1] == p[2] + 3) - (p[1] + 1) / 10",
        "t0 = p[0]; p[0] = p[1]; p[1] = t0",
        "t0 = p[0] * p[1]; p[2] -= t0; p[3] = t0 + 5",
    ] {
        let joined = if text.starts_with('t') { text.replace(';', ",") } else { text.into() };
        check("", &joined, text);
    }
}

#[test]
fn translation_merges_runs() {
    check("", "++>>[-<].", "p[0] += 2; p += 2; while p[0] { p[0] -= 1; p -= 1 }; print p[0]");
}

#[test]
fn moves_become_offsets() {
    check(
        "offsets",
        "p += 2; p[0] -= 3; p -= 1; print p[0]",
        "p[2] -= 3; print p[1]; visit p[0]..p[2]; p += 1",
    );
    check(
        "offsets",
        "p += 1; while p[0] { print p[0]; p += 2 }",
        "visit p[0]..p[1]; while p[1] { print p[1]; visit p[1]..p[3]; p += 2 }; visit p[1]..p[1]; p += 1",
    );
}

#[test]
fn the_left_edge_is_tested_only_where_the_head_might_pass_it() {
    let before = "p += 2; while p[0] { p -= 1; read p[0]; p += 1 }; p -= 3; while p[0] { p -= 1 }";
    for (left_edge, word) in [(TapeRule::Strict, "check"), (TapeRule::Clamp, "clamp")] {
        let expected = before
            .replace("3;", &format!("3; {word} p[0];"))
            .replace("-= 1 }", &format!("-= 1; {word} p[0] }}"));
        check_with(Settings { left_edge, ..Settings::default() }, "left_edge", before, &expected);
    }
}

#[test]
fn a_guard_tests_only_the_sides_that_are_not_known() {
    let guarded =
        |tape, before| text::write(&after(Settings::default(), "", before).guarded_for(tape));
    let there_and_back = "scan p[0] += 1; scan p[0] -= 1; visit p[0]..p[0]";
    assert_eq!(
        guarded(TapeRule::Grow, there_and_back),
        "while p[0] { p += 1 }; guard ..p[256]; while p[0] { p -= 1 }; guard p[-256].."
    );
    let stationary = "while p[0] { while p[1] { print p[-1] } }; visit p[-1]..p[1]";
    let body = "while p[0] { while p[1] { print p[-1] } }";
    assert_eq!(guarded(TapeRule::Grow, stationary), format!("guard p[-256]..p[256]; {body}"));
    assert_eq!(guarded(TapeRule::Strict, stationary), format!("guard p[-1]..p[256]; {body}"));
}

#[test]
fn multiply_loops_need_an_odd_step() {
    check("simplify", "while p[0] { p[0] -= 1; p[1] += 3 }", "p[1] += 3 * p[0]; p[0] = 0");
    check("simplify", "while p[0] { p[0] -= 3; p[1] += 1 }", "p[1] -= 85 * p[0]; p[0] = 0");
    let even = "while p[0] { p[0] -= 2; p[1] += 1 }";
    check("simplify", even, even);
}

#[test]
fn a_carry_chain_becomes_a_minimum() {
    check(
        "idioms offsets simplify",
        ",[->+<[->+<[->+<[.[-]]]]]",
        "read p[0]; t0 = min(p[0], 3); p[0] -= t0; p[1] = t0; if p[0] { print p[0]; p[0] = 0 }",
    );
}

#[test]
fn a_chain_whose_steps_alternate_halves() {
    check(
        "idioms offsets simplify",
        ",[-[->+<[-[->+<[.[-]]]]]]",
        "read p[0]; t0 = min(p[0], 4); p[0] -= t0; p[1] = t0 / 2; if p[0] { print p[0]; p[0] = 0 }",
    );
}

#[test]
fn division_is_found_by_what_its_parts_add() {
    let expected = "read p[0]; t0 = p[0] / 10; p[1] = 10 * t0 - p[0] + 10; p[2] = p[0] - 10 * t0; p[0] = 0; p[3] = t0";
    for division in ["[->-[>+>>]>[+[-<+>]>+>>]<<<<<]", "[>>+<<->-[>>>]>[[<+>-]>+>>]<<<<<]"] {
        check("idioms offsets simplify simplify", &format!(",>++++++++++<{division}"), expected);
    }
}

#[test]
fn known_values_are_put_in() {
    check("offsets simplify", "++++++[>++++++++<-]>.+.<", r#"print "01"; p[1] = 49"#);
    check("simplify", "p[1] = p[0], p[0] = 0; p[0] = p[1]", "p[1] = p[0]");
    check("simplify", "p[0] = 0; while p[0] { print p[0] }; scan p[0] += 1", "p[0] = 0");
}

#[test]
fn the_second_simplification_carries_values_into_loops() {
    let before = "p[1] = 65; while p[0] { print p[1]; read p[0] }";
    check("simplify", before, before);
    check("simplify simplify", before, r#"p[1] = 65; while p[0] { print "A"; read p[0] }"#);
}

#[test]
fn a_loop_that_clears_its_cell_runs_at_most_once() {
    check("simplify", "while p[0] { print p[0]; p[0] = 0 }", "if p[0] { print p[0]; p[0] = 0 }");
    check("simplify", "while p[0] { p[1] += 1; p[0] = 0 }", "p[1] += p[0] != 0; p[0] = 0");
}

#[test]
fn nested_loops_have_a_closed_form() {
    let product = ",>,<[->[->+>+<<]>>[-<<+>>]<<<]";
    check(
        "offsets simplify simplify",
        product,
        "read p[0]; read p[1]; p[2] = p[0] * p[1]; p[0] = 0",
    );
}

#[test]
fn a_loop_is_accelerated_to_where_a_condition_changes() {
    // Takes p[0] from p[1], but not below zero.
    let summaries = "t0 = min(p[1], p[0]); p[0] -= t0; p[1] -= t0; p[0] = p[1] != 0 ? p[0] : 0";
    check(
        "accelerate",
        "while p[0] { p[1] -= p[1] != 0, p[0] -= 1 }",
        &format!("while p[0] {{ p[0] -= 1; p[1] -= p[1] != 0; {summaries} }}"),
    );
}

#[test]
fn a_loop_that_branches_by_moving_is_summed_up_before_it_runs() {
    // Takes p[0] from p[1], but not below zero, if p[2] is zero and p[3] is not.
    let the_loop =
        "while p[0] { p[0] -= 1; while p[1] { p[1] -= 1; p += 1 }; while p[2] { p -= 1 } }";
    let together = "t0 = min(p[1], p[0]); t1 = p[3] != 0 ? t0 - (p[2] != 0 ? t0 : 0) : 0; p[0] -= t1; p[1] -= t1";
    let alone = "t0 = p[1] != 0 ? p[0] : 0; p[0] = t0 + (p[2] != 0 ? p[0] - t0 : 0)";
    check(
        "idioms offsets accelerate",
        "[->[->]>[<]<<]",
        &format!("{together}; {alone}; {the_loop}"),
    );
}

#[test]
fn a_store_that_nothing_reads_is_dropped() {
    check(
        "dead_stores",
        "p[1] = 3; if p[0] { print p[0] }; p[1] = 0",
        "if p[0] { print p[0] }; p[1] = 0",
    );
    let read_later = "p[1] = 3; while p[0] { print p[1]; read p[0] }; p[1] = 0";
    check("dead_stores", read_later, read_later);
}

#[test]
fn a_conditional_clear_becomes_one_select() {
    check("select_zero", "p[1] -= p[0] ? p[1] : 0", "p[1] = p[0] == 0 ? p[1] : 0");
}

#[test]
fn steps_are_counted_through_closed_forms_and_around_scans() {
    let settings = Settings { counts_steps: true, ..Settings::default() };
    let names = "idioms offsets count_steps simplify";
    check_with(
        settings,
        names,
        ",[->+<]",
        "charge 1; read p[0]; charge 1 + 5 * (p[0]); p[1] = p[0]; p[0] = 0",
    );
    check_with(
        settings,
        names,
        ",[>]+",
        "charge 1; read p[0]; charge 1; while p[0] { p += 1 }; charge 1; p[0] = 1",
    );
}

#[test]
fn a_statement_has_the_commands_that_it_comes_from() {
    let ir = Ir::new(&program(",[>+<-]>[.,]"), IrOptions::default()).unwrap();
    let ranges: Vec<_> = ir.statements().map(|statement| statement.commands).collect();
    assert_eq!(ranges, [0..1, 1..7, 1..7, 8..12, 9..10, 10..11, 8..12, 7..8]);
}

#[test]
fn the_verifier_names_what_is_wrong() {
    let fault = |before, damage: fn(&mut Ir)| {
        let mut ir = text::read(before, Settings::default());
        damage(&mut ir);
        verify::verify(&ir).unwrap_err()
    };
    assert_eq!(
        fault("p[2] = 1; visit p[0]..p[1]", |ir| ir.stage = Stage::Offsets),
        (0, "the region does not visit the cell")
    );
    assert_eq!(
        fault("p[2] = 1", |ir| ir.stage = Stage::Guarded),
        (0, "no guard covers the access")
    );
    assert_eq!(fault("scan p[0] += 257", |_| {}), (0, "the stride is out of range"));
    assert_eq!(fault("if p[0] { }", |ir| drop(ir.insts.pop())), (1, "a loop is still open"));
    assert_eq!(fault("if p[0] { }", |ir| drop(ir.insts.remove(0))), (0, "no loop is open"));
    assert_eq!(
        fault("read p[0]; read p[1]", |ir| ir.commands.start = 2),
        (0, "the source range is outside the program")
    );
    let drifting = fault("while p[0] { read p[0] }", |ir| ir.insts[1].kind = Kind::Shift(1));
    assert_eq!(drifting, (2, "the loop drifts, but does not say so"));
}
