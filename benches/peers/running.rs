//! Times `boustro run` beside the two fastest engines for BF text.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::timing::{median, once};
use crate::{Result, setting, verdict};

const PROGRAMS: [&str; 12] = [
    "Mandelbrot",
    "Hanoi",
    "Factor",
    "Long",
    "SelfInt",
    "awib-0.4",
    "Counter",
    "Collatz",
    "Life",
    "Prime8",
    "EasyOpt",
    "LostKng",
];

/// The words of a command line, up to the program's file.
type Engine = &'static [&'static str];

const BOUSTRO: Engine = &[env!("CARGO_BIN_EXE_boustro"), "run"];
const PEERS: [Engine; 2] = [&["tritium", "-b", "-B", "-q", "-n"], &["hpbf", "--static", "-f"]];

/// Short programs go on past the fewest rounds, until the rounds have taken this long together.
const SECONDS: f64 = 2.0;
const FEWEST_ROUNDS: usize = 5;

pub(crate) fn main() -> Result<()> {
    let Some(corpus) = setting("BOUSTRO_CORPUS") else {
        println!("skipped run: BOUSTRO_CORPUS does not name the folder with the programs");
        return Ok(());
    };
    let peers = installed_peers();
    if peers.is_empty() {
        return Ok(());
    }

    let names = peers.iter().map(|peer| format!("{:>10}", peer[0]));
    println!("run, in ms{:>16}{}     ratio", "boustro", names.collect::<String>());
    let mut ratios = Vec::new();
    for name in PROGRAMS {
        let source = corpus.join(format!("programs/{name}.b"));
        if source.exists() {
            ratios.push(compare(name, &source, &source, &peers)?);
        } else {
            println!("  skipped {name}: there is no {}", source.display());
        }
    }
    if let Some(worst) = ratios.iter().copied().reduce(f64::max) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        report("geometric mean", mean, 0.6);
        report("worst ratio", worst, 1.15);
    }
    lost_kingdom_from_an_image(&corpus, &peers)
}

fn installed_peers() -> Vec<Engine> {
    let is_installed = |peer: &Engine| {
        let attempt = Command::new(peer[0]).arg("-h").stdin(Stdio::null()).output();
        let missing = attempt.is_err_and(|error| error.kind() == io::ErrorKind::NotFound);
        if missing {
            println!("skipped run beside `{}`: it is not on PATH", peer[0]);
        }
        !missing
    };
    PEERS.into_iter().filter(is_installed).collect()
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

fn report(figure: &str, ratio: f64, target: f64) {
    let verdict = verdict(ratio <= target);
    println!("  {figure} {ratio:.2} (target {target}: {verdict})");
}

/// Prints a row of the table, and returns our time over that of the faster peer.
fn compare(name: &str, ours: &Path, source: &Path, peers: &[Engine]) -> Result<f64> {
    let case = Case::beside(source)?;
    let mut runs = vec![(BOUSTRO, ours, Vec::new())];
    runs.extend(peers.iter().map(|&peer| (peer, source, Vec::new())));
    let (mut rounds, mut spent) = (0, 0.0);
    while rounds < FEWEST_ROUNDS || spent < SECONDS {
        for (engine, file, times) in &mut runs {
            let seconds = case.time(engine, file)?;
            times.push(seconds);
            spent += seconds;
        }
        rounds += 1;
    }

    let medians: Vec<_> = runs.into_iter().map(|(.., times)| median(times)).collect();
    let ratio = medians[0] / medians[1..].iter().copied().fold(f64::INFINITY, f64::min);
    let columns = medians.iter().map(|seconds| format!("{:10.1}", seconds * 1e3));
    println!("  {name:14}{}{ratio:10.2}", columns.collect::<String>());
    Ok(ratio)
}

/// What a program reads and what it must write.
struct Case {
    input: PathBuf,
    expected: Vec<u8>,
}

impl Case {
    fn beside(source: &Path) -> Result<Self> {
        Ok(Self {
            input: source.with_extension("in"),
            expected: fs::read(source.with_extension("out"))?,
        })
    }

    fn time(&self, engine: Engine, file: &Path) -> Result<f64> {
        let input =
            if self.input.exists() { File::open(&self.input)?.into() } else { Stdio::null() };
        let mut command = Command::new(engine[0]);
        command.args(&engine[1..]).arg(file).stdin(input).stdout(File::create("run.out")?);
        let seconds = once(&mut command)?.seconds;
        if fs::read("run.out")? != self.expected {
            return Err(format!("{command:?} wrote the wrong output").into());
        }
        Ok(seconds)
    }
}
