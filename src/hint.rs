//! A hint to the compiler that the standard library has only from Rust 1.95 on.

/// Marks the calling path as unlikely.
#[cold]
#[inline(always)]
pub(crate) fn cold_path() {}
