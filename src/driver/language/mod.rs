//! What a language is.

mod encoding;
mod options;
mod parsed;

pub(crate) use encoding::{cut_utf16, split_bracket, unmarked_utf16};
pub use options::{LanguageOption, ReadOptions};
pub use parsed::Parsed;

use super::{Form, Tokens};
use crate::diagnostic::{Code, Diagnostic, Error, Source};
use crate::engine::RunOptions;
use crate::evidence::Candidate;
use crate::input::{Input, SharedInput};
use crate::ir::{CellBits, Eof};
use crate::picture::Found;

/// Reads a picture that may be in any language, if it may be in this one.
pub(crate) type PictureReader =
    fn(&SharedInput, &Found<'_>, &ReadOptions) -> Result<Option<Candidate<Parsed>>, Error>;

/// A front end: a language's names, and the parser that turns a file into a [`Unit`](super::Unit).
///
/// ```
/// use boustro::{Error, Input, Language, Module, Parsed, Program, ReadOptions, Span, printer};
///
/// static SHOUT: Language =
///     Language::new("shout", "Prints its text in capitals", parse).with_extensions(&["shout"]);
///
/// fn parse(input: Input, _: &ReadOptions) -> Result<Parsed, Error> {
///     Parsed::from_text(&SHOUT, input, |text, findings| {
///         let mut bytes = Program::new();
///         for (offset, byte) in (0..).zip(text.bytes()) {
///             bytes.push(byte.to_ascii_uppercase(), Span::at(offset));
///         }
///         printer(&bytes).map_err(|error| findings.add(error)).unwrap_or_default()
///     })
/// }
///
/// let parsed = SHOUT.parse(Input::from_bytes("a.shout", "hi"), &ReadOptions::default())?;
/// let mut output = Vec::new();
/// Module::new(parsed)?.run(Default::default(), std::io::empty(), &mut output)?;
/// assert_eq!(output, b"HI");
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Language {
    /// The name that `--from` takes.
    pub name: &'static str,
    /// One line for `--help`.
    pub description: &'static str,
    /// The options that the language declares.
    pub options: &'static [LanguageOption],
    pub(crate) extensions: &'static [&'static str],
    pub(crate) shared_extensions: &'static [&'static str],
    pub(crate) written_as: WrittenAs,
    parser: fn(Input, &ReadOptions) -> Result<Parsed, Error>,
    lexer: Option<fn(&str) -> Tokens<'_>>,
    pub(crate) formatter: Option<fn(&str) -> String>,
    pub(crate) recogniser: Option<fn(&str) -> f64>,
    pub(crate) picture_reader: Option<PictureReader>,
    machine: Option<(CellBits, &'static [Eof])>,
}

/// What kind of file holds a [`Language`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WrittenAs {
    /// Text. An image with one of the language's extensions is still read as an image.
    Text,
    /// An image. The language server does not serve such a language.
    Image,
    /// Text or an image.
    TextOrImage,
}

impl Language {
    /// A language of your own, written as text.
    ///
    /// `parser` fails only if it cannot recover: the file cannot be read, or an option's value is
    /// wrong. Faults in the file's content go into the [`Parsed`], beside all that was understood.
    pub const fn new(
        name: &'static str,
        description: &'static str,
        parser: fn(Input, &ReadOptions) -> Result<Parsed, Error>,
    ) -> Self {
        Self {
            name,
            description,
            extensions: &[],
            shared_extensions: &[],
            written_as: WrittenAs::Text,
            parser,
            options: &[],
            lexer: None,
            formatter: None,
            recogniser: None,
            picture_reader: None,
            machine: None,
        }
    }

    /// Sets the extensions that choose the language and that folders are searched for, in lower
    /// case and without the dot.
    ///
    /// ```compile_fail,E0080
    /// # use boustro::Language;
    /// static DOTTED: Language = Language::new("dotted", "", |_, _| panic!()).with_extensions(&[".dot"]);
    /// ```
    pub const fn with_extensions(self, extensions: &'static [&'static str]) -> Self {
        Self { extensions: checked(extensions), ..self }
    }

    /// Sets extensions that choose the language but that other kinds of file have too, such as
    /// `csv`. A folder is searched for these extensions only when the language is named.
    pub(crate) const fn with_shared_extensions(
        self,
        shared_extensions: &'static [&'static str],
    ) -> Self {
        Self { shared_extensions: checked(shared_extensions), ..self }
    }

    /// Sets the kind of file that holds the language, for a language that is not only text.
    pub const fn written_as(self, written_as: WrittenAs) -> Self {
        Self { written_as, ..self }
    }

    /// Sets the lexer, whose [`tokens`](Self::tokens) editors use for syntax highlighting.
    pub const fn with_lexer(self, lexer: fn(&str) -> Tokens<'_>) -> Self {
        Self { lexer: Some(lexer), ..self }
    }

    /// Lets `fmt` and editors [format](Parsed::format) the language. `formatter` gets a text that
    /// has no errors, and must change only white space.
    pub const fn with_formatter(self, formatter: fn(&str) -> String) -> Self {
        Self { formatter: Some(formatter), ..self }
    }

    /// Lets a text be read in this language when its name does not say what it is.
    ///
    /// `recogniser` gets the whole lines in the first 64 KiB, and returns its evidence in bits. Above
    /// 0 it claims the text. The highest claim wins, unless another is within 4 bits, which is
    /// `ambiguous`. A strict format counts 8 for each character that it explains, white space apart.
    pub const fn with_recogniser(self, recogniser: fn(&str) -> f64) -> Self {
        Self { recogniser: Some(recogniser), ..self }
    }

    pub(crate) const fn with_picture_reader(self, reader: PictureReader) -> Self {
        Self { picture_reader: Some(reader), ..self }
    }

    /// Says that the language's BF is made for these cells, and for any of these rules at the end of
    /// the input. A run with others is refused, and one that reads past the end is never stopped for it.
    pub const fn with_machine(self, cell_bits: CellBits, eof: &'static [Eof]) -> Self {
        Self { machine: Some((cell_bits, eof)), ..self }
    }

    /// The options for a run of this language's BF.
    pub(crate) fn run_options(&self, options: RunOptions) -> Result<RunOptions, Error> {
        let Some((cell_bits, rules)) = self.machine else { return Ok(options) };
        let option = if options.cell_bits != cell_bits {
            "cell-bits"
        } else if !rules.contains(&options.eof) {
            "eof"
        } else {
            return Ok(RunOptions { eof_is_a_guess: false, ..options });
        };
        let message = format!("the BF of a {} would go wrong with this `--{option}`", self.name);
        Err(Diagnostic::new(Code::NOT_APPLICABLE, message, "leave it out").into())
    }

    /// Declares the language's options. Each becomes a command-line flag and a setting in editors.
    pub const fn with_options(self, options: &'static [LanguageOption]) -> Self {
        Self { options, ..self }
    }

    /// All of `text` as tokens, comments and spaces included, if the language has a lexer.
    pub fn tokens<'t>(&self, text: &'t str) -> Option<Tokens<'t>> {
        self.lexer.map(|lexer| lexer(text))
    }

    /// Parses an input in this language, whatever the input's name and `options` say.
    pub fn parse(&'static self, input: Input, options: &ReadOptions) -> Result<Parsed, Error> {
        self.parse_detected(input, &ReadOptions { language: Some(self), ..options.clone() })
    }

    /// Like [`Self::parse`], but leaves `options.language` as it is, so that the parser may detect
    /// a dialect, such as Brainloller for an image.
    pub(crate) fn parse_detected(
        &self,
        input: Input,
        options: &ReadOptions,
    ) -> Result<Parsed, Error> {
        let (file, folder) = (Source::empty(&input.name), input.folder.clone());
        let mut parsed = (self.parser)(input, options).map_err(|error| error.in_source(&file))?;
        parsed.folder = folder;
        Ok(self.with_options_applied(parsed, options))
    }

    /// Passes on the options that act after parsing, and warns of those that do nothing.
    pub(crate) fn with_options_applied(&self, mut parsed: Parsed, options: &ReadOptions) -> Parsed {
        (parsed.allowed, parsed.target) = (options.allow.clone(), options.target);
        let is_text = parsed.source().as_text().is_some();
        let (given, findings) = (&options.language_options, &mut parsed.findings);
        parsed.given = given.iter().map(|(name, value)| format!("--{name} {value}")).collect();
        findings.ignored.retain(|(name, _)| given.contains_key(name));
        for &name in given.keys() {
            match self.options.iter().find(|option| option.name == name) {
                Some(option) if option.is_for_images && is_text => {
                    let reason = format!("it is for pictures, and this {} is text", self.name);
                    findings.ignore_option(name, &reason, "leave it out");
                }
                Some(_) => {}
                None => {
                    let help = "leave it out, or name the right language with `--from`";
                    findings.ignore_option(
                        name,
                        &format!("this is read as {}, which has no such option", self.name),
                        help,
                    );
                }
            }
        }
        if options.target.is_some() && matches!(parsed.unit.form(), Form::Drawing(_)) {
            findings.ignore_option(
                "size",
                &format!("{} is drawn as it stands", self.name),
                "leave it out",
            );
        }
        parsed
    }
}

/// Refuses an extension that could never match. In a `static`, that is an error at compile time.
const fn checked(extensions: &'static [&'static str]) -> &'static [&'static str] {
    let mut rest = extensions;
    while let [extension, others @ ..] = rest {
        let mut bytes = extension.as_bytes();
        while let [byte, more @ ..] = bytes {
            assert!(!matches!(byte, b'.' | b'A'..=b'Z'), "write it in lower case, with no dot");
            bytes = more;
        }
        rest = others;
    }
    extensions
}
