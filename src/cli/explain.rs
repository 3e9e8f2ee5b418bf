//! `boustro explain`

use super::destination::Destination;
use super::failure::Failure;
use super::{choice, registry};
use crate::diagnostic::Code;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A code from a diagnostic, such as unclosed-loop; with none, all are listed
    #[arg(value_parser = choice::codes(), ignore_case = true, hide_possible_values = true)]
    code: Option<Code>,
}

pub(super) fn main(args: Args) -> Result<(), Failure> {
    let lines = |code| registry().explanation(code).unwrap_or_default().lines();
    Destination::Stdout.write(|out| {
        let Some(code) = args.code else {
            for code in registry().codes() {
                let summary = lines(code).next().unwrap_or_default();
                writeln!(out, "{code:<18} {summary}")?;
            }
            return Ok(());
        };
        writeln!(out, "{code}\n")?;
        let mut indent = "";
        for line in lines(code) {
            match line {
                "```sh" => indent = "    ",
                "```" => indent = "",
                _ => writeln!(out, "{}", format!("{indent}{line}").trim_end())?,
            }
        }
        Ok(())
    })
}
