//! Where a passphrase comes from: a file or a hidden prompt. It is never an argument, which other
//! users can see and shells remember.

use std::path::{Path, PathBuf};

use super::inputs;
use super::reporter::Reporter;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::encryption::Passphrase;

const TERMINAL: &str = "<terminal>";

/// A command that has these also has a flag with the id `cipher`.
#[derive(clap::Args)]
pub(super) struct PassphraseArgs {
    /// Take the passphrase from the first line of this file, in place of a prompt
    #[arg(long, value_name = "FILE", requires = "cipher")]
    pub(super) passphrase_file: Option<PathBuf>,
}

/// A new passphrase is asked for twice, since a typing error would lock the note for good.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Encrypting,
    Decrypting,
}

impl PassphraseArgs {
    pub(super) fn read(&self, purpose: Purpose, reporter: &Reporter) -> Result<Passphrase, Report> {
        let (name, text) = match &self.passphrase_file {
            Some(path) => (inputs::name_of(path), first_line(path)?),
            None => (TERMINAL.into(), ask(purpose)?),
        };
        if text.trim() != text {
            reporter.say("note: the passphrase starts or ends with white space, which counts\n");
        }
        Passphrase::new(text).map_err(|error| Report::about_file(&name, error))
    }
}

fn first_line(path: &Path) -> Result<String, Report> {
    let text = inputs::open(path)?.into_text()?;
    let line = text.split(['\r', '\n']).next().unwrap_or_default();
    let (message, help) = if line.trim().is_empty() {
        ("the first line is blank", "put the passphrase on the first line")
    } else if line.contains([char::REPLACEMENT_CHARACTER, '\0']) {
        ("the first line is not UTF-8 text", "save the file as UTF-8")
    } else {
        return Ok(line.into());
    };
    Err(missing(&inputs::name_of(path), message, help))
}

fn ask(purpose: Purpose) -> Result<String, Report> {
    let prompt = |question| {
        rpassword::prompt_password(question).map_err(|error| {
            let message = format!("cannot ask for the passphrase: {error}");
            missing(TERMINAL, &message, "without a terminal, pass `--passphrase-file FILE`")
        })
    };
    let text = prompt("Passphrase: ")?;
    if purpose == Purpose::Encrypting && !text.is_empty() && prompt("The same again: ")? != text {
        return Err(missing(TERMINAL, "the two passphrases differ", "type the same one twice"));
    }
    Ok(text)
}

fn missing(name: &str, message: &str, help: &str) -> Report {
    Report::about_file(name, Diagnostic::new(Code::NoPassphrase, message, help))
}
