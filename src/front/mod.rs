//! Front ends: each reads one language into the IR.

pub(crate) mod bf;
mod braincopter;

use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Report, Severity, Source};
use crate::input::{self, Input};
use crate::ir::{Balanced, Instruction, Raster};
use crate::picture::Fidelity;

static LANGUAGES: [&Language; 2] = [&bf::LANGUAGE, &braincopter::LANGUAGE];

/// A language that boustro reads.
#[derive(Debug)]
pub struct Language {
    name: &'static str,
    description: &'static str,
    extensions: &'static [&'static str],
    /// Whether a file's first bytes prove that it is in this language.
    recognises: fn(&[u8]) -> bool,
    read: fn(Input) -> Result<Parsed, Report>,
}

/// What a front end makes of a file.
pub(crate) struct Parsed {
    pub(crate) source: Arc<Source>,
    pub(crate) form: Form,
}

/// The point at which a language enters the pipeline.
pub(crate) enum Form {
    /// Commands, which need a layout to become a grid.
    Program(Balanced),
    /// Pixels, which need tracing to become a program.
    Image(Arc<Raster<Instruction>>, Fidelity),
}

impl Language {
    /// The language with this name: `bf` or `braincopter`.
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

    pub(crate) fn read(&self, input: Input) -> Result<Parsed, Report> {
        (self.read)(input)
    }

    /// The language that a file's content or name suggests, with a warning if that is a guess.
    pub(crate) fn detect(input: &mut Input) -> Result<(&'static Self, Option<Diagnostic>), Report> {
        let head = input.head()?;
        if let Some(language) = Self::all().find(|language| (language.recognises)(&head)) {
            return Ok((language, None));
        }
        let Some(extension) = input::extension(input.name()) else {
            return Ok((&bf::LANGUAGE, None));
        };
        Ok(match Self::all().find(|language| language.extensions.contains(&extension.as_str())) {
            Some(language) => (language, None),
            // Any file at all is some BF program, so a wrong guess would otherwise go unseen.
            None => (&bf::LANGUAGE, Some(assumed_bf(&extension))),
        })
    }
}

fn assumed_bf(extension: &str) -> Diagnostic {
    let message = format!("reading this as BF, though `.{extension}` does not say that it is");
    let help = "if it is BF, end its name in `.bf` or pass `--from bf`";
    Diagnostic::new(Code::AssumedLanguage, message, help).with_severity(Severity::Warning)
}
