//! Where a passphrase comes from: a file or a hidden prompt. A passphrase is never an argument,
//! which other users can see and shells remember.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::inputs::{self, is_dash};
use super::reporter::Reporter;
use crate::diagnostic::{Code, Diagnostic, Error, Source};
use crate::encryption::Passphrase;

const TERMINAL: &str = "<terminal>";

// A command with these arguments also has a flag with the id `cipher`. clap would show a doc comment.
#[derive(clap::Args)]
pub(super) struct PassphraseArgs {
    /// Take the passphrase from the first line of this file, in place of a prompt
    ///
    /// The file is UTF-8, or UTF-16 with a byte order mark. Spaces around the passphrase count, and
    /// Unicode is not normalised. A new passphrase may not hold a tab or another control character.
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
    /// The passphrase file. `-` on a terminal gets the prompt instead, since typing would be echoed.
    pub(super) fn file(&self) -> Option<&Path> {
        self.passphrase_file.as_deref().filter(|path| !(is_dash(path) && io::stdin().is_terminal()))
    }

    pub(super) fn read(&self, purpose: Purpose, reporter: &Reporter) -> Result<Passphrase, Error> {
        let (name, text) = match self.file() {
            Some(path) => (inputs::name_of(path), first_line(path)?),
            None => (TERMINAL.into(), ask(purpose)?),
        };
        if text.contains([char::REPLACEMENT_CHARACTER, '\0']) {
            return Err(not_text(&name));
        }
        if purpose == Purpose::Encrypting && text.contains(char::is_control) {
            let message = "the passphrase holds a tab or another control character";
            return Err(missing(&name, message, "leave it out: a reader could not type it"));
        }
        if text.trim() != text {
            reporter.say("note: the passphrase starts or ends with white space, which counts\n");
        }
        Passphrase::new(text).map_err(|error| error.in_source(&Source::empty(&name)))
    }
}

fn first_line(path: &Path) -> Result<String, Error> {
    let text = inputs::open(path)?.into_text()?;
    let line = text.split(['\r', '\n']).next().unwrap_or_default();
    if line.trim().is_empty() {
        let help = "put the passphrase on the first line";
        return Err(missing(&inputs::name_of(path), "the first line is blank", help));
    }
    Ok(line.into())
}

fn ask(purpose: Purpose) -> Result<String, Error> {
    let prompt = |question| {
        rpassword::prompt_password(question).map_err(|error| {
            if error.kind() == io::ErrorKind::InvalidData {
                return not_text(TERMINAL);
            }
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

fn not_text(name: &str) -> Error {
    let help = "save the file as UTF-8, or set the terminal to it";
    missing(name, "the passphrase is not UTF-8 text", help)
}

fn missing(name: &str, message: &str, help: &str) -> Error {
    Error::about_file(name, Diagnostic::new(Code::NO_PASSPHRASE, message, help))
}
