//! A file that holds a program, then `!`, then the program's input.

use encoding_rs::{Encoding, UTF_8};

use super::lexer;
use crate::diagnostic::decode;

/// The program, and what follows the first `!` outside any loop and any shebang, if there is one.
///
/// That may be any bytes, so the file is split before it is decoded. Only UTF-16 is decoded first.
pub(super) fn split(mut file: Vec<u8>) -> (Vec<u8>, Option<Vec<u8>>) {
    match Encoding::for_bom(&file) {
        Some((encoding, length)) if encoding == UTF_8 => drop(file.drain(..length)),
        Some(_) => file = decode(file).into_bytes(),
        None => {}
    }
    let input = outside_loops(&file).next();
    let input = input.map(|at| file.split_off(at + 1));
    (file, input)
}

/// The offset of each such `!`.
pub(super) fn outside_loops(file: &[u8]) -> impl Iterator<Item = usize> {
    let (start, mut depth) = (lexer::shebang_length(file).unwrap_or(0), 0u32);
    memchr::memchr3_iter(b'[', b']', b'!', &file[start..]).map(move |at| start + at).filter(
        move |&at| {
            match file[at] {
                b'[' => depth += 1,
                b']' => depth = depth.saturating_sub(1),
                _ => return depth == 0,
            }
            false
        },
    )
}
