//! Twelve well-known programs, and how a run of one is timed.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::timing::{median, once};
use crate::{Result, setting, verdict};

/// The programs on which a user waits.
pub(crate) const LONG: [&str; 5] = ["Mandelbrot", "Factor", "SelfInt", "Counter", "Collatz"];

/// The programs whose time is mostly starting and compiling.
const SHORT: [&str; 7] = ["Hanoi", "Long", "awib-0.4", "Life", "Prime8", "EasyOpt", "LostKng"];

pub(crate) const BOUSTRO: &[&str] = &[env!("CARGO_BIN_EXE_boustro"), "run"];

/// Short programs go on past the fewest rounds, until the rounds have taken this long together.
const SECONDS: f64 = 2.0;
const FEWEST_ROUNDS: usize = 5;

/// Says that `part` is skipped if there is none.
pub(crate) fn folder(part: &str) -> Option<PathBuf> {
    setting("BOUSTRO_CORPUS").or_else(|| {
        println!("skipped {part}: BOUSTRO_CORPUS does not name the folder with the programs");
        None
    })
}

/// The name and the source of each program that the folder has.
pub(crate) fn programs(folder: &Path) -> impl Iterator<Item = (&'static str, PathBuf)> {
    let sources =
        LONG.into_iter().chain(SHORT).map(|name| (name, folder.join(format!("programs/{name}.b"))));
    sources.filter(|(name, source)| {
        if !source.exists() {
            println!("  skipped {name}: there is no {}", source.display());
        }
        source.exists()
    })
}

pub(crate) fn is_installed(tool: &str) -> bool {
    let attempt = Command::new(tool).arg("-h").stdin(Stdio::null()).output();
    let missing = attempt.is_err_and(|error| error.kind() == io::ErrorKind::NotFound);
    if missing {
        println!("skipped what needs `{tool}`: it is not on PATH");
    }
    !missing
}

pub(crate) fn command(words: &[impl AsRef<OsStr>], file: &Path) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).arg(file);
    command
}

/// The median seconds of each command, when they take turns. Each reads the input that lies beside
/// `source`, and must write its output.
pub(crate) fn time(source: &Path, commands: &mut [Command]) -> Result<Vec<f64>> {
    let (input, expected) = (source.with_extension("in"), fs::read(source.with_extension("out"))?);
    let (mut times, mut spent) = (vec![Vec::new(); commands.len()], 0.0);
    while times[0].len() < FEWEST_ROUNDS || spent < SECONDS {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            let input = if input.exists() { File::open(&input)?.into() } else { Stdio::null() };
            let seconds = once(command.stdin(input).stdout(File::create("run.out")?))?.seconds;
            if fs::read("run.out")? != expected {
                return Err(format!("{command:?} wrote the wrong output").into());
            }
            times.push(seconds);
            spent += seconds;
        }
    }
    Ok(times.into_iter().map(median).collect())
}

pub(crate) fn row(name: &str, seconds: &[f64]) -> String {
    let columns = seconds.iter().map(|seconds| format!("{:10.1}", seconds * 1e3));
    format!("  {name:14}{}", columns.collect::<String>())
}

pub(crate) fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

pub(crate) fn report(figure: &str, ratio: f64, target: f64) {
    let verdict = verdict(ratio <= target);
    println!("  {figure} {ratio:.2} (target {target}: {verdict})");
}
