//! Where diagnostics and remarks go.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use terminal_size::{Height, Width, terminal_size_of};

use super::interrupt;
use crate::diagnostic::{Format, Report, Terminal};

pub(super) struct Reporter {
    format: Format,
    progress: ProgressBar,
    /// Whether a running program has left the terminal's cursor inside a line.
    is_mid_line: AtomicBool,
}

impl Reporter {
    pub(super) fn new(format: Format) -> Self {
        Self { format, progress: ProgressBar::hidden(), is_mid_line: AtomicBool::new(false) }
    }

    pub(super) fn format(&self) -> Format {
        self.format
    }

    /// Shows a report on standard error.
    pub(super) fn report(&self, report: &Report) {
        let terminal = terminal(io::stderr(), terminal_size_of(io::stderr()));
        self.say(report.display(self.format, terminal));
    }

    /// Shows the result of `check`. The forms that programs read go to standard output.
    pub(super) fn findings(&self, report: &Report) -> io::Result<()> {
        if self.format == Format::Human {
            self.report(report);
            return Ok(());
        }
        io::stdout().write_all(report.render(self.format).as_bytes())
    }

    /// Writes to standard error. If the write fails there is nowhere left to say so.
    pub(super) fn say(&self, text: impl Display) {
        // `AutoStream` puts a Windows console into ANSI mode, and passes the text on unchanged.
        let mut stderr = AutoStream::always(io::stderr());
        // A terminal shows Ctrl-C as `^C`.
        let is_mid_line =
            self.is_mid_line.swap(false, Ordering::Relaxed) || interrupt::is_signalled();
        let start = if is_mid_line && io::stderr().is_terminal() { "\n" } else { "" };
        let _ = self.progress.suspend(|| stderr.write_all(format!("{start}{text}").as_bytes()));
    }

    /// Does `work`, with progress on a terminal if `steps` is given and the work turns out long.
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
            let is_working_after =
                move |it| done.recv_timeout(it) == Err(RecvTimeoutError::Timeout);
            // If the system refuses the thread, no progress is shown. indicatif's ticker would
            // panic.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                if is_working_after(DELAY) {
                    self.progress.set_draw_target(ProgressDrawTarget::stderr());
                    self.progress.tick();
                    while is_working_after(DELAY / 4) {
                        self.progress.tick();
                    }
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

/// A program's output, on the terminal that also shows reports.
pub(super) struct SharedTerminal<'r, W>(pub(super) W, pub(super) &'r Reporter);

impl<W: Write> Write for SharedTerminal<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.is_mid_line.store(!bytes.ends_with(b"\n"), Ordering::Relaxed);
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// What a stream can show. A Windows console is put into ANSI mode if it is to get colour.
pub(super) fn terminal(stream: impl RawStream, size: Option<(Width, Height)>) -> Terminal {
    Terminal {
        colour: AutoStream::auto(stream).current_choice() != ColorChoice::Never,
        columns: size.map_or(Terminal::PLAIN.columns, |(width, _)| width.0.into()),
    }
}
