//! Which language a file is in: as an option says, or its name, or else its content.

use super::Registry;
use crate::diagnostic::{Code, Diagnostic, Error, Severity, decode};
use crate::driver::{Language, Parsed, ReadOptions, WrittenAs};
use crate::evidence::{Candidate, Verdict, choose};
use crate::input::{self, Input};
use crate::lang;
use crate::picture::{self, Found, Picture};

/// The evidence from which a reader of pictures has no rival, so that the next is spared the decoding.
const SETTLING: f64 = 20.0;

/// How many bytes of a text the recognisers see.
pub(crate) const SAMPLE: usize = 1 << 16;

impl Registry {
    /// Parses an input in the language that `options`, or else the input's name or content, chooses.
    pub fn parse(&self, mut input: Input, options: &ReadOptions) -> Result<Parsed, Error> {
        if let Some(language) = options.language {
            return language.parse(input, options);
        }
        let is_image = picture::has_signature(&input.head()?);
        let can_be = |it: &&Language| !is_image || it.written_as != WrittenAs::Text;
        let by_name =
            input::extension(&input.name).and_then(|it| self.language_for(&it)).filter(can_be);
        let is_given = |name| options.language_options.contains_key(name);
        let is_selected =
            |it: &&Language| it.options.iter().any(|it| it.selects_language && is_given(it.name));
        let selected = self.languages.iter().copied().filter(can_be).rfind(is_selected);
        // Any text is some BF and any picture some Braincopter, so their names prove little.
        let is_telling = |it: &&Language| {
            it.name != self.default_for(is_image).name
                && (is_image || it.written_as != WrittenAs::Image)
        };
        match selected.filter(|_| is_image || by_name.is_none()).or(by_name.filter(is_telling)) {
            Some(language) => language.parse_detected(input, options),
            None if is_image => self.parse_picture(input, options),
            None => self.parse_text(input, by_name, options),
        }
    }

    fn parse_picture(&self, input: Input, options: &ReadOptions) -> Result<Parsed, Error> {
        let default = self.default_for(true);
        if default.picture_reader.is_none() {
            return default.parse_detected(input, options);
        }
        let (file, mut candidates) = (input.share(), Vec::<Candidate<Parsed>>::new());
        let open = || Picture::as_stored(&file);
        let found = Found::new(&open)?;
        for reader in self.languages.iter().filter_map(|it| it.picture_reader) {
            if candidates.iter().all(|it| it.evidence < SETTLING) {
                candidates.extend(reader(&file, &found, options)?);
            }
        }
        let parsed = match choose(candidates, |_, _| false) {
            Verdict::Known(best) => best.reading,
            Verdict::Close(Candidate { reading: mut best, .. }, rival) => {
                best.findings.supersede(Some(ambiguous(best.language, rival.language)));
                best
            }
            Verdict::Unknown(best) => {
                let mut best = best.expect("the default language reads any picture");
                for other in self
                    .languages
                    .iter()
                    .filter(|it| it.picture_reader.is_some() && it.name != default.name)
                {
                    let advice = format!(" If it is a {0}, pass `--from {0}`.", other.name);
                    best.findings.add_help(Code::NO_PROGRAM, &advice);
                }
                best
            }
        };
        Ok(parsed.language.with_options_applied(parsed, options))
    }

    /// The language of a text or of an image, if nothing says otherwise.
    pub(crate) fn default_for(&self, is_image: bool) -> &'static Language {
        let default = lang::DEFAULTS[usize::from(is_image)];
        self.language(default.name).unwrap_or(default)
    }

    /// `by_name` gives way only if it sees nothing of its own in the text, and another language does.
    fn parse_text(
        &self,
        mut input: Input,
        by_name: Option<&'static Language>,
        options: &ReadOptions,
    ) -> Result<Parsed, Error> {
        let sample = sample(&mut input)?;
        let start = &sample[..sample.floor_char_boundary(4096)];
        let is_settled = |it: &&Language| {
            it.recogniser
                .map_or(it.written_as != WrittenAs::Image, |recogniser| recogniser(start) > 0.0)
        };
        if let Some(language) = by_name.filter(is_settled) {
            return language.parse_detected(input, options);
        }
        let claim = |&it: &&'static Language| {
            Some(Candidate { reading: it, evidence: it.recogniser?(&sample) })
                .filter(|it| it.evidence > 0.0)
        };
        let default = self.default_for(false);
        let (language, finding) =
            match (choose(self.languages.iter().filter_map(claim), |_, _| false), by_name) {
                (Verdict::Known(best), Some(named))
                    if best.reading.name != named.name && best.evidence > OVERRULING =>
                {
                    (best.reading, Some(misnamed(best.reading, named)))
                }
                (_, Some(named)) => (named, None),
                (Verdict::Known(best), None) => (best.reading, None),
                (Verdict::Close(best, rival), None) => {
                    (best.reading, Some(ambiguous(best.reading, rival)))
                }
                (Verdict::Unknown(_), None) => {
                    (default, default.recogniser.map(|_| self.no_program(&sample)))
                }
            };
        let mut parsed = language.parse_detected(input, options)?;
        match finding {
            Some(warning) if warning.severity == Severity::Warning => parsed.findings.add(warning),
            _ if parsed.findings.has(Code::WRONG_ENCODING) => {}
            error => parsed.findings.supersede(error),
        }
        Ok(parsed)
    }

    fn no_program(&self, sample: &str) -> Diagnostic {
        let known = self.languages.iter().filter(|it| it.recogniser.is_some());
        let names = Vec::from_iter(known.map(|it| it.name)).join(", ");
        let what = match sample.contains('\0') {
            true => "this file is neither a text nor an image in a known format",
            false if sample.trim().is_empty() => "this text is empty, so it holds no program",
            false => "this text does not seem to hold a program",
        };
        let help = format!(
            "to hide it as it is, pass it to `compile` with `--message-file`; if it is a source, name its language with `--from`, which takes {names}"
        );
        Diagnostic::new(Code::NO_PROGRAM, what, help)
    }
}

/// The evidence that counts against a file's name: about a line of another language.
const OVERRULING: f64 = 256.0;

/// The start of a text, to the end of a line unless that would leave little.
fn sample(input: &mut Input) -> Result<String, Error> {
    let bytes = input.first(SAMPLE)?;
    let is_cut = bytes.len() == SAMPLE;
    let (mut text, _) = decode(bytes);
    if let Some(end) = text.rfind(['\n', '\r']).filter(|&end| is_cut && 2 * end > text.len()) {
        text.truncate(end);
    }
    Ok(text)
}

fn misnamed(found: &Language, named: &Language) -> Diagnostic {
    let (found, named) = (found.name, named.name);
    let message = format!("this is read as {found}, though its name suggests {named}");
    let help = format!("confirm that with `--from {found}`, or pass `--from {named}`");
    Diagnostic::new(Code::ASSUMED_LANGUAGE, message, help).with_severity(Severity::Warning)
}

fn ambiguous(best: &Language, rival: &Language) -> Diagnostic {
    let (best, rival) = (best.name, rival.name);
    let message = format!("this file could be read as {best} or as {rival}");
    Diagnostic::new(Code::AMBIGUOUS, message, format!("pass `--from {best}` or `--from {rival}`"))
}
