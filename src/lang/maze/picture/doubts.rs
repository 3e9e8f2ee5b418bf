//! Why a picture is not read as a maze, and the option that would settle it.

use super::contrast::section;
use super::plan::Plan;
use super::spots::Spot;
use super::tones::{self, brightness};
use crate::diagnostic::{Code, Diagnostic, Severity, Span};
use crate::ir::{Grid, Position, Raster};
use crate::lang::maze::Terrain;
use crate::lang::maze::options::MazeOptions;
use crate::picture::{Rgb, lattice};
use crate::wording::pluralised;

pub(in crate::lang::maze) fn no_grid() -> Diagnostic {
    let help = "crop it to one maze; `--threshold N` leaves out marks that are lighter than the walls, `--cell-size N` sets the size, and `--cell-size 1` reads each pixel as a cell";
    Diagnostic::new(
        Code("no-grid"),
        "neither a grid nor the outline of a maze fits this picture",
        help,
    )
}

/// Whoever names a spot says that it is floor.
pub(super) fn hidden_wall(&Spot { end, hue, is_named, .. }: &Spot) -> Diagnostic {
    let message =
        format!("the {hue} spot covers a wall, so it is not known which ways lead from it");
    let flag = if end == Terrain::Start { "--start" } else { "--end" };
    let help = format!(
        "use a smaller spot, or a picture with none and `{flag} X,Y`; `{flag} {hue}` takes what it hides for floor"
    );
    let severity = if is_named { Severity::Warning } else { Severity::Error };
    Diagnostic::new(Code("doubtful-maze"), message, help).with_severity(severity)
}

pub(super) fn faint_walls() -> Diagnostic {
    let message = "this maze has faint marks or narrow gaps that could be walls";
    let help = "use a sharper picture in even light, or pass `--threshold N` with a shade between the palest wall and the darkest paper, crease or watermark";
    Diagnostic::new(Code("doubtful-maze"), message, help)
}

/// The `--cell-size` that asks for a plan.
fn side(plan: &Plan) -> f64 {
    (plan.lattice.0[0].widths[1] * 10.0).round() / 10.0
}

/// The doubt about a reading that would not pass as a maze if nobody had said that it is one. A sharp
/// drawing is only odd, but on a scan the grid may have missed a part of the maze.
pub(super) fn guess(plan: &Plan, colours: &Raster<Rgb>) -> Diagnostic {
    let shade = if plan.tones.is_light() { "light" } else { "dark" };
    let message = format!(
        "this picture is read as {} cells with {shade} walls, but that is unlike most mazes",
        plan.cells.size()
    );
    let help = format!(
        "compare it with the map that `inspect` shows; `--cell-size {}` confirms it",
        side(plan)
    );
    let severity = if tones::is_flat(colours) { Severity::Warning } else { Severity::Error };
    Diagnostic::new(Code("doubtful-maze"), message, help).with_severity(severity)
}

pub(super) fn ambiguous(plan: &Plan, rival: &Plan) -> Diagnostic {
    let (message, help) = if plan.tones.is_light() != rival.tones.is_light() {
        (
            "the walls of this maze could be the dark or the light".into(),
            "pass `--walls dark` or `--walls light`".into(),
        )
    } else if side(plan) != side(rival) {
        let message =
            format!("this maze could have {} cells or {}", plan.cells.size(), rival.cells.size());
        (message, format!("pass `--cell-size {}` or `--cell-size {}`", side(plan), side(rival)))
    } else {
        let help =
            "crop it to the maze, and pass `--threshold N` with a shade between wall and floor";
        (
            "this maze can be read in two ways, with other colours or another margin".into(),
            help.into(),
        )
    };
    Diagnostic::new(Code::AMBIGUOUS, message, help)
}

/// Names the cells that are neither wall nor floor, and what would settle them. A threshold that has been
/// given leads to no other, or the advice would have no end.
pub(super) fn unclear(
    plan: &Plan,
    colours: &Raster<Rgb>,
    options: MazeOptions,
) -> Option<Diagnostic> {
    let first = Span::at(plan.cells.size().index(plan.all(None).next()?) as u32);
    let message = format!(
        "this maze has {} that could be wall or floor",
        pluralised(plan.all(None).count() as u64, "cell")
    );
    let way_out = match (options.threshold, options.cell_size) {
        (None, _) => thresholds(plan, colours)?,
        (Some(_), None) => format!("`--cell-size {}` reads it all the same; ", side(plan)),
        (Some(_), Some(_)) => String::new(),
    };
    let help = way_out + "if a route or a mark hides them, look for a picture without it";
    let severity = if options.cell_size.is_some() { Severity::Warning } else { Severity::Error };
    let doubt = Diagnostic::new(Code("doubtful-maze"), message, help).with_severity(severity);
    Some(doubt.with_label(first, "the first of them"))
}

/// The threshold that makes the cells in doubt floor, and the one that makes them walls, unless that would
/// take some floor too, such as a drawn route.
fn thresholds(plan @ Plan { tones, lattice, .. }: &Plan, colours: &Raster<Rgb>) -> Option<String> {
    let [wall, floor] = [tones.wall, tones.floor].map(brightness);
    let shade = |Position { x, y }| brightness(lattice::mean(colours, [x..x + 1, y..y + 1]));
    let middle = |at| shade(lattice.pixel(at, 0.5));
    // A line may be thinner than its gap.
    let strongest = |at| {
        let [xs, ys] = section(*lattice, at, 0.0);
        let pixels = ys.flat_map(|y| xs.clone().map(move |x| shade(Position { x, y })));
        let pixels = pixels.filter(|_| lattice.has_thin_lines());
        pixels.min_by_key(|it| it.abs_diff(wall)).unwrap_or(middle(at))
    };
    let [as_floor, as_wall] = [wall, floor].map(|tone| {
        Some(plan.all(None).map(strongest).min_by_key(|it| it.abs_diff(tone))?.midpoint(tone))
    });
    let (as_floor, as_wall) = (as_floor?, as_wall?);
    let walls = if tones.is_light() { "--walls light " } else { "" };
    let stays_floor = |at| (middle(at) < as_wall) == tones.is_light();
    let other = if plan.all(Some(Terrain::Floor)).all(stays_floor) {
        format!("and `{walls}--threshold {as_wall}` makes them walls")
    } else {
        "and if they are walls, paint them like the others".into()
    };
    Some(format!("`{walls}--threshold {as_floor}` makes them floor, {other}; "))
}
