//! Times whole `boustro` processes beside a peer, and says which targets are met.
//!
//! `docs/performance.md` has the method.

#![expect(clippy::disallowed_methods, reason = "the benchmark makes and reads real files")]

mod programs;
mod timing;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use timing::{Timing, in_turn};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Where Debian's `lomiri-wallpapers-16.04` puts it.
const PHOTO: &str = "/usr/share/backgrounds/sunset_by_Aitzol_Berasategi.jpg";

fn main() -> Result<()> {
    let folder = TempDir::new()?;
    let photo = env::var_os("BOUSTRO_PHOTO").map_or(PHOTO.into(), PathBuf::from);
    let photo = std::path::absolute(photo)?;
    println!("{} cores, median of {} runs", std::thread::available_parallelism()?, timing::ROUNDS);
    env::set_current_dir(&folder)?;

    check_sources()?;
    if !photo.exists() {
        println!("skipped compile: no photo at {} (set BOUSTRO_PHOTO)", photo.display());
    } else if Command::new("vips").arg("--version").output().is_err() {
        println!("skipped compile: `vips`, which also prepares the photo, is not on PATH");
    } else {
        compile_photos(&photo)?;
    }
    Ok(())
}

fn boustro(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boustro"));
    command.args(line.split(' '));
    command
}

fn vips_copy(from: impl AsRef<Path>, to: &str) -> Command {
    let mut command = Command::new("vips");
    command.arg("copy").arg(from.as_ref()).arg(to);
    command
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}

fn check_sources() -> Result<()> {
    for (style, write) in programs::STYLES {
        programs::save_large("large.bf", write, 10_000_000)?;
        let [Timing { seconds, .. }] = in_turn([boustro("check large.bf")])?;
        let speed = fs::metadata("large.bf")?.len() as f64 / 1e6 / seconds;
        println!("check 10 MB, {style}: {speed:.0} MB/s (target 80: {})", verdict(speed >= 80.0));
    }
    Ok(())
}

fn compile_photos(photo: &Path) -> Result<()> {
    let program = programs::random(100_000);
    fs::write("program.bf", &program)?;
    for (carrier, options, most_time, most_memory) in
        [("photo.png", "", 0.15, Some(40.0)), ("photo.jpg", "[Q=92]", 0.20, None)]
    {
        timing::once(&mut vips_copy(photo, &format!("{carrier}{options}")))?;
        let compile =
            boustro(&format!("compile program.bf --carrier {carrier} -o secret.png --quiet"));
        let [ours, peer] = in_turn([compile, vips_copy(carrier, "copy.png")])?;

        // The peer decodes our file, so a fault shared by our encoder and decoder cannot hide.
        timing::once(&mut vips_copy("secret.png", "copy.png"))?;
        if boustro("decompile copy.png").output()?.stdout.trim_ascii() != program.as_bytes() {
            return Err("the image does not hold the program".into());
        }

        let (ratio, file) =
            (ours.seconds / peer.seconds, fs::metadata("secret.png")?.len() as f64 / 1e6);
        println!("compile 100,000 commands into {carrier}");
        println!("  boustro {:.0} ms, vips copy {:.0} ms", ours.seconds * 1e3, peer.seconds * 1e3);
        println!("  ratio   {ratio:.3} (target {most_time:.2}: {})", verdict(ratio <= most_time));
        println!("  file    {file:.1} MB (target 15: {})", verdict(file <= 15.0));
        let target = most_memory
            .map(|most| format!(" (target {most}: {})", verdict(ours.megabytes <= most)));
        println!("  memory  {:.1} MB{}", ours.megabytes, target.unwrap_or_default());
    }
    Ok(())
}
