//! How much reading a program out of a photo adds to decoding it.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::BufReader;
use std::process::Command;

use crate::timing::{self, in_turn};
use crate::{Result, boustro, photo, programs, verdict};

/// With this in its environment, the benchmark only decodes the PNG that it names.
pub(crate) const DECODE: &str = "BOUSTRO_BENCH_DECODE";

pub(crate) fn main() -> Result<()> {
    if !photo::prepare("decompiling")? {
        return Ok(());
    }
    let program = programs::random(100_000);
    fs::write("program.bf", &program)?;
    timing::once(&mut boustro("compile program.bf --carrier photo.png -o secret.png --quiet"))?;
    let [ours, floor] =
        in_turn([boustro("decompile secret.png -o found.bf"), decoder("secret.png")?])?;
    if fs::read("found.bf")?.trim_ascii() != program.as_bytes() {
        return Err("the program did not come back".into());
    }
    let ratio = ours.seconds / floor.seconds;
    println!("decompile the photo");
    println!("  boustro {:.0} ms, only decoding {:.0} ms", ours.seconds * 1e3, floor.seconds * 1e3);
    println!("  ratio   {ratio:.2} (target 1.5: {})", verdict(ratio <= 1.5));
    Ok(())
}

pub(crate) fn decoder(image: &str) -> Result<Command> {
    let mut decoder = Command::new(std::env::current_exe()?);
    decoder.env(DECODE, image);
    Ok(decoder)
}

/// A row at a time, with the library that boustro uses.
pub(crate) fn only_decode(image: &OsStr) -> Result<()> {
    let mut png =
        png::Decoder::new(BufReader::with_capacity(1 << 16, File::open(image)?)).read_info()?;
    while png.next_row()?.is_some() {}
    Ok(())
}
