//! `run --decrypt`, and the advice to use it.

use std::io::{self, Write};

use super::passphrase::{PassphraseArgs, Purpose};
use super::reporter::Reporter;
use crate::diagnostic::{Code, Error, Report};
use crate::driver::Module;
use crate::encryption::{self, EncryptedNote};
use crate::engine::RunOptions;

/// More steps than the longest message takes. With no seal, a changed pixel can make a loop endless.
const MOST_STEPS: u64 = 300_000_000;

/// The decrypted note that `module` prints. `run` runs the module with given options and output.
pub(super) fn note(
    module: &Module,
    options: RunOptions,
    run: impl FnOnce(RunOptions, &mut Vec<u8>) -> Result<(), Error>,
    passphrase: &PassphraseArgs,
    reporter: &Reporter,
) -> Result<Vec<u8>, Error> {
    let failed = |error: Error| error.in_source(module.source());
    let is_at_limit =
        |report: &Report| report.diagnostics().iter().any(|it| it.code == Code::STEP_LIMIT);
    // The run is short, and Ctrl-C should end the prompt and the decryption at once.
    let bound = module.note().is_none().then_some(MOST_STEPS);
    let (max_steps, interrupt) = (options.max_steps.or(bound), None);
    let mut output = Vec::new();
    match run(RunOptions { max_steps, interrupt, ..options }, &mut output) {
        Err(error) if options.max_steps.is_none() && is_at_limit(error.report()) => {
            // Any other program that runs long is reported below, as printing no note.
            if encryption::is_encrypted(&output) {
                Err(failed(encryption::damaged("the program that prints it does not end")))?;
            }
        }
        outcome => outcome?,
    }
    let note = EncryptedNote::parse(&output).map_err(failed)?;
    note.decrypt(&passphrase.read(Purpose::Decrypting, reporter)?).map_err(failed)
}

/// Passes a program's output on, and keeps its start.
pub(super) struct Sniffer<W> {
    out: W,
    start: Vec<u8>,
}

impl<W> Sniffer<W> {
    const KEPT_BYTES: usize = 64;

    pub(super) fn new(out: W) -> Self {
        Self { out, start: Vec::new() }
    }

    pub(super) fn saw_encrypted_note(&self) -> bool {
        encryption::is_encrypted(&self.start)
    }
}

impl<W: Write> Write for Sniffer<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.out.write(bytes)?;
        self.start.extend(bytes[..count].iter().take(Self::KEPT_BYTES - self.start.len()));
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
