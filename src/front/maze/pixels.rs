//! A maze as a picture: one pixel a cell, dark for a wall.

use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Findings, Report, Source};
use crate::front::{Form, Parsed};
use crate::input::Input;
use crate::ir::{Raster, Terrain};
use crate::picture::{Picture, Turn};

pub(super) fn read(input: Input, walls: Option<&str>) -> Result<Parsed, Report> {
    let name = input.name().to_owned();
    if walls.is_some() {
        let message = "`--walls` names characters, but this maze is a picture";
        let help = "leave it out: dark pixels are walls and light ones are floor";
        return Err(Report::about_file(&name, Diagnostic::new(Code::NotApplicable, message, help)));
    }
    let picture = Picture::open(input, Turn::Upright)?;
    let (size, mut findings) = (picture.header.size, Findings::default());
    findings.extend(picture.warning());
    let grid = Arc::new(Raster::new(size, picture.classify(terrain)?));
    let shown = Arc::clone(&grid);
    let glyph = move |pixel: u32| match shown.cells()[pixel as usize] {
        Terrain::Wall => '#',
        Terrain::Floor => '.',
    };
    let source = Source::image(&name, (size.width(), size.height()), 1, glyph);
    Ok(Parsed { source, form: Form::Terrain(grid), findings })
}

/// Dark is under half brightness, on white paper where the picture is transparent.
fn terrain(pixel: [u8; 4]) -> Terrain {
    let [red, green, blue, alpha] = pixel.map(u32::from);
    let darkness = 255_000 - (299 * red + 587 * green + 114 * blue);
    if 2 * darkness * alpha > 255_000 * 255 { Terrain::Wall } else { Terrain::Floor }
}
