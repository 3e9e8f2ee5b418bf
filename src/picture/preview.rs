//! The top rows of a picture, read ahead and kept until the picture is written.

use std::io::{Cursor, Read};
use std::mem;

use super::band::Band;
use super::{Change, Fault, Picture, Row, Rows};
use crate::diagnostic::Error;
use crate::ir::{Position, Raster, Size};

impl Picture {
    /// The colours of the top `rows` rows, as they would be after `edit`. The picture is unchanged.
    pub(crate) fn preview(
        &mut self,
        rows: u32,
        edit: impl Fn(Row<'_>),
    ) -> Result<Raster<[u8; 3]>, Error> {
        let size = Size::new(self.size().width(), rows.clamp(1, self.size().height()));
        let size = size.expect("it is no larger than the picture");
        let mut band =
            self.read_ahead(size.height(), |top| Band { first_row: 0, pixels: top.to_vec() })?;
        band.rows(&self.header).for_each(edit);
        let pixels = band.pixels.chunks_exact(self.header.channels as usize);
        Ok(Raster::new(size, pixels.filter_map(<[u8]>::first_chunk).copied().collect()))
    }

    /// Gives these pixels new colours.
    pub(crate) fn retouch(&mut self, pixels: &[(Position, [u8; 3])]) -> Result<Change, Error> {
        let (size, channels) = (self.size(), self.header.channels as usize);
        let rows = pixels.iter().map(|(at, _)| at.y + 1).max().unwrap_or(1);
        self.read_ahead(rows, |top| {
            let mut change = Change::default();
            for &(at, new) in pixels {
                let old = top[size.index(at) * channels..].first_chunk_mut();
                change += old
                    .map_or(Change::default(), |old| Change::between(mem::replace(old, new), new));
            }
            change
        })
    }

    fn read_ahead<T>(&mut self, rows: u32, look: impl FnOnce(&mut [u8]) -> T) -> Result<T, Error> {
        let mut top = vec![0; rows as usize * self.header.row_bytes()];
        self.read_rows(&mut top, false)?;
        let (result, rest) =
            (look(&mut top), mem::replace(&mut self.rows, Box::new(Replayed::default())));
        self.rows = Box::new(Replayed { top: Cursor::new(top), rest: Some(rest) });
        Ok(result)
    }
}

/// Rows that were read ahead, and then the rest.
#[derive(Default)]
struct Replayed {
    top: Cursor<Vec<u8>>,
    rest: Option<Box<dyn Rows>>,
}

impl Rows for Replayed {
    fn read(&mut self, band: &mut [u8]) -> Result<(), Fault> {
        let replayed = self.top.read(band)?;
        if self.top.position() == self.top.get_ref().len() as u64 {
            self.top = Cursor::default();
        }
        match &mut self.rest {
            Some(rest) if replayed < band.len() => rest.read(&mut band[replayed..]),
            _ => Ok(()),
        }
    }

    fn finish(&mut self) -> Result<(), Fault> {
        self.rest.as_mut().map_or(Ok(()), |rest| rest.finish())
    }
}
