//! Where diagnostics and remarks go.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use crate::diagnostic::{Format, Report, Terminal};

pub(super) struct Reporter {
    format: Format,
}

impl Reporter {
    pub(super) fn new(format: Format) -> Self {
        Self { format }
    }

    /// Shows a report on standard error.
    pub(super) fn report(&self, report: &Report) {
        self.say(report.display(self.format, terminal()));
    }

    /// Shows the result of `check`. The forms that programs read go to standard output.
    pub(super) fn findings(&self, report: &Report) -> io::Result<()> {
        if self.format == Format::Human {
            self.report(report);
            return Ok(());
        }
        io::stdout().write_all(report.render(self.format).as_bytes())
    }

    /// Writes to standard error. If that fails there is nowhere left to say so.
    pub(super) fn say(&self, text: impl Display) {
        let _ = io::stderr().write_all(text.to_string().as_bytes());
    }
}

fn terminal() -> Terminal {
    let stderr = io::stderr();
    if !stderr.is_terminal() {
        return Terminal::PLAIN;
    }
    let width = terminal_size::terminal_size_of(&stderr).map(|(width, _)| width.0.into());
    Terminal {
        colour: anstream::AutoStream::choice(&stderr) != anstream::ColorChoice::Never,
        columns: width.unwrap_or(Terminal::PLAIN.columns),
    }
}
