//! Times our C beside Tritium's, both built by `gcc -O2`.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::Result;
use crate::corpus::{self, command, geometric_mean, is_installed, report};

pub(crate) fn main() -> Result<()> {
    let Some(folder) = corpus::folder("C") else { return Ok(()) };
    if !is_installed("gcc") || !is_installed("tritium") {
        return Ok(());
    }
    println!("C, in ms           boustro   tritium  buffered");
    let (mut as_written, mut buffered) = (Vec::new(), Vec::new());
    for (name, source) in corpus::programs(&folder) {
        let ours = stdout(&[env!("CARGO_BIN_EXE_boustro"), "compile", "--emit", "c"], &source)?;
        let theirs = stdout(&["tritium", "-b", "-B", "-c"], &source)?;
        // Tritium's C makes a system call for each byte that it writes, which is not what we compare.
        let with_buffer = theirs.replace("setbuf(stdout, 0);", "");
        let mut commands =
            [build("ours", &ours)?, build("theirs", &theirs)?, build("buffered", &with_buffer)?];
        let times = corpus::time(&source, &mut commands)?;
        println!("{}", corpus::row(name, &times));
        as_written.push(times[0] / times[1]);
        buffered.push(times[0] / times[2]);
    }
    report("geometric mean", geometric_mean(&as_written), 1.0);
    report("with their output buffered", geometric_mean(&buffered), 1.0);
    Ok(())
}

fn stdout(words: &[&str], file: &Path) -> Result<String> {
    let output = command(words, file).output()?;
    if !output.status.success() {
        return Err(format!("{words:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

fn build(name: &str, code: &str) -> Result<Command> {
    let source = Path::new(name).with_extension("c");
    fs::write(&source, code)?;
    stdout(&["gcc", "-O2", "-o", name], &source)?;
    Ok(Command::new(Path::new(".").join(name)))
}
