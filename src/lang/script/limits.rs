//! The sizes past which a script is refused.

use boustro::wording::with_thousands;
use boustro::{Code, Diagnostic, Error, Span};

const SOURCE_BYTES: usize = 4 << 20;

/// Brackets in brackets. The parser takes the most stack for each.
const BRACKETS: usize = 64;

/// Blocks, operators and calls in each other, once the calls are inlined.
const DEPTH: usize = 256;

/// Statements, values, and bytes of texts and arrays, once the calls are inlined.
const OPERATIONS: usize = 1_000_000;

/// The bytes in scope at once. With their working cells, they fit a tape of 30,000.
const VARIABLE_BYTES: usize = 12_000;

/// As many as the optimiser and the debugger take.
const COMMANDS: usize = 16_000_000;

fn check(count: usize, limit: usize, what: &str, help: &str, place: Span) -> Result<(), Error> {
    if count <= limit {
        return Ok(());
    }
    let message =
        format!("the script is past the limit of {} {what}", with_thousands(limit as u64));
    Err(Diagnostic::new(Code::TOO_LARGE, message, help)
        .with_label(place, "it is passed here")
        .into())
}

pub(super) fn check_source(text: &str) -> Result<(), Error> {
    let place = Span::before(text.floor_char_boundary(SOURCE_BYTES) as u32);
    check(
        text.len(),
        SOURCE_BYTES,
        "bytes",
        "a long text can be hidden with `--message-file`",
        place,
    )
}

pub(super) fn check_nesting(brackets: usize, depth: usize, place: Span) -> Result<(), Error> {
    let help = "give an inner part a variable or a statement of its own";
    check(brackets, BRACKETS, "nested brackets", help, place)?;
    check(depth, DEPTH, "nested blocks, operators and calls", help, place)
}

pub(super) fn check_operations(count: usize, place: Span) -> Result<(), Error> {
    let help =
        "each call is a copy of its function, so call a large one from fewer places, as in a loop";
    check(count, OPERATIONS, "operations", help, place)
}

pub(super) fn check_variables(bytes: usize, place: Span) -> Result<(), Error> {
    let help = "a variable's bytes are free again at the end of its block";
    check(bytes, VARIABLE_BYTES, "bytes of variables in scope", help, place)
}

pub(super) fn check_commands(count: usize, place: Span) -> Result<(), Error> {
    let help =
        "the head walks past every variable between two that it uses, so keep fewer in scope";
    check(count, COMMANDS, "commands", help, place)
}
