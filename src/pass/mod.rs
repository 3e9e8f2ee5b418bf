//! Passes: each turns one form of the IR into another.

mod map;
mod path;
mod route;
pub(crate) mod serpentine;
mod trace;

pub(crate) use map::Map;
pub(crate) use route::{Route, Walked};
pub(crate) use serpentine::Serpentine;
pub(crate) use trace::trace;
