//! How fast cut points are found, beside rustworkx.

use std::fs::{self, File};
use std::process::Command;

use crate::programs::noise;
use crate::timing::{self, median};
use crate::{Result, boustro, verdict};

const SIDE: usize = 2000;
const ROUNDS: usize = 5;

pub(crate) fn main() -> Result<()> {
    if !python("import rustworkx").output().is_ok_and(|output| output.status.success()) {
        println!("skipped mazes: `python3` on PATH cannot import rustworkx");
        return Ok(());
    }
    for (name, make) in [("perfect maze", perfect as fn() -> _), ("random grid", random)] {
        let rows: Vec<_> = make().chunks(SIDE).flat_map(|row| [row, b"\n"].concat()).collect();
        fs::write("large.maze", rows)?;
        let (mut ours, mut theirs, mut megabytes) = (Vec::new(), Vec::new(), 0f64);
        for _ in 0..ROUNDS {
            let run = timing::once(boustro("run large.maze").stdout(File::create("ours")?))?;
            let mut peer = python(include_str!("cut_points.py"));
            let peer = peer.arg("large.maze").stdout(File::create("theirs")?).output()?;
            ours.push(run.seconds);
            theirs.push(String::from_utf8(peer.stderr)?.trim().parse()?);
            megabytes = megabytes.max(run.megabytes);
        }
        if fs::read("ours")? != fs::read("theirs")? {
            return Err("the cut points differ".into());
        }
        let (ours, theirs) = (median(ours), median(theirs));
        println!("cut points of a {SIDE}x{SIDE} {name}, median of {ROUNDS}");
        println!("  boustro {:.0} ms, rustworkx {:.0} ms", ours * 1e3, theirs * 1e3);
        println!("  faster  {:.0}x (target 15: {})", theirs / ours, verdict(theirs / ours >= 15.0));
        println!("  memory  {megabytes:.1} MB (target 80: {})", verdict(megabytes <= 80.0));
    }
    Ok(())
}

fn python(script: &str) -> Command {
    let mut python = Command::new("python3");
    python.args(["-c", script]);
    python
}

/// 70% floor.
fn random() -> Vec<u8> {
    noise().take(SIDE * SIDE).map(|number| b'0' + u8::from(number % 10 < 7)).collect()
}

/// Rooms at the even positions, joined into one tree by a random depth-first walk.
fn perfect() -> Vec<u8> {
    let (mut cells, mut trail) = (vec![b'0'; SIDE * SIDE], vec![0u32]);
    cells[0] = b'1';
    for number in noise() {
        let Some(room) = trail.last().map(|&room| room as usize) else { break };
        let (x, y) = (room % SIDE, room / SIDE);
        let around = [(x + 2, y), (x, y + 2), (x.wrapping_sub(2), y), (x, y.wrapping_sub(2))];
        let inside = around.into_iter().filter(|&(x, y)| x < SIDE && y < SIDE);
        let closed: Vec<_> =
            inside.map(|(x, y)| y * SIDE + x).filter(|&at| cells[at] == b'0').collect();
        if closed.is_empty() {
            trail.pop();
            continue;
        }
        let next = closed[number as usize % closed.len()];
        (cells[next], cells[room.midpoint(next)]) = (b'1', b'1');
        trail.push(next as u32);
    }
    cells
}
