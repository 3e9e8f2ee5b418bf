//! Workflow commands, which GitHub Actions shows as annotations on the source.

use std::fmt;

use super::span::Location;
use super::{Diagnostic, Severity, Source};
use crate::wording::printable;

pub(super) fn write(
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
    write!(
        out,
        "::{command} file={}",
        data(source.name()).replace(':', "%3A").replace(',', "%2C")
    )?;
    if let Some((Location { line, column }, end)) =
        diagnostic.span().map(|span| source.locate(span))
    {
        write!(out, ",line={line},endLine={}", end.line)?;
        // GitHub takes columns only within one line, and counts the last one in.
        if line == end.line {
            write!(out, ",col={column},endColumn={}", column.max(end.column - 1))?;
        }
    }
    let message = data(&source.with_pixel(&diagnostic.message, diagnostic.span()));
    writeln!(out, ",title={}::{message}%0Ahelp: {}", diagnostic.code.name(), data(&diagnostic.help))
}
