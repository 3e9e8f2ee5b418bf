//! How fast source is checked.

use std::fs;

use crate::timing::{Timing, in_turn};
use crate::{Result, boustro, programs, verdict};

pub(crate) fn main() -> Result<()> {
    for (style, write) in programs::STYLES {
        programs::save_large("large.bf", write, 10_000_000)?;
        let [Timing { seconds, .. }] = in_turn([boustro("check large.bf")])?;
        let speed = fs::metadata("large.bf")?.len() as f64 / 1e6 / seconds;
        println!("check 10 MB, {style}: {speed:.0} MB/s (target 80: {})", verdict(speed >= 80.0));
    }
    Ok(())
}
