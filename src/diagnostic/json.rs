//! One JSON object a diagnostic, each on its own line.

use std::fmt;

use serde::Serialize;

use super::span::{Location, Pixel};
use super::{Diagnostic, Source, Span};

#[derive(Serialize)]
struct Finding<'a> {
    file: &'a str,
    code: &'a str,
    severity: &'a str,
    message: &'a str,
    help: &'a str,
    #[serde(flatten)]
    place: Place,
    labels: Vec<Label<'a>>,
}

#[derive(Serialize)]
struct Label<'a> {
    message: &'a str,
    #[serde(flatten)]
    place: Place,
}

#[derive(Serialize)]
struct Place {
    start: Location,
    end: Location,
    #[serde(skip_serializing_if = "Option::is_none")]
    pixel: Option<Pixel>,
}

impl Place {
    const WHOLE_FILE: Self = Self { start: Location::START, end: Location::START, pixel: None };

    fn of(span: Span, source: &Source) -> Self {
        let (start, end) = source.locate(span);
        Self { start, end, pixel: source.pixel(span) }
    }
}

pub(super) fn write(
    out: &mut impl fmt::Write,
    source: &Source,
    diagnostic: &Diagnostic,
) -> fmt::Result {
    let labels = diagnostic.labels.iter();
    let finding = Finding {
        file: source.name(),
        code: diagnostic.code.name(),
        severity: diagnostic.severity.name(),
        message: &diagnostic.message,
        help: &diagnostic.help,
        place: diagnostic.span().map_or(Place::WHOLE_FILE, |span| Place::of(span, source)),
        labels: labels
            .map(|label| Label { message: &label.text, place: Place::of(label.span, source) })
            .collect(),
    };
    writeln!(out, "{}", serde_json::to_string(&finding).map_err(|_| fmt::Error)?)
}
