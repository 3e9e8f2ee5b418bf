//! A picture that does not say what it holds, and that several readers may look at.

use std::cell::{Cell, OnceCell};

use super::band::Band;
use super::{Fidelity, Picture, Rgb};
use crate::diagnostic::{Diagnostic, Error};
use crate::ir::{Raster, Size};

/// About how many pixels a thumbnail has.
const THUMBNAIL_AREA: usize = 1 << 18;

/// The paper behind a picture, on which black, white and mid grey all show.
const GREY: u8 = 200;

/// The first pass over the pixels keeps a thumbnail, by which other readers may rule themselves out
/// without decoding the picture again.
pub(crate) struct Found<'a> {
    pub(crate) size: Size,
    pub(crate) fidelity: Fidelity,
    pub(crate) warning: Option<Diagnostic>,
    open: &'a dyn Fn() -> Result<Picture, Error>,
    unread: Cell<Option<Picture>>,
    thumbnail: OnceCell<Raster<Rgb>>,
}

impl<'a> Found<'a> {
    pub(crate) fn new(open: &'a dyn Fn() -> Result<Picture, Error>) -> Result<Self, Error> {
        let picture = open()?;
        let (size, fidelity, warning) =
            (picture.size(), picture.header.fidelity, picture.warning());
        Ok(Self {
            size,
            fidelity,
            warning,
            open,
            unread: Some(picture).into(),
            thumbnail: OnceCell::new(),
        })
    }

    /// As [`Self::classify`], for the top rows alone. They are not decoded again for the next pass.
    pub(crate) fn classify_top<T>(
        &self,
        rows: u32,
        cell: impl Fn([u8; 4]) -> T,
    ) -> Result<Raster<T>, Error> {
        let mut picture = self.unread.take().map_or_else(self.open, Ok)?;
        let top = picture.classify_top(rows, |_| (), cell)?;
        self.unread.set(Some(picture));
        Ok(top)
    }

    /// What `cell` makes of each pixel's red, green, blue and alpha.
    pub(crate) fn classify<T: Send>(
        &self,
        cell: impl Fn([u8; 4]) -> T + Sync,
    ) -> Result<Raster<T>, Error> {
        let picture = self.unread.take().map_or_else(self.open, Ok)?;
        let (header, size, mut thumbnail) = (picture.header.clone(), self.size, Vec::new());
        let stride = (size.area() / THUMBNAIL_AREA).isqrt() as u32 + 1;
        // The place within each stride is scattered, so as not to keep in step with a grid.
        let [columns, rows] = [size.width(), size.height()].map(|side| {
            Vec::from_iter(
                (0..(side / stride).max(1))
                    .map(|it| it * stride + (it.wrapping_mul(0x9E37_79B9) >> 24) % stride),
            )
        });
        let sample = |band: &mut Band| {
            let mut colours = Vec::new();
            for row in band.rows(&header).filter(|row| rows.binary_search(&row.y).is_ok()) {
                colours.extend(columns.iter().map(|&x| on_paper(row.pixel(x), GREY)));
            }
            colours
        };
        let cells = picture.classify_beside(cell, sample, |colours| thumbnail.extend(colours))?;
        let small = Size::new(columns.len() as u32, rows.len() as u32)?;
        self.thumbnail.get_or_init(|| Raster::new(small, thumbnail));
        Ok(Raster::new(size, cells))
    }

    /// All the pixels, as the thumbnail shows them.
    pub(crate) fn colours(&self) -> Result<Raster<Rgb>, Error> {
        self.classify(|it| on_paper(it, GREY))
    }

    /// Pixels from all over, or all the pixels of a small picture.
    pub(crate) fn thumbnail(&self) -> Result<&Raster<Rgb>, Error> {
        if self.thumbnail.get().is_none() {
            self.classify(drop)?;
        }
        Ok(self.thumbnail.get().expect("a pass keeps it"))
    }
}

/// A pixel with paper of this shade behind any transparency.
#[inline]
pub(crate) fn on_paper([colour @ .., alpha]: [u8; 4], paper: u8) -> Rgb {
    let behind = u32::from(paper) * u32::from(u8::MAX - alpha) + 127;
    let blend = |value: u8| ((u32::from(value) * u32::from(alpha) + behind) / 255) as u8;
    if alpha == u8::MAX { colour } else { colour.map(blend) }
}
