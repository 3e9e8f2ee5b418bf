//! A language, and what it makes of a file.

use std::fmt;
use std::sync::Arc;

use super::{Assistant, Backend, MazeOptions, SourceGrid, Token, Tokens, Unit};
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Report, Severity, Source, Span};
use crate::input::Input;
use crate::ir::Size;
use crate::layout::Layout;
use crate::layout::serpentine::SERPENTINE;
use crate::{limits, seal};

/// A language that boustro reads: its names, and the function that parses it into a [`Unit`].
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
pub struct Language {
    name: &'static str,
    description: &'static str,
    pub(crate) extensions: &'static [&'static str],
    pub(crate) shared_extensions: &'static [&'static str],
    pub(crate) written_as: WrittenAs,
    parser: fn(Input, &ReadOptions) -> Result<Parsed, Error>,
    pub(crate) backends: &'static [&'static dyn Backend],
    lexer: Option<fn(&str) -> Tokens<'_>>,
    pub(crate) formatter: Option<fn(&str) -> String>,
}

/// What kind of file holds a [`Language`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WrittenAs {
    /// Text. An image with one of its extensions is still read as an image.
    Text,
    /// An image. Editors are not served for it.
    Image,
    /// Either.
    TextOrImage,
}

/// How to read an input.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The language, if not the one that the input's content or name suggests.
    pub language: Option<&'static Language>,
    /// The characters that are walls in a maze, or the tile numbers of a matrix, such as `1,17`. All
    /// others are then floor.
    pub walls: Option<String>,
    /// A maze's other options. With any of them, a picture or a file whose name suggests no
    /// language is read as a maze.
    pub maze: MazeOptions,
    /// Warnings and hints to leave out of reports.
    pub allow: Vec<Code>,
    /// A size that the program is meant to fit. A check then reports where it outgrows that.
    pub target: Option<Size>,
    /// Whether BF source ends at the first `!` outside any loop. What follows is then its
    /// [input](crate::Module::input).
    pub bang: bool,
}

impl Language {
    /// A language of your own, written as text.
    ///
    /// `parser` fails only if the file cannot be read or decoded, with an error about the file as a
    /// whole. Faults in what the file says go into the [`Parsed`], beside as much of it as could be
    /// understood.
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
            backends: &[],
            lexer: None,
            formatter: None,
        }
    }

    /// The extensions that choose it, in lower case and without the dot. Folders are searched for
    /// them.
    ///
    /// ```compile_fail,E0080
    /// # use boustro::Language;
    /// static DOTTED: Language = Language::new("dotted", "", |_, _| panic!()).with_extensions(&[".dot"]);
    /// ```
    pub const fn with_extensions(self, extensions: &'static [&'static str]) -> Self {
        Self { extensions: checked(extensions), ..self }
    }

    /// Extensions that choose it, but that other kinds of file have too, such as `csv`. A folder is
    /// searched for them only when the language is named.
    pub const fn with_shared_extensions(self, shared_extensions: &'static [&'static str]) -> Self {
        Self { shared_extensions: checked(shared_extensions), ..self }
    }

    /// For a language that is not only text.
    pub const fn written_as(self, written_as: WrittenAs) -> Self {
        Self { written_as, ..self }
    }

    /// Gives it [`tokens`](Self::tokens), by which editors colour it.
    pub const fn with_lexer(self, lexer: fn(&str) -> Tokens<'_>) -> Self {
        Self { lexer: Some(lexer), ..self }
    }

    /// Lets `fmt` and editors [format](Parsed::format) it. `formatter` gets a text that has no
    /// errors, and must change only its white space.
    pub const fn with_formatter(self, formatter: fn(&str) -> String) -> Self {
        Self { formatter: Some(formatter), ..self }
    }

    /// The backends that serve this language alone. A registry takes them with the language.
    pub const fn with_backends(self, backends: &'static [&'static dyn Backend]) -> Self {
        Self { backends, ..self }
    }

    /// The name that `--from` takes.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line for `--help`.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// All of `text` as tokens, comments and spaces included, if the language has a lexer.
    pub fn tokens<'t>(&self, text: &'t str) -> Option<Tokens<'t>> {
        self.lexer.map(|lexer| lexer(text))
    }

    /// There is no result if the language has no formatter, or past the limit.
    pub(crate) fn format(&self, text: &str) -> Option<String> {
        Some(self.formatter?(text)).filter(|it| it.len() <= limits::formatted_bytes(text.len()))
    }

    /// Parses an input in this language, whatever its name and `options` say.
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
        let file = Source::empty(input.name());
        let parsed = (self.parser)(input, options).map_err(|error| error.in_source(&file))?;
        Ok(Parsed { allowed: options.allow.clone(), target: options.target, ..parsed })
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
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

/// What a language makes of a file: as much as it could read, and what was wrong with the rest.
pub struct Parsed {
    pub(crate) language: &'static Language,
    pub(crate) source: Arc<Source>,
    pub(crate) unit: Box<dyn Unit>,
    pub(crate) findings: Findings,
    allowed: Vec<Code>,
    target: Option<Size>,
}

impl Parsed {
    /// The spans in `unit` and in `findings` count in `source`.
    pub fn new(
        language: &'static Language,
        source: Arc<Source>,
        unit: impl Unit + 'static,
        findings: Findings,
    ) -> Self {
        Self { language, source, unit: Box::new(unit), findings, allowed: Vec::new(), target: None }
    }

    /// Decodes an input as UTF-8, or as its byte order mark says, and has `parse` read the text.
    pub fn from_text<U: Unit + 'static>(
        language: &'static Language,
        input: Input,
        parse: impl FnOnce(&str, &mut Findings) -> U,
    ) -> Result<Self, Error> {
        let (name, mut findings) = (input.name().to_owned(), Findings::default());
        let text = input.into_text()?;
        let unit = parse(&text, &mut findings);
        Ok(Self::new(language, Source::text(&name, text), unit, findings))
    }

    /// The file that its spans count in.
    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    /// What answers an editor's questions about it, even if it has errors.
    pub fn assistant(&self) -> Option<&dyn Assistant> {
        self.unit.assistant()
    }

    /// How to colour the text `within`: as the assistant says, or else by the lexer's tokens.
    pub fn highlights(&self, within: Span) -> impl Iterator<Item = Token> {
        let (text, within) = (self.source.as_text().unwrap_or_default(), self.source.clamp(within));
        let own = self.assistant().and_then(|assistant| assistant.highlights(text, within));
        let tokens = own.or_else(|| self.language.tokens(text)).into_iter().flatten();
        let tokens = tokens.map(|token| Token { span: self.source.clamp(token.span), ..token });
        tokens
            .filter(move |it| within.start < it.span.end)
            .take_while(move |it| it.span.start < within.end)
    }

    /// Its text with the white space in order. There is none if it has errors, if its language has
    /// no formatter, if [formatting might destroy it](Unit::reason_not_to_format), or if the result
    /// would be too large.
    pub fn format(&self) -> Option<String> {
        let text = self.source.as_text().filter(|_| !self.findings.has_errors())?;
        self.unit.reason_not_to_format(text, true).is_none().then(|| self.language.format(text))?
    }

    /// All that can be found without running it, and is no milder than `mildest`.
    pub fn check(&self, mildest: Severity) -> Report {
        let mut findings = self.findings.clone();
        self.unit.runtime_errors(&mut findings);
        self.unit.lint(self.source.as_text().unwrap_or_default(), mildest, &mut findings);
        let is_laid_out = !self.findings.has_errors() && self.unit.drawing().is_none();
        if let Some(size) = self.target.filter(|_| is_laid_out) {
            findings.extend(match self.unit.grid() {
                Some(SourceGrid::Drawn(map)) => map.placed_in(size).err(),
                _ => self
                    .check_room(&SERPENTINE, Some(size))
                    .and_then(|()| {
                        self.unit.program().map_or(Ok(()), |it| SERPENTINE.check_fit(&it, size))
                    })
                    .err(),
            });
        }
        findings.drop_milder_than(mildest);
        self.report(findings)
    }

    /// Fails for a note that is too long for `layout` in this size or, with none, in any.
    pub(super) fn check_room(&self, layout: &Layout, size: Option<Size>) -> Result<(), Diagnostic> {
        let capacity = size.map_or(Some(limits::PIXELS as usize), |size| layout.capacity(size));
        match (capacity.and_then(|commands| self.unit.bytes_that_fit(commands)), size) {
            (None, _) => Ok(()),
            (Some(room), Some(size)) => Err(seal::does_not_fit(size, room)),
            (Some(room), None) => Err(seal::too_large(room)),
        }
    }

    pub(crate) fn report(&self, findings: Findings) -> Report {
        findings.into_report(&self.source, &self.allowed)
    }
}

impl fmt::Debug for Parsed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parsed")
            .field("source", &self.source)
            .field("language", &self.language.name())
            .finish_non_exhaustive()
    }
}
