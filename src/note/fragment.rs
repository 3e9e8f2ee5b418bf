//! A piece from the middle of a note, as a crop leaves it. It has no mark, but is sound BF.

use crate::engine::{self, Engine, RunOptions};
use crate::ir::Command::{Decrement, Increment, Left, Right};
use crate::ir::{Balanced, Command, Eof};

/// Whether the commands have no loop, and come in the printer's order, forwards or backwards.
pub(crate) fn may_be_fragment(commands: &[Command]) -> bool {
    // The printer moves before it adjusts. A brush stroke breaks that order where it crosses a row.
    let strays = 2 + commands.len() / 16;
    let is_move = |command| matches!(command, Left | Right);
    let is_adjustment = |command| matches!(command, Increment | Decrement);
    let keeps_order = |first: fn(Command) -> bool, second: fn(Command) -> bool| {
        commands.array_windows().filter(|&&[a, b]| second(a) && first(b)).nth(strays).is_none()
    };
    !commands.iter().any(|command| command.is_bracket())
        && (keeps_order(is_move, is_adjustment) || keeps_order(is_adjustment, is_move))
}

/// Whether a short run prints text, or is still at work with nothing printed. A piece of a note
/// lacks the loop that fills its cells, so it prints numbers near zero, and so does an accident.
pub(crate) fn may_print_text(program: &Balanced) -> bool {
    let max_steps = Some(program.ops().len() as u64 + 10_000);
    let options =
        RunOptions { max_steps, eof: Eof::Zero, engine: Engine::Interpreter, ..Default::default() };
    let mut output = Vec::new();
    let has_ended = engine::run(program, options, &mut &b"Some text\n"[..], &mut output).is_ok();
    let text = String::from_utf8_lossy(&output);
    // A tab, a line end or an escape goes with text, but is none by itself.
    let telling = text.chars().filter(|it| !"\t\n\r\x1b".contains(*it));
    let odd = telling.clone().filter(|&it| it.is_control() || it == char::REPLACEMENT_CHARACTER);
    4 * odd.count() < telling.count() || (output.is_empty() && !has_ended)
}
