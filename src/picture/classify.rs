//! A picture as one small value for each pixel.

use super::band::Band;
use super::{Channels, Picture};
use crate::diagnostic::Error;
use crate::ir::{Raster, Size};

/// About how many pixels a thumbnail has.
const THUMBNAIL_AREA: usize = 1 << 18;

impl Picture {
    /// What `cell` makes of each pixel's red, green, blue and alpha, in reading order.
    pub(crate) fn classify<Cell: Send>(
        self,
        cell: impl Fn([u8; 4]) -> Cell + Sync,
    ) -> Result<Vec<Cell>, Error> {
        self.classify_beside(cell, |_| (), drop)
    }

    /// What `cell` makes of each pixel, and a thumbnail of evenly spaced pixels.
    pub(crate) fn classify_with_thumbnail<Cell: Send>(
        self,
        cell: impl Fn([u8; 4]) -> Cell + Sync,
    ) -> Result<(Raster<Cell>, Raster<[u8; 3]>), Error> {
        let (header, size, mut thumbnail) = (self.header.clone(), self.size(), Vec::new());
        let stride = (size.area() / THUMBNAIL_AREA).isqrt() as u32 + 1;
        let sample = |band: &mut Band| {
            let mut colours = Vec::new();
            for mut row in band.rows(&header).filter(|row| row.y % stride == 0) {
                colours.extend(row.colours(0..size.width()).step_by(stride as usize).map(|it| *it));
            }
            colours
        };
        let cells = self.classify_beside(cell, sample, |colours| thumbnail.extend(colours))?;
        let small = Size::new(size.width().div_ceil(stride), size.height().div_ceil(stride));
        let small = small.expect("it is no larger than the picture");
        Ok((Raster::new(size, cells), Raster::new(small, thumbnail)))
    }

    /// Classifies each pixel, and gives `gather` what `other` makes of each band.
    fn classify_beside<Cell: Send, T: Send>(
        self,
        cell: impl Fn([u8; 4]) -> Cell + Sync,
        other: impl Fn(&mut Band) -> T + Sync,
        mut gather: impl FnMut(T),
    ) -> Result<Vec<Cell>, Error> {
        let (mut cells, channels) = (Vec::with_capacity(self.size().area()), self.header.channels);
        let work = |band: &mut Band| (classified(&band.pixels, channels, &cell), other(band));
        self.in_bands(
            || work,
            |(band, part)| {
                cells.extend(band);
                gather(part);
                Ok::<_, Error>(())
            },
        )?;
        Ok(cells)
    }
}

fn classified<Cell>(bytes: &[u8], channels: Channels, cell: impl Fn([u8; 4]) -> Cell) -> Vec<Cell> {
    match channels {
        Channels::Rgb => {
            bytes.as_chunks().0.iter().map(|&[r, g, b]| cell([r, g, b, 255])).collect()
        }
        Channels::Rgba => bytes.as_chunks().0.iter().map(|&rgba| cell(rgba)).collect(),
    }
}
