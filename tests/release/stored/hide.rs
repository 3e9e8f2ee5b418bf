//! Hides a program in a picture through the library, then runs the picture.
//!
//! `cargo run --example hide`

use std::error::Error;
use std::io;

use boustro::{Canvas, Input, Module, RunOptions};

fn main() -> Result<(), Box<dyn Error>> {
    let source = Module::read(Input::from_bytes("hello.bf", include_str!("hello.bf")))?;
    let braincopter = boustro::backend("braincopter").ok_or("no such backend")?;

    let mut png = Vec::new();
    let summary = source.compile(braincopter, Canvas::Sized("320x200".parse()?), &mut png)?;
    println!("{} commands in a PNG of {} bytes", summary.commands.unwrap_or(0), png.len());

    let mut output = Vec::new();
    Module::read(Input::from_bytes("hello.png", png))?.run(
        RunOptions::default(),
        io::empty(),
        &mut output,
    )?;
    print!("{}", String::from_utf8_lossy(&output));
    Ok(())
}
