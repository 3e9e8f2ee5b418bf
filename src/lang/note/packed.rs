//! Dense data as digits on the tape, and a loop that prints them.
//!
//! A byte is `127 + a − 23b + 32c`, for the three digits that take fewest `+` and `-` to write. Of
//! all weights these give about the least: 7.34 commands a byte, with the moves. The bytes are
//! written last to first, so the loop prints them on its way back, and leaves the tape clear.
//!
//! A cell goes below zero, so cells must wrap or be signed. The cell width does not matter.

use std::iter::repeat_n;
use std::sync::LazyLock;

use crate::ir::Command::{Close, Decrement, Increment, Left, Open, Output, Right};
use crate::ir::{Balanced, Command, Program};
use crate::seal::MARK;

/// A longer note is printed in parts, so that the classic tape of 30,000 cells is enough.
const PART: usize = 9_999;

/// No digit is further from zero than this.
const MOST: i32 = 7;

/// The weights of `b` and `c`, and what the loop adds to each digit before counting it down.
const B: (i32, i32) = (-23, MOST);
const C: (i32, i32) = (32, MOST + 2);

static DIGITS: LazyLock<[[i32; 3]; 256]> = LazyLock::new(|| {
    let range = || -MOST..=MOST;
    let pairs = || range().flat_map(move |b| range().map(move |c| (b, c)));
    std::array::from_fn(|byte| {
        let digits = pairs().map(|(b, c)| [byte as i32 - B.0 * (b + B.1) - C.0 * (c + C.1), b, c]);
        digits.min_by_key(|&digits| cost(digits)).expect("there are pairs")
    })
});

fn cost(digits: [i32; 3]) -> u64 {
    digits.iter().map(|digit| 1 + u64::from(digit.unsigned_abs())).sum()
}

fn add(amount: i32) -> impl Iterator<Item = Command> {
    repeat_n(if amount < 0 { Decrement } else { Increment }, amount.unsigned_abs() as usize)
}

/// Ends the printing loop: the only `c` that the loop's addition makes zero.
fn sentinel() -> impl Iterator<Item = Command> {
    add(-C.1)
}

/// The loop starts on the `c` of the first byte.
fn printing_loop() -> Vec<Command> {
    let mut commands = Vec::from_iter(add(C.1));
    commands.extend([Open, Open, Left, Left].into_iter().chain(add(C.0)));
    commands.extend([Right, Right, Decrement, Close, Left].into_iter().chain(add(B.1)));
    commands.extend([Open, Left].into_iter().chain(add(B.0)).chain([Right, Decrement, Close]));
    // With the mark here, no piece of the loop can print its sum and pass for a program.
    commands.extend(MARK.into_iter().chain([Left, Output, Open, Decrement, Close]));
    commands.extend([Left].into_iter().chain(add(C.1)).chain([Close]));
    commands
}

pub(super) fn program(bytes: &Program<u8>) -> Balanced {
    let mut program = Program::new();
    for (start, part) in (0..).step_by(PART).zip(bytes.ops().chunks(PART)) {
        program.extend_from(sentinel(), bytes.origin(start));
        for (index, &byte) in part.iter().enumerate().rev() {
            let digits = DIGITS[usize::from(byte)].map(|it| [Right].into_iter().chain(add(it)));
            program.extend_from(digits.into_iter().flatten(), bytes.origin(start + index));
        }
        program.extend_from(printing_loop(), bytes.origin(start));
    }
    Balanced::new(program).expect("each loop is closed")
}

/// How many commands the packed program takes. A long note is judged by a sample.
pub(super) fn length(bytes: &[u8]) -> u64 {
    /// A prime, so that no period in the data keeps in step with the sample.
    const STRIDE: usize = 1021;
    let stride = if bytes.len() < STRIDE << 10 { 1 } else { STRIDE };
    let sample = bytes.iter().step_by(stride).map(|&byte| cost(DIGITS[usize::from(byte)]));
    let loops =
        bytes.len().div_ceil(PART) * (sentinel().count() + printing_loop().len() + MARK.len());
    sample.sum::<u64>() * stride as u64 + loops as u64
}
