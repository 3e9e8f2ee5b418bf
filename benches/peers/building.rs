//! How long a clean release build takes, beside that of an earlier release.

use std::path::Path;
use std::process::Command;

use crate::corpus::report;
use crate::{Result, setting, timing};

pub(crate) fn main() -> Result<()> {
    let Some(released) = setting("BOUSTRO_RELEASED") else {
        println!("skipped building: BOUSTRO_RELEASED does not name a checkout to compare with");
        return Ok(());
    };
    let (ours, theirs) = (build(env!("CARGO_MANIFEST_DIR").as_ref())?, build(&released)?);
    println!("a clean release build: {ours:.0} s, and {theirs:.0} s for the earlier release");
    report("ratio", ours / theirs, 0.7);
    Ok(())
}

/// The seconds that it takes once the crates have been downloaded.
fn build(checkout: &Path) -> Result<f64> {
    let target = tempfile::tempdir()?;
    let cargo = |line: &str| {
        let mut command = Command::new(env!("CARGO"));
        command.args(line.split(' ')).current_dir(checkout).env("CARGO_TARGET_DIR", target.path());
        timing::once(&mut command)
    };
    cargo("fetch --locked")?;
    Ok(cargo("build --release --locked")?.seconds)
}
