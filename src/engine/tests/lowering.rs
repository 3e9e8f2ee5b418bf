//! Each trick of the lowering is used where it holds. The differential tests show that it is right.

use super::bytecode::{Op, Place};
use super::*;

fn count(text: &str, is_wanted: fn(&Op) -> bool) -> usize {
    let (program, options) = (program(text), RunOptions::default());
    let mut compiler = Compiler::new(&program, options);
    compiler.tuning.favours_registers = true;
    compiler.bytecode(0..text.len(), Default::default()).ops.into_iter().filter(is_wanted).count()
}

#[test]
fn a_scan_jumps_over_cells_that_are_known_not_to_be_zero() {
    for (text, expected) in [
        (",[>>]+[<<]", 1),
        (",[>+>]<<[<<]>>", 1),
        // The store is at the row's end, and the scan starts before it.
        (",[>]<-<[<]>>>", 1),
        // Each scan retraces the other's row.
        (",[[>]<-<[<]>-]", 2),
        // Both paths through the `if` leave a row of the same cells.
        (",[>>]>[>[>>]>[-]]<<<[<<]", 1),
        (",[>>]>[>[>]>[-]]<<<[<<]", 0),
        (",[>+>]<[<<]", 0),
        (",[>>]<[->+<]>[<<]", 0),
        (",[>]<<-[>]<<<-<<->>[<]", 0),
        (",[>]<<->[<]>>>", 0),
        (",[>]<,[<]", 0),
    ] {
        assert_eq!(count(text, |op| matches!(op, Op::Retrace(_))), expected, "{text}");
    }
}

#[test]
fn a_short_loop_that_moves_does_two_iterations_for_each_guard() {
    let shifts = |text| count(text, |op| *op == Op::Shift(3));
    assert_eq!(shifts(",[>+>>]"), 2);
    // The guard has no room to spare for a second iteration.
    assert_eq!(shifts(&format!(",[{}>>>]", snippets::at(300, "+"))), 1);
}

#[test]
fn a_store_that_the_next_iteration_overwrites_waits_in_a_register() {
    assert!(compile(",[>[-<<+>>]>]").spills.is_empty() != native::IS_AVAILABLE);
    assert!(compile(",[>[-<<+>>]>>]").spills.is_empty());
}

#[test]
fn the_path_that_skips_an_if_keeps_what_it_knows() {
    let zeros = |text| count(text, |op| *op == Op::Set { to: Place::Register(0), value: 0 });
    assert_eq!([",[>]<[[<]]>+", ",[>]<[[<]]>>+"].map(zeros), [1, 0]);

    let targets = |text: &str| {
        let ops = compile(text).ops.into_iter();
        let all = ops.filter_map(|op| match op {
            Op::JumpIfZero { target, .. } => Some(target),
            _ => None,
        });
        all.collect::<std::collections::BTreeSet<_>>().len()
    };
    assert_eq!([",>,[-]<[>,<[-]]>[.[-]]", ",>,<[>,<[-]]>[.[-]]"].map(targets), [1, 2]);
}
