//! What is known of a language before any of it is read.

use super::{LANGUAGES, Parsed, ReadOptions, bf, image};
use crate::diagnostic::{Code, Diagnostic, Report, Severity};
use crate::input::{self, Input};
use crate::picture;

/// A language that boustro reads.
#[derive(Debug)]
pub struct Language {
    pub(super) name: &'static str,
    pub(super) description: &'static str,
    pub(super) extensions: &'static [&'static str],
    /// Extensions that other kinds of file have too.
    pub(super) shared_extensions: &'static [&'static str],
    pub(super) written_as: WrittenAs,
    /// Fails only if nothing at all can be read.
    pub(super) read: fn(Input, &ReadOptions) -> Result<Parsed, Report>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WrittenAs {
    Text,
    Image,
    Either,
}

impl Language {
    /// The language that `--from` knows by this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|language| language.name == name)
    }

    /// The name that `--from` takes.
    pub fn name(&self) -> &'static str {
        self.name
    }

    pub(crate) fn all() -> impl Iterator<Item = &'static Self> {
        LANGUAGES.into_iter()
    }

    pub(crate) fn description(&self) -> &'static str {
        self.description
    }

    pub(crate) fn for_extension(extension: &str) -> Option<&'static Self> {
        Self::all().find(|language| {
            language.owns(extension) || language.shared_extensions.contains(&extension)
        })
    }

    /// Whether a file with this extension can be nothing else.
    pub(crate) fn owns(&self, extension: &str) -> bool {
        self.extensions.contains(&extension)
    }

    pub(crate) fn is_text(&self) -> bool {
        self.written_as != WrittenAs::Image
    }

    /// Reads an input in the language that `options`, its content or its name says.
    pub(crate) fn read(
        mut input: Input,
        options: &ReadOptions,
    ) -> Result<(&'static Self, Parsed), Report> {
        let (language, guess) = match options.language {
            Some(language) => (language, None),
            None => Self::detect(&mut input)?,
        };
        let mut parsed = (language.read)(input, options)?;
        parsed.findings.extend(guess);
        Ok((language, parsed))
    }

    /// With a warning if it is only a guess.
    fn detect(input: &mut Input) -> Result<(&'static Self, Option<Diagnostic>), Report> {
        let is_image = picture::has_signature(&input.head()?);
        let extension = input::extension(input.name());
        Ok(match extension.as_deref().and_then(Self::for_extension) {
            Some(language) if !is_image || language.written_as != WrittenAs::Text => {
                (language, None)
            }
            _ if is_image => (&image::BRAINCOPTER, None),
            // Any file at all is some BF program, so a wrong guess would otherwise go unseen.
            _ => (&bf::LANGUAGE, extension.as_deref().map(assumed_bf)),
        })
    }
}

fn assumed_bf(extension: &str) -> Diagnostic {
    let message = format!("reading this as BF, though `.{extension}` does not say that it is");
    let help =
        "name its language with `--from`, as in `--from bf`, `--from arrows` or `--from maze`";
    Diagnostic::new(Code::AssumedLanguage, message, help).with_severity(Severity::Warning)
}
