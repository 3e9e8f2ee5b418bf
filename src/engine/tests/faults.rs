//! Mistakes that optimising engines are known to make, and harm that a host must be spared.

use std::io;
use std::panic::{self, AssertUnwindSafe};

use super::*;
use crate::diagnostic::Code;

fn strict(text: &str) -> Case {
    Case::new(text).with(|options| options.tape = TapeRule::Strict)
}

/// Calls a function with each write.
struct Watcher<F>(F);

impl<F: FnMut(&[u8]) -> io::Result<()>> Write for Watcher<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The first byte that an endless program writes. A failed write is what stops the program.
fn first_byte(text: &str, engine: Engine) -> u8 {
    let mut first = None;
    let mut output = Watcher(|bytes: &[u8]| {
        first = bytes.first().copied();
        Err(io::ErrorKind::BrokenPipe.into())
    });
    let options = RunOptions { engine, ..RunOptions::default() };
    let stop = run(&program(text), options, &mut io::empty(), &mut output);
    assert!(
        stop.as_ref().is_err_and(|it| it.report().diagnostics()[0].code == Code::WRITE_FAILED),
        "{stop:?}"
    );
    first.unwrap()
}

#[test]
fn a_multiply_loop_that_does_not_run_touches_nothing() {
    let case = strict(",[-<<++>>]+.");
    assert_eq!(case.clone().reading(&[0]).check().end, End::Finished);
    assert_eq!(case.reading(&[1]).check().end, End::OutOfBounds(Edge::CellZero, 3));
    let at_the_limit = Case { cells: 2, ..Case::new(",[->>++<<]+.") };
    assert_eq!(at_the_limit.reading(&[0]).check().output, [1]);
}

#[test]
fn an_endless_loop_is_not_run_while_compiling() {
    for engine in ENGINES {
        for endless in ["[>+<]", "[--]", "[>+]", "[>[-]-[>+<-]<]"] {
            assert_eq!(first_byte(&format!("+.{endless}"), engine), 1);
        }
    }
}

#[test]
fn an_empty_loop_on_zero_is_not_endless() {
    for text in ["[]+.", ",[]+.", "+[-][]+.", "+[>][]+.", ",>++[-<[]>]+."] {
        assert_eq!(Case::new(text).reading(&[0]).check().output, [1]);
    }
}

#[test]
fn an_endless_loop_stays_behind_earlier_output() {
    for engine in ENGINES {
        for text in ["+++.[]", ",+++.[]", "+++[.[]-]", "+>+++<[>.<[]]"] {
            assert_eq!(first_byte(text, engine), 3);
        }
    }
}

#[test]
fn an_endless_loop_is_not_taken_for_one_that_ends() {
    for text in ["+[]", "+[--]", ",[-->+<]", ",[>+<]", ",[[-]+]", ",[->+<[->>+<<]>[-<+>]<]"] {
        let ops = compile(text).ops;
        assert!(ops.iter().any(|op| matches!(op, bytecode::Op::JumpUnlessZero { .. })), "{text}");
    }
}

#[test]
fn bytes_above_127_are_written_raw() {
    for bits in WIDTHS {
        let case = Case::new("-.,.+.").reading(&[0x80]).with(|options| options.cell_bits = bits);
        assert_eq!(case.check().output, [0xFF, 0x80, 0x81]);
    }
}

#[test]
fn a_fault_keeps_its_position_through_every_optimisation() {
    for (text, command) in [
        (">>>+.<<<<<>>>>>", 8),
        ("<>", 0),
        ("+++.[->+<<+>]", 9),
        ("+>+>+.[<]", 7),
        ("+>>+>>+.[<<]", 9),
        (">+++[>++[-<<<+>>>]<-]", 12),
        (">+++[-<+>[-<+>[-<<+>>]]]", 17),
        ("+++>++<.[-<-[<+<<]<[+[->+<]<+<<]>>>>>]", 10),
    ] {
        assert_eq!(strict(text).check().end, End::OutOfBounds(Edge::CellZero, command), "{text}");
    }
}

#[test]
fn a_panic_in_the_writer_reaches_the_caller() {
    for engine in ENGINES {
        let options = RunOptions { engine, ..RunOptions::default() };
        let mut output = Watcher(|_: &[u8]| panic::resume_unwind(Box::new(7)));
        let attempt = || run(&program("+[.]"), options, &mut io::empty(), &mut output);
        let payload = panic::catch_unwind(AssertUnwindSafe(attempt)).unwrap_err();
        assert_eq!(payload.downcast_ref(), Some(&7));
    }
}

/// Otherwise the other tests could pass with the interpreter standing in.
#[test]
fn native_code_is_in_use_where_there_is_any() {
    assert_eq!(native::compile::<u8>(&compile(",[>]")).is_some(), native::IS_AVAILABLE);
}

#[test]
fn the_proof_fails_without_any_one_guard() {
    for text in [",>,.", ",[>]+", ",[<<+>>>,]", ",[>>]+[<<]>.", ",[[->+<]>]<<<.", ",>,<[>[<<.>>]<]"]
    {
        let guards = compile(text).guards.len();
        assert!(guards > 0, "{text}");
        for missing in 0..guards {
            let mut code = compile(text);
            (code.guards[missing].0.tests_low, code.guards[missing].0.tests_high) = (false, false);
            assert!(verify::unguarded_op(&code).is_some(), "{text} {missing}");
            code.guards[missing].0.reach = Default::default();
            assert!(verify::unguarded_op(&code).is_some(), "{text} {missing}");
        }
    }
}
