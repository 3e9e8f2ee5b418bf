//! A maze as a picture: one pixel a cell, dark for a wall.

use std::sync::Arc;

use super::{LANGUAGE, Maze, Terrain};
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Source};
use crate::driver::Parsed;
use crate::input::Input;
use crate::ir::{Colour, Raster};
use crate::picture::{Exif, Picture};

pub(super) fn parse(input: Input, walls: Option<&str>) -> Result<Parsed, Error> {
    let (picture, mut findings) = (Picture::open_as(input, Exif::Apply)?, Findings::default());
    let (name, size) = (picture.name().to_owned(), picture.size());
    findings.extend(picture.warning());
    if walls.is_some() {
        let message = "`--walls` names characters, but this maze is a picture";
        let help = "leave it out: dark pixels are walls and light ones are floor";
        findings.add(Diagnostic::new(Code::NotApplicable, message, help));
    }
    let grid = Arc::new(Raster::new(size, picture.classify(terrain)?));
    let shown = Arc::clone(&grid);
    let glyph = move |pixel: u32| match shown.cells()[pixel as usize] {
        Terrain::Wall => '#',
        Terrain::Floor => '.',
    };
    let source = Source::image(&name, (size.width(), size.height()), 1, glyph);
    Ok(Parsed::new(&LANGUAGE, source, Maze::new(grid, &findings), findings))
}

/// Dark is under half brightness, on white paper where the picture is transparent.
fn terrain([colour @ .., alpha]: [u8; 4]) -> Terrain {
    let darkness = 255_000 - Colour(colour).brightness();
    if 2 * darkness * u32::from(alpha) > 255_000 * 255 { Terrain::Wall } else { Terrain::Floor }
}
