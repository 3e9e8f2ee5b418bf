//! A picture as one small value for each pixel.

use super::band::Band;
use super::{Channels, Picture};
use crate::diagnostic::Error;

impl Picture {
    /// What `cell` makes of each pixel's red, green, blue and alpha, in reading order.
    pub(crate) fn classify<Cell: Send>(
        self,
        cell: impl Fn([u8; 4]) -> Cell + Sync,
    ) -> Result<Vec<Cell>, Error> {
        self.classify_beside(cell, |_| (), drop)
    }

    /// Classifies each pixel, and gives `gather` what `other` makes of each band.
    pub(super) fn classify_beside<Cell: Send, T: Send>(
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

pub(super) fn classified<Cell>(
    bytes: &[u8],
    channels: Channels,
    cell: impl Fn([u8; 4]) -> Cell,
) -> Vec<Cell> {
    match channels {
        Channels::Rgb => {
            bytes.as_chunks().0.iter().map(|&[r, g, b]| cell([r, g, b, 255])).collect()
        }
        Channels::Rgba => bytes.as_chunks().0.iter().map(|&rgba| cell(rgba)).collect(),
    }
}
