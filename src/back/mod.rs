//! The backends that serve every language, by what they read.
//!
//! These backends import from `boustro`, as another crate's would, and `tests/backends.rs` builds
//! this folder outside the library. So whatever they do, any backend can.

mod carrier;
mod code;
mod described;
pub(crate) mod drawing;
pub(crate) mod stamp;

pub(crate) use described::Described;

use boustro::Backend;

pub(crate) static ALL: &[&[&dyn Backend]] = &[carrier::ALL, drawing::ALL, code::ALL];
