//! The programs that are compiled and checked.

use std::fs::File;
use std::io::{self, Write};

/// Makes a balanced stretch of source.
type Style = fn() -> String;

pub(crate) const STYLES: [(&str, Style); 3] = [
    ("lines of 80 commands", || every(80, "\n")),
    ("the commented examples", || {
        [include_str!("../../examples/hello.bf"), include_str!("../../examples/furrows.bf")]
            .concat()
    }),
    ("a space after every command", || every(1, " ")),
];

/// Numbers with no pattern, the same every time.
pub(crate) fn noise() -> impl Iterator<Item = u32> {
    let next = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    std::iter::successors(next(&11), next).map(|state| (state >> 32) as u32)
}

/// A balanced program of exactly `length` commands, the same every time.
pub(crate) fn random(length: usize) -> String {
    let mut depth = 0;
    let command = |(left, number): (usize, u32)| {
        let command = match b"><+-.,[]"[(number >> 29) as usize] {
            _ if depth == left => b']',
            b'[' if depth + 2 > left => b'+',
            b']' if depth == 0 => b'-',
            command => command,
        };
        depth = depth + usize::from(command == b'[') - usize::from(command == b']');
        char::from(command)
    };
    (1..=length).rev().zip(noise()).map(command).collect()
}

fn every(commands: usize, separator: &str) -> String {
    let program = random(100_000);
    (0..program.len())
        .step_by(commands)
        .flat_map(|at| [&program[at..at + commands], separator])
        .collect()
}

/// Written a stretch at a time, because a child's peak memory is never less than its parent's.
pub(crate) fn save_large(name: &str, style: Style, bytes: usize) -> io::Result<()> {
    let (mut file, stretch) = (File::create(name)?, style());
    (0..bytes.div_ceil(stretch.len())).try_for_each(|_| file.write_all(stretch.as_bytes()))
}
