//! The error of every fallible job in the library.

use std::io;

use super::Report;

/// Why a job failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A fault in an input or in the running program.
    #[error(transparent)]
    Input(#[from] Report),
    /// The writer failed. Only its owner knows its name, and whether a closed pipe matters.
    #[error("cannot write the output")]
    Write(#[from] io::Error),
}
