//! Times `boustro run` beside the two fastest engines for BF text.

use std::path::Path;

use crate::Result;
use crate::corpus::{self, BOUSTRO, command, geometric_mean, is_installed, report};

/// The words of a command line, up to the program's file.
type Engine = &'static [&'static str];

const PEERS: [Engine; 2] = [&["tritium", "-b", "-B", "-q", "-n"], &["hpbf", "--static", "-f"]];

pub(crate) fn main() -> Result<()> {
    let Some(folder) = corpus::folder("run") else { return Ok(()) };
    let peers: Vec<_> = PEERS.into_iter().filter(|peer| is_installed(peer[0])).collect();
    if peers.is_empty() {
        return Ok(());
    }

    let names = peers.iter().map(|peer| format!("{:>10}", peer[0]));
    println!("run, in ms{:>16}{}     ratio", "boustro", names.collect::<String>());
    let mut ratios = Vec::new();
    for (name, source) in corpus::programs(&folder) {
        ratios.push(compare(name, &source, &source, &peers)?);
    }
    if let Some(worst) = ratios.iter().copied().reduce(f64::max) {
        report("geometric mean", geometric_mean(&ratios), 0.6);
        report("worst ratio", worst, 1.15);
    }
    lost_kingdom_from_an_image(&folder, &peers)
}

/// The published image holds the game in a photo. It must print what the source does.
fn lost_kingdom_from_an_image(corpus: &Path, peers: &[Engine]) -> Result<()> {
    let (image, source) =
        (corpus.join("images/bc_lostkingdom.png"), corpus.join("programs/LostKng.b"));
    if image.exists() && source.exists() {
        report("image to source", compare("LostKng, image", &image, &source, peers)?, 0.5);
    } else {
        println!("  skipped LostKng's image: it needs {} and its source", image.display());
    }
    Ok(())
}

/// Prints a row of the table, and returns our time over that of the faster peer.
fn compare(name: &str, ours: &Path, source: &Path, peers: &[Engine]) -> Result<f64> {
    let mut commands = vec![command(BOUSTRO, ours)];
    commands.extend(peers.iter().map(|peer| command(peer, source)));
    let times = corpus::time(source, &mut commands)?;
    let ratio = times[0] / times[1..].iter().copied().fold(f64::INFINITY, f64::min);
    println!("{}{ratio:10.2}", corpus::row(name, &times));
    Ok(ratio)
}
