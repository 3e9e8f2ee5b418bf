//! The library as the playground's worker calls it, through the public API alone.
//!
//! Structured results are JSON, whose shapes are in `src/worker/types.js`. A failure is thrown as
//! the JSON of its findings.

mod compiled;
mod debugger;
mod findings;
mod note;
mod source;
