//! Times whole `boustro` processes beside their peers, and says which targets are met.
//!
//! `cargo bench -- mazes` runs one part. `docs/internals/performance.md` has the method.

#![expect(clippy::disallowed_methods, reason = "the benchmark makes and reads real files")]

mod bounding;
mod browsing;
mod building;
mod checking;
mod compiling;
mod corpus;
mod debugging;
mod decompiling;
mod editing;
mod hiding;
mod mazes;
mod photo;
mod programs;
mod running;
mod scripts;
mod timing;
mod translating;

use std::env;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Part = fn() -> Result<()>;

const PARTS: &[(&str, Part)] = &[
    ("bounding", bounding::main),
    ("browsing", browsing::main),
    ("building", building::main),
    ("checking", checking::main),
    ("compiling", compiling::main),
    ("debugging", debugging::main),
    ("decompiling", decompiling::main),
    ("editing", editing::main),
    ("hiding", hiding::main),
    ("interpreting", running::interpreters),
    ("mazes", mazes::main),
    ("others", running::other_programs),
    ("running", running::main),
    ("scripts", scripts::main),
    ("starting", running::starting),
    ("translating", translating::main),
];

fn main() -> Result<()> {
    if let Some(image) = env::var_os(decompiling::DECODE) {
        return decompiling::only_decode(image.as_ref());
    }
    let folder = TempDir::new()?;
    println!("{} cores, median of {} runs", std::thread::available_parallelism()?, timing::ROUNDS);
    env::set_current_dir(&folder)?;
    let wanted: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|word| word == name);
    PARTS.iter().filter(|(name, _)| is_wanted(name)).try_for_each(|(_, part)| part())
}

/// A path from the environment. A relative one starts at the project's root.
fn setting(name: &str) -> Option<PathBuf> {
    Some(Path::new(env!("CARGO_MANIFEST_DIR")).join(env::var_os(name)?))
}

fn boustro(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boustro"));
    command.args(line.split(' '));
    command
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}
