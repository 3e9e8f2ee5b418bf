//! What each pass makes of small programs. That it is right is for the differential tests.

mod print;

use super::*;
use crate::engine::TapeRule;
use crate::testing::program;

const SIMPLIFY: &[Pass] = &[simplify::run, simplify::run];

fn optimised(options: RunOptions, passes: &[Pass], text: &str) -> Vec<String> {
    print::print(&optimise(Piece::whole(&program(text)), options, passes))
}

/// Compares all but the guards and the reads, which are there to make cells unknown.
#[track_caller]
fn check(passes: &[Pass], text: &str, expected: &str) {
    let mut lines = optimised(RunOptions::default(), passes, text);
    lines.retain(|line| !line.starts_with("guard") && !line.starts_with("read"));
    assert_eq!(lines.join("; "), expected);
}

#[track_caller]
fn check_guards(tape: TapeRule, text: &str, expected: &str) {
    assert_eq!(
        optimised(RunOptions { tape, ..RunOptions::default() }, &[], text).join("; "),
        expected
    );
}

#[test]
fn moves_become_offsets() {
    check(&[], "++>>---<.", "c0 += 2; c2 += -3; write c1; shift 1");
    check(&[], ">[.>>]<", "while c1; write c1; shift 2; end");
    check(&[], "[>>][-<]", "scan c0 by 2; scan c0 by -1 adding -1");
}

#[test]
fn one_guard_covers_stationary_loops() {
    let expected = "guard low high; while c0; while c1; write c-1; end; end";
    check_guards(TapeRule::Grow, "[>[<<.>>]<]", expected);
}

#[test]
fn a_guard_tests_only_the_side_that_the_head_moves_to() {
    check_guards(TapeRule::Grow, "[>][<]", "scan c0 by 1; guard high; scan c0 by -1; guard low");
    check_guards(
        TapeRule::Grow,
        "[<.>>]",
        "guard low; while c0; guard high; write c-1; shift 1; end",
    );
}

#[test]
fn a_loop_that_might_pass_cell_zero_has_its_own_guard() {
    check_guards(TapeRule::Strict, "[<.>]", "while c0; guard low; write c-1; end");
    check_guards(TapeRule::Strict, ">[<.>]<", "guard high; while c1; write c0; end");
}

#[test]
fn multiply_loops_need_an_odd_step() {
    check(&[], "[->+++<]", "c1 += 3*c0; c0 = 0");
    check(&[], "[--->+<]", "c1 += -85*c0; c0 = 0");
    check(SIMPLIFY, ",[-->+<]", "while c0; c0 = c0 - 2, c1 = c1 + 1; end");
}

#[test]
fn a_carry_chain_becomes_a_minimum() {
    let expected = "c0 = c0 - Min(c0, 3), c1 = Min(c0, 3); if c0; write c0; c0 = 0; end";
    check(SIMPLIFY, ",[->+<[->+<[->+<[.[-]]]]]", expected);
}

#[test]
fn division_is_found_however_it_is_spelt() {
    let expected = "c0 = 0, c1 = -c0 + 10*Quotient(c0, 10) + 10, c2 = c0 - 10*Quotient(c0, 10), c3 = Quotient(c0, 10)";
    for division in ["[->-[>+>>]>[+[-<+>]>+>>]<<<<<]", "[>>+<<->-[>>>]>[[<+>-]>+>>]<<<<<]"] {
        check(SIMPLIFY, &format!(",>++++++++++<{division}"), expected);
    }
}

#[test]
fn known_values_are_put_in() {
    check(SIMPLIFY, "++++++[>++++++++<-]>.+.<", "write 48; write 49; c1 = 49");
    check(SIMPLIFY, ",[->+>+<<]>>[-<<+>>]<<", "c1 = c0");
    check(SIMPLIFY, "[.>][>]", "");
}

#[test]
fn the_second_simplification_carries_values_into_loops() {
    check(&SIMPLIFY[..1], ",>+++<[>.<,]", "c1 = 3; while c0; write c1; end");
    check(SIMPLIFY, ",>+++<[>.<,]", "c1 = 3; while c0; write 3; end");
}

#[test]
fn a_loop_that_clears_its_cell_runs_at_most_once() {
    check(SIMPLIFY, ",[.[-]>+<]", "if c0; write c0; c0 = 0, c1 = 1; end");
    check(SIMPLIFY, ",>,<[>+<[-]]", "c0 = 0, c1 = c1 + Select(1, c0)");
}

#[test]
fn nested_loops_have_a_closed_form() {
    let product = ",>,<[->[->+>+<<]>>[-<<+>>]<<<]";
    check(SIMPLIFY, product, "c0 = 0, c2 = Select(Product(c0, c1), c0)");
}

#[test]
fn a_loop_is_accelerated_to_where_a_condition_changes() {
    // Takes c0 from c1, but not below zero.
    let text = ",>,<[->[->+>+<<]>>[-<<+>>]<[[-]<->]<<]";
    let iteration = "while c0; c0 = c0 - 1, c1 = c1 - Select(1, c1)";
    let summaries = "c0 = c0 - Min(c1, c0), c1 = c1 - Min(c1, c0); c0 = Select(c0, c1)";
    check(SIMPLIFY, text, &format!("{iteration}; end"));
    check(
        &[SIMPLIFY, &[accelerate::run]].concat(),
        text,
        &format!("{iteration}; {summaries}; end"),
    );
}

#[test]
fn a_store_that_nothing_reads_is_dropped() {
    let passes = &[simplify::run, dead_stores::run];
    check(passes, ",>+++<[.[-]]>[-]<", "if c0; write c0; c0 = 0; end; c1 = 0");
    check(passes, ",>+++<[>.<,]>[-]<", "c1 = 3; while c0; write c1; end; c1 = 0");
}

#[test]
fn a_scan_returns_over_cells_that_have_not_changed() {
    let passes = &[simplify::run, scan_back::run];
    check(passes, ",[>>]+[<<]", "save base; scan c0 by 2; c0 = 1; restore base; scan c0 by -2");
    let walk = "while c0; c1 = c1 + 1; shift 2; end";
    check(passes, ",[>+>]<<[<<]>>", &format!("save base; {walk}; restore base; scan c-2 by -2"));
    check(passes, ",[>+>]<[<<]>", &format!("{walk}; scan c-1 by -2"));
    check(passes, ",[>>]<[->+<]>[<<]", "scan c0 by 2; c-1 = 0, c0 = c-1; scan c0 by -2");
    check(passes, ",[>]<<-<[<]>>>", "scan c0 by 1; c-2 = c-2 - 1; scan c-3 by -1");
}

#[test]
fn a_conditional_clear_becomes_one_select() {
    check(&[simplify::run, select_zero::run], ",>,<[>[-]<[-]]", "c0 = 0, c1 = SelectZero(c1, c0)");
}
