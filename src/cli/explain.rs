//! `boustro explain`

use super::choice;
use super::destination::Destination;
use super::failure::Failure;
use crate::diagnostic::Code;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A code from a diagnostic, such as unclosed-loop; with none, all are listed
    #[arg(value_parser = choice::codes(), ignore_case = true, hide_possible_values = true)]
    code: Option<Code>,
}

pub(super) fn main(args: Args) -> Result<(), Failure> {
    Destination::Stdout.write(|out| {
        let Some(code) = args.code else {
            for code in Code::built_in() {
                let summary = code.explanation().lines().next().unwrap_or_default();
                writeln!(out, "{:<18} {summary}", code.name())?;
            }
            return Ok(());
        };
        writeln!(out, "{}\n", code.name())?;
        let mut indent = "";
        for line in code.explanation().lines() {
            match line {
                "```sh" => indent = "    ",
                "```" => indent = "",
                _ => writeln!(out, "{}", format!("{indent}{line}").trim_end())?,
            }
        }
        Ok(())
    })
}
