//! One line a diagnostic, as editors and `grep` expect.

use std::fmt;

use super::span::Location;
use super::{Diagnostic, Source};
use crate::wording::printable;

pub(super) fn write(
    out: &mut impl fmt::Write,
    source: &Source,
    diagnostic: &Diagnostic,
) -> fmt::Result {
    let span = diagnostic.span();
    let Location { line, column } = span.map_or(Location::START, |span| source.locate(span).0);
    let message = source.with_pixel(&diagnostic.message, span);
    let text = format!("{}:{line}:{column}: {}: {message}", source.name(), diagnostic.heading());
    writeln!(out, "{}", printable(&text))
}
