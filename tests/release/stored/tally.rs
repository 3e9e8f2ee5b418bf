//! A backend from outside the crate. It counts the cells of each kind, in any language.
//!
//! `cargo run --example tally`

use std::collections::BTreeMap;
use std::io::Write;

use boustro::{Backend, Canvas, Emitted, Error, Input, Job, Module};

struct Tally;

impl Backend for Tally {
    fn name(&self) -> &'static str {
        "tally"
    }

    fn description(&self) -> &'static str {
        "How many cells there are of each kind"
    }

    fn emit(&self, job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
        let drawing = job.drawing()?;
        let mut counts = BTreeMap::new();
        for at in drawing.size().positions() {
            *counts.entry(drawing.cell(at).kind()).or_insert(0) += 1;
        }
        write!(out, "{counts:?}")?;
        Ok(Emitted::default())
    }
}

fn main() -> Result<(), Error> {
    for (name, text) in [
        ("hello.bf", include_str!("hello.bf")),
        ("riddle.flex", include_str!("riddle.flex")),
        ("keep.maze", include_str!("keep.maze")),
    ] {
        let mut tally = Vec::new();
        Module::read(Input::from_bytes(name, text))?.compile(
            &Tally,
            Canvas::Natural,
            &mut tally,
        )?;
        println!("{name}: {}", String::from_utf8_lossy(&tally));
    }
    Ok(())
}
