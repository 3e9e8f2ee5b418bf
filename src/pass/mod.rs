//! Passes: each turns one form of the IR into another.

pub(crate) mod flex;
mod layout;
mod map;
pub(crate) mod maze;
mod path;
mod placed;
mod print;
mod route;
pub(crate) mod serpentine;
mod trace;
mod wander;

pub use layout::Layout;
pub(crate) use map::Map;
pub(crate) use placed::Placed;
pub(crate) use print::printer;
pub(crate) use route::{Passage, Route, Walked};
pub(crate) use serpentine::Serpentine;
pub(crate) use trace::{trace, trace_with};
