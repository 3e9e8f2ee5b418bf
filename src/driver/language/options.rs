//! How to read a source.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use super::Language;
use crate::diagnostic::{Code, Error};
use crate::driver::DeclaredOption;
use crate::ir::Size;

/// An option that a [`Language`] declares, and its parser reads with [`ReadOptions::option`].
pub type LanguageOption = DeclaredOption<Language>;

impl LanguageOption {
    /// Restricts the option to images: a text gets a warning, and editors do not offer the option.
    pub const fn for_images(mut self) -> Self {
        self.is_for_images = true;
        self
    }

    /// Makes the option select its language for an image, or for a file whose name suggests none.
    pub const fn selecting_its_language(mut self) -> Self {
        self.selects_language = true;
        self
    }
}

/// How to read an input.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The language. With `None`, the input's content or name decides.
    pub language: Option<&'static Language>,
    /// Values for [languages' own options](LanguageOption), by name and as typed on the command
    /// line. An option that the language lacks gets a warning.
    pub language_options: BTreeMap<&'static str, String>,
    /// Warnings and hints to leave out of reports.
    pub allow: Vec<Code>,
    /// A size that the program is meant to fit. A check reports where the program outgrows the size.
    pub target: Option<Size>,
    /// Whether the program will only be run. Reading then stops once it has a whole note, so the
    /// rest of that picture is not checked and has no source.
    pub only_to_run: bool,
}

impl ReadOptions {
    /// The value of one of the language's own options, if it was given.
    pub fn option<T: FromStr<Err: Display>>(
        &self,
        option: &LanguageOption,
    ) -> Result<Option<T>, Error> {
        option.value(&self.language_options)
    }
}
