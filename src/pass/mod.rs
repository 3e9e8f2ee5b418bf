//! Passes over BF programs that are not layouts.

mod flow;
mod print;
mod shrink;
#[cfg(test)]
mod tests;

pub(crate) use flow::{Flow, Skipped};
pub use print::printer;
pub(crate) use print::printer_length;
pub(crate) use shrink::shrink;
