//! Notes under a passphrase, as [age](https://age-encryption.org/v1) files.
//!
//! An encrypted note is a message like any other, so its image is ordinary Braincopter, and any
//! implementation of age opens what it prints.
//!
//! ```
//! use boustro::encryption::{EncryptedNote, Passphrase};
//! use boustro::{Canvas, Input, Language, Module, backend};
//!
//! let passphrase = Passphrase::new("four plain words here")?;
//! let message = Input::from_bytes("note", passphrase.encrypt(b"meet at noon"));
//! let note = Module::new(Language::named("message").unwrap().parse(message, &Default::default())?)?;
//! let mut png = Vec::new();
//! note.compile(backend("braincopter").unwrap(), Canvas::Natural, &mut png)?;
//!
//! let mut output = Vec::new();
//! Module::read(Input::from_bytes("a.png", png))?.run(Default::default(), &[][..], &mut output)?;
//! assert_eq!(EncryptedNote::parse(&output)?.decrypt(&passphrase)?, b"meet at noon");
//! # Ok::<(), boustro::Error>(())
//! ```

use std::fmt;
use std::io::{BufReader, Read};

use age::armor::ArmoredReader;
use age::secrecy::SecretString;
use age::{DecryptError, Decryptor, scrypt};

use crate::diagnostic::{Code, Diagnostic, Error};
use crate::seal;

/// scrypt's cost, as a power of two: 256 MiB, and about a second. It is fixed, since the reader's
/// phone may be far slower than the writer's computer.
const WORK_FACTOR: u8 = 18;

/// The most that a note may demand, which takes 1 GiB.
const MOST_WORK_FACTOR: u8 = 20;

/// A passphrase that is not empty. `Debug` does not show it.
#[derive(Debug)]
pub struct Passphrase(SecretString);

impl Passphrase {
    /// Takes `text` exactly as it is, as other implementations do.
    pub fn new(text: impl Into<String>) -> Result<Self, Error> {
        let text = text.into();
        if text.is_empty() {
            let help = "give one that is hard to guess, such as five random words";
            return Err(
                Diagnostic::new(Code::NO_PASSPHRASE, "the passphrase is empty", help).into()
            );
        }
        Ok(Self(text.into()))
    }

    /// An age file in ASCII armour, which is safe to print. The file is different every time.
    pub fn encrypt(&self, note: &[u8]) -> String {
        let mut recipient = scrypt::Recipient::new(self.0.clone());
        recipient.set_work_factor(WORK_FACTOR);
        let file = age::encrypt_and_armor(&recipient, note).expect("a vector takes any write");
        // On Windows age ends its lines in CRLF, which would make the program longer there.
        file.replace('\r', "")
    }
}

/// An age file that a passphrase can open.
pub struct EncryptedNote<'a>(Decryptor<ArmoredReader<BufReader<&'a [u8]>>>);

impl<'a> EncryptedNote<'a> {
    /// Reads the header, so that nobody is asked for a passphrase that could not help.
    pub fn parse(output: &'a [u8]) -> Result<Self, Error> {
        if !is_encrypted(output) {
            let message = "the program does not print an encrypted note";
            let help = "run it without `--decrypt`; if it was encrypted, the image has been changed, so look for the original file";
            return Err(Diagnostic::new(Code::NOT_ENCRYPTED, message, help).into());
        }
        let file = Decryptor::new_buffered(ArmoredReader::new(output))
            .map_err(|_| damaged("its header cannot be read"))?;
        if !file.is_scrypt() {
            let message = "the note is encrypted to a key, and not with a passphrase";
            let help = "pipe the output of a plain run to `age --decrypt --identity KEY`; if it had a passphrase, the image has been changed";
            return Err(Diagnostic::new(Code::NOT_APPLICABLE, message, help).into());
        }
        Ok(Self(file))
    }

    /// The whole note, once all of it has proved to be unchanged.
    pub fn decrypt(self, passphrase: &Passphrase) -> Result<Vec<u8>, Error> {
        let mut identity = scrypt::Identity::new(passphrase.0.clone());
        identity.set_max_work_factor(MOST_WORK_FACTOR);
        let mut reader = self.0.decrypt([&identity as _].into_iter()).map_err(explain)?;
        let mut note = Vec::new();
        reader.read_to_end(&mut note).map_err(|_| damaged("its text is changed or cut off"))?;
        Ok(note)
    }
}

impl fmt::Debug for EncryptedNote<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EncryptedNote").finish_non_exhaustive()
    }
}

fn explain(error: DecryptError) -> Error {
    match error {
        // A change to the salt or to the wrapped key looks just like a wrong passphrase.
        DecryptError::DecryptionFailed => Diagnostic::new(
            Code::WRONG_PASSPHRASE,
            "this passphrase does not open the note",
            "check its capitals and its spaces; if it is right, the image has been changed, so look for the original file",
        ).into(),
        DecryptError::ExcessiveWork { required, .. } => Diagnostic::new(
            Code::TOO_LARGE,
            format!(
                "the note demands a work factor of {required}, and the limit is {MOST_WORK_FACTOR}"
            ),
            "each one more doubles the time and the memory; if you trust the sender, pipe the output of a plain run to `age --decrypt`",
        ).into(),
        _ => damaged("its header has been changed"),
    }
}

/// Whether a program's output starts as an age file does, in ASCII armour or without it.
pub fn is_encrypted(output: &[u8]) -> bool {
    seal::is_encrypted(output)
}

/// The error for a note that has been changed. `what` says how the change shows.
pub(crate) fn damaged(what: &str) -> Error {
    let help = "one changed pixel is enough, so look for the original file";
    Diagnostic::new(Code::DAMAGED_NOTE, format!("the note is damaged: {what}"), help).into()
}
