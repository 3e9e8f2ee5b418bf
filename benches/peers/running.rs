//! Times `boustro run` beside the two fastest engines for BF text, as native code and as
//! interpreters.

use std::fs;
use std::path::{Path, PathBuf};

use crate::corpus::{self, BOUSTRO, command, geometric_mean, is_installed, report};
use crate::{Result, boustro, setting, timing};

/// The words of a command line, up to the program's file.
type Words = &'static [&'static str];

/// One way to run, and the peers that run in the same way.
struct Contest {
    engine: &'static str,
    peers: Vec<Words>,
}

impl Contest {
    /// There is none without a peer.
    fn new(engine: &'static str, peers: &[Words]) -> Option<Self> {
        let peers: Vec<_> = peers.iter().copied().filter(|peer| is_installed(peer[0])).collect();
        (!peers.is_empty()).then_some(Self { engine, peers })
    }

    fn print_heading(&self, title: &str) {
        let names = self.peers.iter().map(|peer| format!("{:>10}", peer[0]));
        let title = format!("{title}, in ms");
        println!("{title:19}boustro{}     ratio", names.collect::<String>());
    }

    /// Prints a row of the table, and returns our time over that of the faster peer.
    fn compare(&self, name: &str, ours: &Path, source: &Path) -> Result<f64> {
        let mut commands = vec![command(&[BOUSTRO, &["--engine", self.engine]].concat(), ours)];
        commands.extend(self.peers.iter().map(|peer| command(peer, source)));
        let times = corpus::time(source, &mut commands)?;
        let ratio = times[0] / times[1..].iter().copied().fold(f64::INFINITY, f64::min);
        println!("{}{ratio:10.3}", corpus::row(name, &times));
        Ok(ratio)
    }

    /// Prints a row for each of the twelve programs, and returns the ratios of the long ones.
    fn corpus(&self, folder: &Path) -> Result<Vec<f64>> {
        self.print_heading(self.engine);
        let mut long = Vec::new();
        for (name, source) in corpus::programs(folder) {
            let ratio = self.compare(name, &source, &source)?;
            long.extend(corpus::LONG.contains(&name).then_some(ratio));
        }
        if long.is_empty() { Err("the corpus has no long program".into()) } else { Ok(long) }
    }
}

fn worst(ratios: &[f64]) -> f64 {
    ratios.iter().copied().fold(0.0, f64::max)
}

const TRITIUM: Words = &["tritium", "-b8", "-B", "-q", "-n"];

fn native() -> Option<Contest> {
    Contest::new("native", &[TRITIUM, &["hpbf", "-i8", "--static", "-f"]])
}

fn interpreter() -> Option<Contest> {
    let tritium = &["tritium", "-b8", "-B", "-r", "-n"];
    Contest::new("interpreter", &[tritium, &["hpbf", "-i8", "--bc-int", "--static", "-f"]])
}

pub(crate) fn main() -> Result<()> {
    let Some((folder, contest)) = corpus::folder("running").zip(native()) else { return Ok(()) };
    let long = contest.corpus(&folder)?;
    report("long programs, worst ratio", worst(&long), 0.85);
    report("long programs, geometric mean", geometric_mean(&long), 0.5);
    // The published image holds the game in a photo. It must print what the source does.
    let (image, source) =
        (folder.join("images/bc_lostkingdom.png"), folder.join("programs/LostKng.b"));
    if image.exists() && source.exists() {
        report("image to source", contest.compare("LostKng, image", &image, &source)?, 0.5);
    } else {
        println!("  skipped LostKng's image: it needs {} and its source", image.display());
    }
    Ok(())
}

pub(crate) fn interpreters() -> Result<()> {
    if let Some((folder, contest)) = corpus::folder("interpreting").zip(interpreter()) {
        report("long programs, worst ratio", worst(&contest.corpus(&folder)?), 1.05);
    }
    Ok(())
}

pub(crate) fn starting() -> Result<()> {
    let Some(contest) = Contest::new("native", &[TRITIUM]) else { return Ok(()) };
    let source = Path::new("shortest.b");
    fs::write(source, "+.")?;
    fs::write(source.with_extension("out"), [1])?;
    contest.print_heading("starting");
    report("ratio", contest.compare("+.", source, source)?, 1.5);
    Ok(())
}

/// Our own long programs, each with its output.
const SCRIPTS: [(&str, &str, &str); 2] = [
    ("insertion", include_str!("insertion.bfs"), "123123123"),
    ("queens", include_str!("queens.bfs"), "2680"),
];

/// Programs on which nothing was tuned, which show whether what helps the five is general.
pub(crate) fn other_programs() -> Result<()> {
    let mut sources = Vec::new();
    for (name, script, output) in SCRIPTS {
        fs::write(format!("{name}.bfs"), script)?;
        fs::write(format!("{name}.out"), output)?;
        timing::once(&mut boustro(&format!("compile {name}.bfs --emit bf -o {name}.b")))?;
        sources.push(PathBuf::from(format!("{name}.b")));
    }
    match setting("BOUSTRO_OTHERS") {
        Some(folder) => {
            sources.extend(fs::read_dir(folder)?.flatten().map(|entry| entry.path()));
        }
        None => println!("skipped other people's programs: BOUSTRO_OTHERS names no folder"),
    }
    sources.retain(|file| file.extension().is_some_and(|it| it == "b"));
    sources.sort();
    for contest in [native(), interpreter()].into_iter().flatten() {
        contest.print_heading(contest.engine);
        let compare = |source: &PathBuf| {
            let name = source.file_stem().unwrap_or_default().to_string_lossy();
            contest.compare(&name, source, source)
        };
        let ratios = sources.iter().map(compare).collect::<Result<Vec<_>>>()?;
        println!("  geometric mean {:.2}, worst {:.2}", geometric_mean(&ratios), worst(&ratios));
    }
    Ok(())
}
