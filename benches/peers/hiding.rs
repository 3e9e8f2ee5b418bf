//! How fast `--layout wander` hides a program in a photo, beside `vips copy`, and how well.

use std::fs;

use crate::timing::{self, in_turn};
use crate::{Result, boustro, photo, programs, verdict};

pub(crate) fn main() -> Result<()> {
    if photo::prepare("hiding")? { wander_in_photos() } else { Ok(()) }
}

fn wander_in_photos() -> Result<()> {
    let program = programs::random(100_000);
    fs::write("program.bf", &program)?;
    for carrier in ["photo.png", "photo.jpg"] {
        let compile = boustro(&format!(
            "compile program.bf --carrier {carrier} --layout wander -o secret.png --quiet"
        ));
        let [ours, peer] = in_turn([compile, photo::vips_copy(carrier, "copy.png")])?;

        // The peer decodes our file, so a fault shared by our encoder and decoder cannot hide.
        timing::once(&mut photo::vips_copy("secret.png", "copy.png"))?;
        if boustro("decompile copy.png").output()?.stdout.trim_ascii() != program.as_bytes() {
            return Err("the image does not hold the program".into());
        }

        let ratio = ours.seconds / peer.seconds;
        println!("wander through {carrier} with 100,000 commands");
        println!("  boustro {:.0} ms, vips copy {:.0} ms", ours.seconds * 1e3, peer.seconds * 1e3);
        println!("  ratio   {ratio:.3} (target 3: {})", verdict(ratio <= 3.0));
        let memory = ours.megabytes;
        println!("  memory  {memory:.1} MB (target 500: {})", verdict(memory <= 500.0));
        println!("  change  {}", mean_change(carrier)?);
    }
    Ok(())
}

fn mean_change(carrier: &str) -> Result<String> {
    let report = boustro(&format!("inspect copy.png --carrier {carrier}")).output()?.stdout;
    let report = String::from_utf8(report)?;
    let mean = report.lines().find_map(|line| line.strip_prefix("mean"));
    Ok(mean.ok_or("`inspect` gave no mean change")?.trim().into())
}
