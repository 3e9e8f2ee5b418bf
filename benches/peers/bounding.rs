//! Times `boustro run` with each option that bounds it, beside a plain run.

use crate::Result;
use crate::corpus::{self, BOUSTRO, command, geometric_mean, report};

/// Each option, a value that no program reaches, and the most that it may cost.
const BOUNDS: [(&str, &str, f64); 3] = [
    ("--timeout", "3600", 1.1),
    ("--tape", "clamp", 1.5),
    ("--max-steps", "1000000000000000", 4.0),
];

pub(crate) fn main() -> Result<()> {
    let Some(folder) = corpus::folder("bounds") else { return Ok(()) };
    println!("bounds, in ms        plain   timeout     clamp max-steps");
    let mut rows = Vec::new();
    for (name, source) in corpus::programs(&folder) {
        let mut commands = vec![command(BOUSTRO, &source)];
        commands.extend(
            BOUNDS.map(|(flag, value, _)| command(&[BOUSTRO, &[flag, value]].concat(), &source)),
        );
        let times = corpus::time(&source, &mut commands)?;
        println!("{}", corpus::row(name, &times));
        rows.push(times);
    }
    let mean = |column: usize| {
        geometric_mean(&rows.iter().map(|it| it[column] / it[0]).collect::<Vec<_>>())
    };
    for (column, (flag, _, target)) in (1..).zip(BOUNDS) {
        report(&format!("{flag} over plain"), mean(column), target);
    }
    Ok(())
}
