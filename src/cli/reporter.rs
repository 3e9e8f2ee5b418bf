//! Where diagnostics and remarks go.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::diagnostic::{Format, Report, Terminal};

pub(super) struct Reporter {
    format: Format,
    progress: ProgressBar,
}

impl Reporter {
    pub(super) fn new(format: Format) -> Self {
        Self { format, progress: ProgressBar::hidden() }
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
        let _ = self.progress.suspend(|| io::stderr().write_all(text.to_string().as_bytes()));
    }

    /// Does `work`, with progress on a terminal if it has `steps` and turns out to be long.
    pub(super) fn with_progress<T>(&self, steps: Option<u64>, work: impl FnOnce() -> T) -> T {
        const DELAY: Duration = Duration::from_millis(400);
        let Some(steps) = steps.filter(|_| io::stderr().is_terminal()) else { return work() };
        let template = if steps > 1 {
            "{spinner} compiled {pos} of {len} {bar:30} {elapsed}"
        } else {
            "{spinner} compiling, {elapsed}"
        };
        self.progress
            .set_style(ProgressStyle::with_template(template).expect("the template is sound"));
        self.progress.set_length(steps);
        let result = thread::scope(|scope| {
            let (_working, done) = mpsc::channel::<()>();
            scope.spawn(move || {
                if done.recv_timeout(DELAY) == Err(RecvTimeoutError::Timeout) {
                    self.progress.set_draw_target(ProgressDrawTarget::stderr());
                    self.progress.enable_steady_tick(DELAY / 4);
                }
            });
            work()
        });
        self.progress.finish_and_clear();
        result
    }

    pub(super) fn advance(&self) {
        self.progress.inc(1);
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
