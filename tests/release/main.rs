//! What the releases promised: the library API, the command line, and the files that they wrote.
//!
//! A failure here means that a user's program, script or file has broken. Mend the product, and
//! change these tests only to correct a result that was wrong.

mod api;
#[cfg(all(unix, feature = "cli"))]
mod commands;
