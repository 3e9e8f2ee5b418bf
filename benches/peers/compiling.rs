//! How fast a program is hidden in a photo, beside `vips copy`.

use std::fs;

use crate::timing::{self, in_turn};
use crate::{Result, boustro, decompiling, photo, programs, verdict};

pub(crate) fn main() -> Result<()> {
    if photo::prepare("compiling")? { compile_photos().and_then(|()| floor()) } else { Ok(()) }
}

/// What `vips copy` spends is the measure, and decoding alone is the floor.
fn floor() -> Result<()> {
    let [floor, peer] =
        in_turn([decompiling::decoder("photo.png")?, photo::vips_copy("photo.png", "copy.png")])?;
    println!(
        "only decode photo.png: {:.0} ms, ratio {:.3}",
        floor.seconds * 1e3,
        floor.seconds / peer.seconds
    );
    Ok(())
}

fn compile_photos() -> Result<()> {
    let program = programs::random(100_000);
    fs::write("program.bf", &program)?;
    for (carrier, target) in [("photo.png", 0.11), ("photo.jpg", 0.09)] {
        let compile =
            boustro(&format!("compile program.bf --carrier {carrier} -o secret.png --quiet"));
        let [ours, peer] = in_turn([compile, photo::vips_copy(carrier, "copy.png")])?;

        // The peer decodes our file, so a fault shared by our encoder and decoder cannot hide.
        timing::once(&mut photo::vips_copy("secret.png", "copy.png"))?;
        if boustro("decompile copy.png").output()?.stdout.trim_ascii() != program.as_bytes() {
            return Err("the image does not hold the program".into());
        }

        photo::report(&format!("compile 100,000 commands into {carrier}"), [ours, peer], target);
        photo::report_memory(ours, 40.0);
        let file = fs::metadata("secret.png")?.len() as f64 / 1e6;
        println!("  file    {file:.1} MB (target 15: {})", verdict(file <= 15.0));
    }
    Ok(())
}
