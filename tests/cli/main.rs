//! The `boustro` command, run as a user runs it.

#![expect(clippy::unwrap_used, clippy::disallowed_methods, reason = "tests use real files")]

mod arrows;
mod batch;
mod card;
mod check;
mod compile;
mod debugging;
mod diagnostics;
mod drawings;
mod encryption;
#[cfg(unix)]
mod explain;
mod faint;
mod files;
mod fix;
mod flex;
mod fmt;
mod folding;
mod found;
mod inspect;
#[cfg(unix)]
mod manual;
mod map;
mod maze;
mod notes;
mod ook;
mod options;
mod pictures;
mod plugins;
mod replacing;
mod run;
mod sandbox;
mod solved;
mod stages;
mod terminal;
