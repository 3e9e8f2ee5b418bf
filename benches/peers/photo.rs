//! The 12 MP photo, and the peer that copies it.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::timing::{self, Timing};
use crate::{Result, setting, verdict};

/// Where Debian's `lomiri-wallpapers-16.04` puts it.
const PHOTO: &str = "/usr/share/backgrounds/sunset_by_Aitzol_Berasategi.jpg";

pub(crate) fn vips_copy(from: impl AsRef<Path>, to: &str) -> Command {
    let mut command = Command::new("vips");
    command.arg("copy").arg(from.as_ref()).arg(to);
    command
}

/// Saves `photo.png` and `photo.jpg`, or says why `part` is skipped.
pub(crate) fn prepare(part: &str) -> Result<bool> {
    let photo = setting("BOUSTRO_PHOTO").unwrap_or(PathBuf::from(PHOTO));
    if !photo.exists() {
        println!("skipped {part}: no photo at {} (set BOUSTRO_PHOTO)", photo.display());
        return Ok(false);
    }
    if Command::new("vips").arg("--version").output().is_err() {
        println!("skipped {part}: `vips`, which also prepares the photo, is not on PATH");
        return Ok(false);
    }
    timing::once(&mut vips_copy(&photo, "photo.png"))?;
    timing::once(&mut vips_copy(&photo, "photo.jpg[Q=92]"))?;
    Ok(true)
}

pub(crate) fn report(job: &str, [ours, peer]: [Timing; 2], target: f64) {
    let ratio = ours.seconds / peer.seconds;
    println!("{job}");
    println!("  boustro {:.0} ms, vips copy {:.0} ms", ours.seconds * 1e3, peer.seconds * 1e3);
    println!("  ratio   {ratio:.3} (target {target}: {})", verdict(ratio <= target));
}

pub(crate) fn report_memory(Timing { megabytes, .. }: Timing, target: f64) {
    println!("  memory  {megabytes:.1} MB (target {target}: {})", verdict(megabytes <= target));
}
