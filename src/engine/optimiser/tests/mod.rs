//! What each pass makes of small programs. That it is right is for the differential tests.

mod print;

use super::*;
use crate::engine::TapeRule;
use crate::testing::program;

#[track_caller]
fn check_with(options: RunOptions, passes: &[Pass], text: &str, expected: &str) {
    assert_eq!(print::print(&optimise(&program(text), options, passes)).join("; "), expected);
}

#[test]
fn a_guard_tests_only_the_side_that_the_head_moves_to() {
    let strict = RunOptions { tape: TapeRule::Strict, ..RunOptions::default() };
    check_with(strict, &[], "[>][<]", "scan c0 by 1; guard high; scan c0 by -1; guard low");
}
