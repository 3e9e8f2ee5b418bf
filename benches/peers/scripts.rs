//! How short and how quick the BF of scripts is, and how fast a long script compiles.

use std::fs::{self, File};
use std::path::Path;
use std::process::Stdio;

use crate::corpus::{self, BOUSTRO, command, geometric_mean, is_installed, report};
use crate::timing::{Timing, in_turn, once};
use crate::{Result, boustro, verdict};

/// The commands and the steps of each program as BF-it compiles it, at f2d480d with `-m -opt`.
const BF_IT: [(&str, u64, u64); 4] = [
    ("fizzbuzz", 1_437, 7_788_300),
    ("primes", 2_293, 400_396_197),
    ("sort", 7_134, 147_625_470),
    ("lock", 2_726, 906_043),
];

type Part = fn(usize) -> String;
const STYLES: [(&str, Part); 3] =
    [("functions", function), ("one block", statements), ("prose", prose)];

const LINES: usize = 10_000;

pub(crate) fn main() -> Result<()> {
    for (style, part) in STYLES {
        let parts = (0..).map(part).scan(0, |lines, part| {
            (std::mem::replace(lines, *lines + part.lines().count()) < LINES).then_some(part)
        });
        fs::write(
            "long.bfs",
            "let total = read();\nlet seen = [0; 32];\n".to_owned() + &parts.collect::<String>(),
        )?;
        let [Timing { seconds, megabytes }, check] =
            in_turn([boustro("compile long.bfs -o long.bf"), boustro("check long.bfs")])?;
        println!(
            "10,000 lines, {style}: {} commands, check {:.0} ms",
            commands("long.bf")?,
            check.seconds * 1e3
        );
        println!(
            "  compile {:.0} ms, {megabytes:.0} MB (target 1 s: {})",
            seconds * 1e3,
            verdict(seconds < 1.0)
        );
    }
    corpus::folder("the four scripts").map_or(Ok(()), |folder| compare(&folder.join("scripts")))
}

fn compare(folder: &Path) -> Result<()> {
    let peers: &[&[&str]] = if is_installed("tritium") { &[&["tritium", "-b", "-n"]] } else { &[] };
    let (mut lengths, mut durations) = (Vec::new(), Vec::new());
    for (name, their_commands, their_steps) in BF_IT {
        let source = folder.join(format!("{name}.bfs"));
        once(boustro("compile -o script.bf").arg(&source))?;
        // This checks the output of each.
        let runners = [BOUSTRO].into_iter().chain(peers.iter().copied());
        corpus::time(
            &source,
            &mut Vec::from_iter(runners.map(|it| command(it, "script.bf".as_ref()))),
        )?;
        let input = File::open(source.with_extension("in")).map_or(Stdio::null(), Stdio::from);
        let profile =
            boustro("run script.bf --profile --format json").stdin(input).output()?.stderr;
        let steps = serde_json::from_slice::<serde_json::Value>(&profile)?["steps"]
            .as_u64()
            .ok_or("there is no profile")?;
        let ours = commands("script.bf")?;
        let [length, duration] =
            [ours as f64 / their_commands as f64, steps as f64 / their_steps as f64];
        println!(
            "  {name:10}{ours:6} commands, {length:.2} of BF-it's; {steps:9} steps, {duration:.2}"
        );
        lengths.push(length);
        durations.push(duration);
    }
    report("commands, geometric mean", geometric_mean(&lengths), 0.6);
    report("commands, worst ratio", lengths.into_iter().fold(0.0, f64::max), 0.85);
    report("steps, worst ratio", durations.into_iter().fold(0.0, f64::max), 0.5);
    Ok(())
}

fn commands(file: &str) -> Result<usize> {
    Ok(fs::read_to_string(file)?.chars().filter_map(boustro::Command::from_symbol).count())
}

/// Statements of every kind, which depend on the input so that none folds away.
fn statements(number: usize) -> String {
    format!(
        "let x{number} = read() + {small};
let y{number} = x{number} * 3 + total % {divisor};
for i in 0..x{number} % 8 {{
    if seen[i] > y{number} && i != {small} {{
        seen[i + 1] ^= y{number};
    }} else if seen[y{number}] == 0 {{
        continue;
    }}
    total += i * x{number};
}}
while y{number} > 9 {{
    y{number} /= {divisor};
}}
print(\"Part {number}: \");
print_number(y{number});
",
        small = number % 7,
        divisor = number % 9 + 2,
    )
}

fn function(number: usize) -> String {
    format!(
        "fn part{number}(a) {{\n{}return a + y{number};\n}}\ntotal = part{number}(total);\n",
        statements(number)
    )
}

fn prose(number: usize) -> String {
    format!(
        "print(\"Furrow {number}: the ox turns at the end of the field, and so does the line.\\n\");\n"
    )
}
