//! `boustro completions` and `boustro man`, both made from the definition of the command line.

use std::io;

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use super::destination::Destination;
use super::failure::Failure;

pub(super) fn completions(shell: Shell, mut command: Command) -> Result<(), Failure> {
    // The generator panics when a write fails, so it writes to memory.
    let (mut script, name) = (Vec::new(), command.get_name().to_owned());
    clap_complete::generate(shell, &mut command, name, &mut script);
    Destination::Stdout.write(|out| Ok(out.write_all(&script)?))
}

/// One page, with a section for each command.
pub(super) fn man_page(command: Command) -> Result<(), Failure> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    Destination::Stdout.write(|out| {
        let page = Man::new(command.clone());
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        out.write_all(examples(&page)?.as_bytes())?;
        for subcommand in command.get_subcommands() {
            let heading = subcommand.get_name().to_uppercase();
            write!(out, ".SH {heading}\n{}", section(subcommand)?.replace(".SH ", ".SS "))?;
        }
        Ok(())
    })
}

fn section(subcommand: &Command) -> io::Result<String> {
    // An option that `-h` leaves out would be listed without its help.
    let in_full = subcommand.clone().mut_args(|arg| arg.hide_short_help(false));
    let (page, mut roff) = (Man::new(in_full), Vec::new());
    page.render_description_section(&mut roff)?;
    page.render_synopsis_section(&mut roff)?;
    page.render_options_section(&mut roff)?;
    if subcommand.get_after_help().is_some() {
        roff.extend(examples(&page)?.bytes());
    }
    Ok(String::from_utf8_lossy(&roff).into_owned())
}

/// The end of a help page, under its own heading and with its lines kept whole.
fn examples(page: &Man) -> io::Result<String> {
    let mut roff = Vec::new();
    page.render_extra_section(&mut roff)?;
    Ok(String::from_utf8_lossy(&roff).replace(".SH EXTRA\nExamples:", ".SH EXAMPLES\n.nf")
        + ".fi\n")
}
