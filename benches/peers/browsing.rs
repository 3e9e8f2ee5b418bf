//! The playground in Chromium, beside the binary. `playground.js` does the timing.

use std::process::Command;

use crate::{Result, corpus, photo};

pub(crate) fn main() -> Result<()> {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    if !["web/dist/boustro.html", "tests/browser/node_modules"]
        .iter()
        .all(|it| root.join(it).exists())
    {
        println!("skipped browsing: build the playground, and install its tests' packages");
        return Ok(());
    }
    let Some(folder) = corpus::folder("browsing") else { return Ok(()) };
    if !photo::prepare("browsing")? {
        return Ok(());
    }
    let mut node = Command::new("node");
    node.arg(root.join("benches/peers/playground.js")).arg(env!("CARGO_BIN_EXE_boustro"));
    let status = node.arg("photo.jpg").arg(folder.join("programs/Mandelbrot.b")).status()?;
    if status.success() { Ok(()) } else { Err("the playground's benchmark failed".into()) }
}
