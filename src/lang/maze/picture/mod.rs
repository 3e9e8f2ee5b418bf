//! A maze as a picture, in which dark is a wall. A cell is one pixel, unless the user asks for its
//! [grid] to be found.

mod borders;
mod doubts;
mod edges;
mod fit;
mod grid;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use super::Terrain;
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Pixel, Source};
use crate::input::Input;
use crate::ir::{Colour, Grid, Position, Raster};
use crate::lang::maze::options::{CellSize, MazeOptions};
use crate::picture::Picture;

/// A picture's brightness, from 0 to 255, as its one channel.
type Shades = Raster<[u8; 1]>;

/// Darker than this is a wall, unless the user says otherwise.
const HALF: u8 = 128;

pub(super) struct Reading {
    pub(super) source: Arc<Source>,
    pub(super) terrain: Arc<Raster<Terrain>>,
    /// Opens the picture again, with one pixel for each cell.
    pub(super) original: Box<dyn Fn() -> Result<Picture, Error> + Send + Sync>,
}

pub(super) fn read(
    input: Input,
    options: MazeOptions,
    findings: &mut Findings,
) -> Result<Reading, Error> {
    let file = input.share();
    let picture = Picture::open(file.open())?;
    let (name, size) = (picture.name().to_owned(), picture.size());
    findings.extend(picture.warning());
    let shades = Raster::new(size, picture.classify(shade)?);
    let (maze, borders) = cells(shades, options, findings)?;
    let (maze, borders) = (Arc::new(maze), borders.map(Arc::new));
    let (cells, middles) = (maze.size(), borders.clone());
    let original = Box::new(move || {
        let mut picture = Picture::open(file.open())?;
        let Some([columns, rows]) = middles.as_deref() else { return Ok(picture) };
        let middle = |core: Range<u32>| core.start.midpoint(core.end);
        picture.sampled(cells, &|Position { x, y }| Position {
            x: middle(columns.core(x)),
            y: middle(rows.core(y)),
        })
    });

    let shown = Arc::clone(&maze);
    let glyph =
        move |cell: u32| if shown.cells()[cell as usize] == Terrain::Wall { '#' } else { '.' };
    let pixel = move |cell: Pixel| match borders.as_deref() {
        Some([columns, rows]) => {
            Pixel { x: columns.core(cell.x).start, y: rows.core(cell.y).start }
        }
        None => cell,
    };
    let source = Source::image(&name, (maze.size().width(), maze.size().height()), pixel, glyph);
    Ok(Reading { source, terrain: maze, original })
}

/// The cells, and where they lie if they are not the pixels.
fn cells(
    shades: Shades,
    MazeOptions { cell_size, threshold, .. }: MazeOptions,
    findings: &mut Findings,
) -> Result<(Raster<Terrain>, Option<[borders::Borders; 2]>), Error> {
    if let Some(cell_size) = cell_size.filter(|&size| size != CellSize::Pixels(1.0)) {
        let fit = grid::find(&shades, cell_size, threshold).ok_or_else(no_grid)?;
        let shade = || {
            threshold
                .is_none()
                .then(|| doubts::third_shade(fit.plain_shades(&shades).into_iter()))?
        };
        let mixed = doubts::mixed(&fit.mixed);
        // A shade comes first, since it names the threshold to try.
        findings.extend(if fit.is_sound() {
            shade().or(mixed)
        } else {
            mixed.or(Some(doubts::misfit()))
        });
        let side = fit.borders[0].pitch();
        let has_margin = fit.margins(shades.size()).iter().any(|&it| it > side - 1.0 && it > 0.5);
        let is_guess = cell_size == CellSize::Auto && has_margin && !fit.has_outer_wall();
        findings.extend(is_guess.then(|| doubts::margin(side)));
        return Ok((fit.cells, Some(fit.borders)));
    }
    let pixels = shades.cells().iter().map(|&[shade]| Some(shade));
    let shade = threshold.is_none().then(|| doubts::third_shade(pixels)).flatten();
    let maze = shades.map(|[shade]| terrain(shade, threshold.unwrap_or(HALF)));
    // Smoothing leaves shades between wall and floor, so an enlargement is the better explanation.
    let is_enlarged = cell_size.is_none() && edges::looks_enlarged(&maze);
    findings.extend(is_enlarged.then(doubts::enlarged).or(shade));
    Ok((maze, None))
}

/// A pixel's brightness, with white paper behind any transparency.
fn shade([colour @ .., alpha]: [u8; 4]) -> [u8; 1] {
    let darkness = (255_000 - Colour(colour).brightness()) * u32::from(alpha);
    [((255_000 * 255 - darkness + 127_500) / 255_000) as u8]
}

fn terrain(shade: u8, threshold: u8) -> Terrain {
    if shade < threshold { Terrain::Wall } else { Terrain::Floor }
}

fn no_grid() -> Diagnostic {
    let help = "crop it to a maze of dark, upright walls on a light ground; `--threshold N` leaves out a route or marks that are lighter than the walls, and `--cell-size N` sets the size";
    Diagnostic::new(Code("no-grid"), "no grid of cells fits this picture", help)
}
