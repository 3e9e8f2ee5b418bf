//! Seeded sweeps of files that do not say what they are, each of which is read rightly or refused; and
//! a sweep of [`slips`].
//!
//! `cargo test` runs a small share of each, and `-- --ignored --nocapture` the whole with its tally.
//! `BOUSTRO_FIRST_SEED` gives other cases.

#![expect(clippy::unwrap_used, reason = "a failure here is a failed test")]
#![expect(clippy::disallowed_methods, reason = "it keeps the files that were misread")]

mod alter;
mod brainloller;
mod gridless;
mod mazes;
mod photos;
mod programs;
mod random;
mod shapes;
mod slips;
mod words;

use std::path::Path;

use boustro::{Canvas, CompileOptions, Error, Input, Module};
use random::Random;

fn read(bytes: &[u8]) -> Result<Module, Error> {
    Module::read(Input::from_bytes("found", bytes))
}

fn emit(module: &Module, backend: &str, options: impl Into<CompileOptions>) -> Option<Vec<u8>> {
    let mut file = Vec::new();
    module.compile(boustro::backend(backend).unwrap(), options.into(), &mut file).ok()?;
    Some(file)
}

fn text(module: &Module, backend: &str) -> String {
    String::from_utf8(emit(module, backend, Canvas::Natural).unwrap()).unwrap()
}

/// A file, what was done to make it, and what it should be read as.
struct Case {
    file: Vec<u8>,
    history: Vec<String>,
    expected: String,
}

fn seeds(count: u64) -> Vec<u64> {
    let first = std::env::var("BOUSTRO_FIRST_SEED").map_or(0, |it| it.parse().unwrap());
    (first..first + count).collect()
}

/// Reads cases with no options, and returns the share that is refused. None may be misread.
fn sweep(
    name: &str,
    seeds: &[u64],
    case: fn(&mut Random) -> Case,
    found: fn(&Module) -> String,
) -> f64 {
    let (count, mut refused, mut wrong) = (seeds.len(), 0, Vec::new());
    for &seed in seeds {
        let Case { file, history, expected } = case(&mut Random::new(seed));
        let outcome = match read(&file) {
            Ok(module) if found(&module) == expected => continue,
            Ok(_) => "wrong",
            Err(error) => error.report().diagnostics()[0].code.0,
        };
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{seed}"));
        std::fs::write(&path, file).unwrap();
        println!("{outcome}: {}: {}", path.display(), history.join(", "));
        match outcome {
            "wrong" => wrong.push(seed),
            _ => refused += 1,
        }
    }
    println!("{name}: of {count}, {refused} refused and {} wrong", wrong.len());
    assert_eq!(wrong, [0; 0]);
    f64::from(refused) / count as f64
}
