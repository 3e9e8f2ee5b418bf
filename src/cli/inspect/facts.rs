//! The lines above the map.

use std::io::{self, Write};

use crate::driver::{Compilation, Module, Summary};
use crate::flow::Flow;
use crate::ir::{Balanced, Command};
use crate::picture::compare::Comparison;
use crate::seal::Note;
use crate::trial::{self, Hiding, quoted};
use crate::wording::{percent, pluralised, with_thousands};

pub(super) fn write(
    module: &Module,
    compilation: &Compilation<'_>,
    comparison: Option<&Comparison>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let summary = compilation.summary();
    writeln!(out, "language  {}", module.language.name)?;
    write_summary(&summary, out)?;
    // A drawn source has a program only once it is laid out.
    let program = summary.commands.and_then(|_| compilation.job().program().ok());
    if let Some(note) = module.note() {
        writeln!(out, "content   {}", describe_note(note))?;
    } else if let Some(program) = program {
        writeln!(out, "input     {}", input_use(program))?;
        unprinted_texts(module).iter().try_for_each(|text| writeln!(out, "unprinted {text}"))?;
    }
    comparison.map_or(Ok(()), |it| write_comparison(it, summary.commands, out))?;
    module.unit.describe(out)
}

fn write_summary(
    &Summary { size, commands, capacity, .. }: &Summary,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some((size, commands)) = size.zip(commands.map(|commands| commands as u64)) else {
        return Ok(());
    };
    writeln!(out, "size      {size}")?;
    match capacity.map(|capacity| capacity as u64) {
        Some(capacity) => {
            writeln!(out, "capacity  {}", pluralised(capacity, "command"))?;
            writeln!(
                out,
                "commands  {} ({} full)",
                with_thousands(commands),
                percent(commands, capacity)
            )
        }
        None => writeln!(out, "commands  {}", with_thousands(commands)),
    }
}

/// A `,` that never runs, such as a comma in an opening comment, does not count.
pub(super) fn input_use(program: &Balanced) -> &'static str {
    let reads = |commands: &[Command]| commands.contains(&Command::Input);
    match reads(program.ops()) && Flow::of(program).live().any(|it| reads(&program.ops()[it])) {
        true => "reads input",
        false => "reads no input",
    }
}

/// The likeliest texts that the program holds but does not print, each with where it is.
pub(in crate::cli) fn unprinted_texts(module: &Module) -> Vec<String> {
    const MOST_TEXTS: usize = 8;
    let is_plain = module.unit.evaluator().is_none() && module.note().is_none();
    let Some(Ok(program)) = is_plain.then(|| module.program()) else { return Vec::new() };
    let describe = |(hiding, text): (Hiding, Vec<u8>)| {
        let place = match hiding {
            Hiding::Wiped => "built and wiped".into(),
            Hiding::OnTape => "left on the tape".into(),
            Hiding::InLoop(open) => {
                format!(
                    "in the loop at {}, which a run with no input skips",
                    module.source().place(program.origin(open))
                )
            }
        };
        format!("{}, {place}", quoted(&text, 1000))
    };
    trial::unprinted(&program).into_iter().take(MOST_TEXTS).map(describe).collect()
}

pub(super) fn describe_note(Note { length, is_encrypted }: Note) -> String {
    let kind = if is_encrypted { "encrypted note" } else { "note" };
    format!("{kind} of {}", pluralised(length as u64, "byte"))
}

fn write_comparison(
    comparison: &Comparison,
    commands: Option<usize>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (change, area) = (comparison.change, comparison.size.area() as u64);
    let (changed, share) = (with_thousands(change.pixels), percent(change.pixels, area));
    writeln!(out, "changed   {changed} of {} ({share})", pluralised(area, "pixel"))?;
    write!(out, "mean      {:.4} for each pixel", change.total as f64 / area as f64)?;
    if let Some(commands @ 1..) = commands {
        write!(out, ", {:.3} for each command", change.total as f64 / commands as f64)?;
    }
    writeln!(out, "\nlargest   {}", change.largest)?;
    match comparison.psnr() {
        Some(decibels) => writeln!(out, "PSNR      {decibels:.2} dB"),
        None => writeln!(out, "PSNR      infinite: the pictures are the same"),
    }
}
