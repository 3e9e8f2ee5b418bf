//! A picture's rows, of which some may be read ahead and kept until the picture is written.

use std::sync::Arc;

use super::band::Band;
use super::classify::classified;
use super::{Change, Fault, Picture, Rgb, Row, Rows};
use crate::diagnostic::Error;
use crate::ir::{Grid, Position, Raster, Size};

#[derive(Default)]
pub(super) struct Stream {
    /// The top rows, or all of them.
    pub(super) kept: Arc<Vec<u8>>,
    /// The rows after those. There are none once all are kept, or after a fault.
    rest: Option<Box<dyn Rows>>,
    /// How many bytes have been given out.
    given: usize,
    /// New colours, each with the offset of its pixel. `kept` may be shared, so it stays as it is.
    retouches: Vec<(usize, Rgb)>,
}

impl Stream {
    pub(super) fn of(rows: Box<dyn Rows>) -> Self {
        Self { rest: Some(rows), ..Self::default() }
    }

    pub(super) fn in_memory(kept: Arc<Vec<u8>>) -> Self {
        Self { kept, ..Self::default() }
    }

    /// A fault leaves no rows, so that a second attempt cannot take garbage for the picture.
    fn read_ahead(&mut self, length: usize, whole: usize) -> Result<(), Fault> {
        let (mut rest, start) = (self.rest.take().ok_or(Fault::CutOff)?, self.kept.len());
        let mut kept = Arc::unwrap_or_clone(std::mem::take(&mut self.kept));
        kept.resize(length, 0);
        rest.read(&mut kept[start..])?;
        match length == whole {
            true => rest.finish()?,
            false => self.rest = Some(rest),
        }
        self.kept = kept.into();
        Ok(())
    }

    /// `part` starts so many bytes into the picture.
    fn retouch(&self, part: &mut [u8], start: usize) {
        for (offset, colour) in &self.retouches {
            let pixel = offset.checked_sub(start).and_then(|at| part.get_mut(at..at + 3));
            pixel.into_iter().for_each(|pixel| pixel.copy_from_slice(colour));
        }
    }
}

impl Rows for Stream {
    fn read(&mut self, band: &mut [u8]) -> Result<(), Fault> {
        let kept = self.kept.get(self.given..).unwrap_or_default();
        let (replayed, fresh) = band.split_at_mut(kept.len().min(band.len()));
        replayed.copy_from_slice(&kept[..replayed.len()]);
        if !fresh.is_empty() {
            self.kept = Arc::default();
            self.rest.as_mut().ok_or(Fault::CutOff)?.read(fresh)?;
        }
        self.retouch(band, self.given);
        self.given += band.len();
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Fault> {
        self.rest.as_mut().map_or(Ok(()), |rest| rest.finish())
    }

    fn again(&self) -> Option<Box<dyn Rows>> {
        self.rest.as_ref().filter(|_| self.retouches.is_empty())?.again()
    }
}

impl Picture {
    /// Keeps at least the top `rows` rows.
    pub(super) fn read_ahead(&mut self, rows: u32) -> Result<(), Error> {
        let [length, whole] = [rows.min(self.size().height()), self.size().height()]
            .map(|rows| rows as usize * self.header.row_bytes());
        if self.rows.kept.len() < length {
            self.rows.read_ahead(length, whole).map_err(|fault| fault.report(&self.name))?;
        }
        Ok(())
    }

    /// The colours of the top `rows` rows, as they would be after `edit`. The picture is unchanged.
    pub(crate) fn preview(
        &mut self,
        rows: u32,
        edit: impl Fn(Row<'_>),
    ) -> Result<Raster<Rgb>, Error> {
        self.classify_top(rows, edit, |[red, green, blue, _]| [red, green, blue])
    }

    /// What `cell` makes of each pixel of that preview.
    pub(super) fn classify_top<Cell>(
        &mut self,
        rows: u32,
        edit: impl Fn(Row<'_>),
        cell: impl Fn([u8; 4]) -> Cell,
    ) -> Result<Raster<Cell>, Error> {
        let size = Size::new(self.size().width(), rows.clamp(1, self.size().height()));
        let size = size.expect("it is no larger than the picture");
        self.read_ahead(size.height())?;
        let (mut cells, mut band) = (Vec::with_capacity(size.area()), Band::default());
        for (y, row) in (0..size.height()).zip(self.rows.kept.chunks(self.header.row_bytes())) {
            band.first_row = y;
            row.clone_into(&mut band.pixels);
            self.rows.retouch(&mut band.pixels, y as usize * row.len());
            band.rows(&self.header).for_each(&edit);
            cells.extend(classified(&band.pixels, self.header.channels, &cell));
        }
        Ok(Raster::new(size, cells))
    }

    /// Gives these pixels new colours, in previews and when the picture is written.
    pub(crate) fn retouch(&mut self, pixels: &[(Position, Rgb)]) -> Result<Change, Error> {
        let rows = Position::rows_to(pixels.iter().map(|&(at, _)| at));
        let (old, mut change) = (self.preview(rows, |_| ())?, Change::default());
        for &(at, new) in pixels {
            change += Change::between(old.cell(at), new);
            let offset = self.size().index(at) * self.header.channels as usize;
            self.rows.retouches.push((offset, new));
        }
        Ok(change)
    }
}
