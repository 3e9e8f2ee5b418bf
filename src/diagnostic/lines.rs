//! The formats for programs to read, which all have one line for each diagnostic.

use std::fmt;
use std::ops::Range;
use std::path::{MAIN_SEPARATOR, Path};

use serde::Serialize;

use super::{Diagnostic, Dump, Location, Pixel, Severity, Source, Span};
use crate::wording::{printable, printable_json};

/// One line, as editors and `grep` expect.
pub(super) fn short(
    out: &mut impl fmt::Write,
    source: &Source,
    diagnostic: &Diagnostic,
) -> fmt::Result {
    let span = diagnostic.span();
    let place = span.map_or(Location::START, |span| source.locate(span).start);
    let message = source.with_pixel(&diagnostic.message, span);
    let text = format!("{}:{place}: {}: {message}", source.name, diagnostic.heading());
    writeln!(out, "{}", printable(&text))
}

/// A workflow command, which GitHub Actions shows as an annotation on the source.
pub(super) fn github(
    out: &mut impl fmt::Write,
    source: &Source,
    diagnostic: &Diagnostic,
) -> fmt::Result {
    let data = |text: &str| printable(text).replace('%', "%25");
    let command = match diagnostic.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Hint => "notice",
    };
    // GitHub finds the file in a diff only by the name that Git gives it.
    let relative = Path::new(&source.name).strip_prefix(".").ok().and_then(Path::to_str);
    let file = relative.filter(|it| !it.is_empty()).unwrap_or(&source.name);
    let file = data(&file.replace(MAIN_SEPARATOR, "/"));
    write!(out, "::{command} file={}", file.replace(':', "%3A").replace(',', "%2C"))?;
    if let Some(Range { start: Location { line, column }, end }) =
        diagnostic.span().map(|span| source.locate(span))
    {
        write!(out, ",line={line},endLine={}", end.line)?;
        // GitHub accepts columns only within one line, and its end column is inclusive.
        if line == end.line {
            write!(out, ",col={column},endColumn={}", column.max(end.column - 1))?;
        }
    }
    let message = data(&source.with_pixel(&diagnostic.message, diagnostic.span()));
    writeln!(out, ",title={}::{message}%0Ahelp: {}", diagnostic.code, data(&diagnostic.help))
}

#[derive(Serialize)]
struct JsonDiagnostic<'a> {
    file: &'a str,
    code: &'a str,
    severity: &'a str,
    message: &'a str,
    help: &'a str,
    #[serde(flatten)]
    place: Place,
    labels: Vec<JsonLabel<'a>>,
    fixes: Vec<JsonFix<'a>>,
    #[serde(flatten)]
    post_mortem: Option<JsonPostMortem<'a>>,
}

#[derive(Serialize)]
struct JsonPostMortem<'a> {
    loops: Vec<Place>,
    depth: usize,
    tape: &'a Dump,
    input_ended: bool,
}

#[derive(Serialize)]
struct JsonLabel<'a> {
    message: &'a str,
    #[serde(flatten)]
    place: Place,
}

#[derive(Serialize)]
struct JsonFix<'a> {
    title: &'a str,
    safe: bool,
    replacement: &'a str,
    #[serde(flatten)]
    place: Place,
}

/// A span, as JSON gives it.
#[derive(Serialize)]
pub(crate) struct Place {
    start: Location,
    end: Location,
    #[serde(skip_serializing_if = "Option::is_none")]
    pixel: Option<Pixel>,
}

impl Place {
    const WHOLE_FILE: Self = Self { start: Location::START, end: Location::START, pixel: None };

    pub(crate) fn of(span: Span, source: &Source) -> Self {
        let Range { start, end } = source.locate(span);
        Self { start, end, pixel: source.pixel(span) }
    }
}

pub(super) fn json(
    out: &mut impl fmt::Write,
    source: &Source,
    diagnostic: &Diagnostic,
) -> fmt::Result {
    let labels = diagnostic.labels.iter();
    let finding = JsonDiagnostic {
        file: &source.name,
        code: diagnostic.code.0,
        severity: diagnostic.severity.name(),
        message: &diagnostic.message,
        help: &diagnostic.help,
        place: diagnostic.span().map_or(Place::WHOLE_FILE, |span| Place::of(span, source)),
        labels: labels
            .map(|label| JsonLabel { message: &label.text, place: Place::of(label.span, source) })
            .collect(),
        fixes: Vec::from_iter(diagnostic.fixes.iter().map(|fix| JsonFix {
            title: &fix.title,
            safe: fix.is_safe,
            replacement: &fix.replacement,
            place: Place::of(fix.span, source),
        })),
        post_mortem: diagnostic.post_mortem.as_ref().map(|it| JsonPostMortem {
            loops: it.loops.iter().map(|&span| Place::of(span, source)).collect(),
            depth: it.depth,
            tape: &it.tape,
            input_ended: it.input_ended,
        }),
    };
    writeln!(out, "{}", printable_json(&serde_json::to_string(&finding).map_err(|_| fmt::Error)?))
}
