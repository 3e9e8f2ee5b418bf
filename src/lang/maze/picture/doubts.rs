//! Warnings for pictures that can be read, but may not mean what they are read as.

use super::HALF;
use crate::diagnostic::{Code, Diagnostic, Severity, Span};
use crate::wording::pluralised;

fn warning(message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code("doubtful-maze"), message, help).with_severity(Severity::Warning)
}

pub(super) fn enlarged() -> Diagnostic {
    warning(
        "this picture looks enlarged, but each pixel is read as a cell",
        "pass `--cell-size auto` to find its cells, or `--cell-size 1` if they are the pixels",
    )
}

pub(super) fn misfit() -> Diagnostic {
    warning("cells of this size do not fit the picture", "try another `--cell-size`, or `auto`")
}

/// `side` is a cell's side, in pixels.
pub(super) fn margin(side: f64) -> Diagnostic {
    let side = (side * 100.0).round() / 100.0;
    warning(
        "this maze has no outer wall, so the margin that is left out may be floor",
        format!(
            "`--cell-size {side}` reads a margin of whole cells as floor; crop the picture if it is not"
        ),
    )
}

/// `cells` are the indices of the cells that hold both wall and floor.
pub(super) fn mixed(cells: &[usize]) -> Option<Diagnostic> {
    let first = Span::at(*cells.first()? as u32);
    let message = format!("wall and floor are mixed in {}", pluralised(cells.len() as u64, "cell"));
    let help = "they may only hold marks; if `boustro inspect` shows them wrongly, leave out lighter marks with `--threshold N`, or try another `--cell-size`";
    Some(warning(message, help).with_label(first, "the first of them"))
}

/// A shade that is unlike both the darkest and the lightest, or two that are read as the same.
/// `cells` has each cell's shade, if it is to be trusted.
pub(super) fn third_shade(cells: impl Iterator<Item = Option<u8>> + Clone) -> Option<Diagnostic> {
    /// More than lossy compression usually adds, and less than pure blue's 29.
    const TOLERANCE: u8 = 27;
    let range = |(low, high): (u8, u8), shade: u8| (low.min(shade), high.max(shade));
    let (darkest, lightest) = cells.clone().flatten().fold((u8::MAX, 0), range);
    let is_third = |shade: u8| (shade - darkest > TOLERANCE) & (lightest - shade > TOLERANCE);
    let is_two_alike =
        lightest.checked_sub(darkest)? > TOLERANCE && (darkest < HALF) == (lightest < HALF);
    let is_odd = |shade: u8| is_third(shade) | (is_two_alike & (shade == darkest));
    let odd = (0..).zip(cells).filter_map(|(cell, it)| Some((cell, it.filter(|&it| is_odd(it))?)));
    // A threshold under the darkest makes floor of a route in any number of colours.
    let (cell, shade) = odd.min_by_key(|&(_, shade)| shade)?;

    let (read, other, threshold) = match shade {
        _ if !is_third(shade) && shade < HALF => {
            ("a wall, as the lighter ones are", "those floor", shade.midpoint(lightest))
        }
        ..HALF => ("a wall", "it floor", darkest.midpoint(shade)),
        _ => ("floor", "it a wall", shade.midpoint(lightest)),
    };
    let message = if is_third(shade) {
        format!("this picture has a third shade: {shade}, between {darkest} and {lightest}")
    } else {
        format!("this picture's shades, {darkest} and {lightest}, are read as the same")
    };
    let help = format!(
        "`--threshold {threshold}` makes {other}, and `--threshold {HALF}` keeps it as it is read"
    );
    Some(warning(message, help).with_label(Span::at(cell), format!("read as {read}")))
}
