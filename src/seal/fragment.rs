//! A piece from the middle of a note, as a crop leaves it. It has no mark, but is sound BF.

use crate::engine::{self, RunOptions};
use crate::ir::Command::{Close, Decrement, Increment, Left, Open, Right};
use crate::ir::{Balanced, Command, Eof};
use crate::{flow, trial};

/// Whether the commands come in the printer's order, forwards or backwards, and have no loop that is
/// longer than the `[-]` before a note's last mark.
pub(crate) fn may_be_fragment(commands: &[Command]) -> bool {
    // The printer moves before it adjusts. A brush stroke breaks that order where it crosses a row.
    let strays = 2 + commands.len() / 16;
    let is_move = |command| matches!(command, Left | Right);
    let is_adjustment = |command| matches!(command, Increment | Decrement);
    let keeps_order = |first: fn(Command) -> bool, second: fn(Command) -> bool| {
        commands.array_windows().filter(|&&[a, b]| second(a) && first(b)).nth(strays).is_none()
    };
    !commands.array_windows().any(|&[first, a, b]| first == Open && a != Close && b != Close)
        && (keeps_order(is_move, is_adjustment) || keeps_order(is_adjustment, is_move))
}

/// Whether a short run prints text, or is still at work with nothing printed. A piece of a note
/// lacks the loop that fills its cells, so it prints numbers near zero, and so does an accident.
pub(crate) fn may_print_text(program: &Balanced) -> bool {
    let options =
        RunOptions { eof: Eof::Zero, ..trial::options(program.ops().len() as u64 + 10_000) };
    let mut output = Vec::new();
    // The sum of two digits is text too. What is printed once the sample has ended does not count.
    const SAMPLE: &[u8] = b"1234 and some more words for it\n";
    let has_ended = engine::run(program, options, &mut { SAMPLE }, &mut output).is_ok();
    let text = String::from_utf8_lossy(&output[..output.len().min(SAMPLE.len())]);
    // A tab, a line end or an escape goes with text, but is none by itself.
    let telling = text.chars().filter(|it| !"\t\n\r\x1b".contains(*it));
    let odd = telling.clone().filter(|&it| it.is_control() || it == char::REPLACEMENT_CHARACTER);
    let (odd, telling) = (odd.count(), telling.count());
    // An accident soon meets a loop that never ends, but seldom has several that match.
    let is_at_work = output.is_empty() && !has_ended && program.loops().len() >= 4;
    // One `,` before a `.` is all that an accident needs to print one letter.
    (4 * odd < telling && (telling > 1 || is_tidy(program))) || is_at_work
}

/// Whether the program wastes no command, as an accident nearly always does.
pub(crate) fn is_tidy(program: &Balanced) -> bool {
    flow::shrink(program).ops() == program.ops()
}
