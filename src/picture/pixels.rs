//! A whole picture in memory, for work that cannot take it a band at a time.

use std::io::Cursor;

use super::{Channels, Picture};
use crate::diagnostic::Report;
use crate::ir::{Position, Size};

#[derive(Clone, Copy)]
pub(crate) struct Pixels<'a> {
    pub(crate) size: Size,
    channels: Channels,
    bytes: &'a [u8],
}

impl Picture {
    /// Shows `look` all the pixels. They are kept, so the picture can still be streamed afterwards.
    pub(crate) fn peek<T>(&mut self, look: impl FnOnce(Pixels<'_>) -> T) -> Result<T, Report> {
        let (size, channels) = (self.header.size, self.header.channels);
        self.edit(|bytes| look(Pixels { size, channels, bytes }))
    }

    /// The same, for changing their bytes.
    pub(crate) fn edit<T>(&mut self, change: impl FnOnce(&mut [u8]) -> T) -> Result<T, Report> {
        let mut bytes = self.read_all()?;
        let result = change(&mut bytes);
        self.rows = Box::new(Cursor::new(bytes));
        Ok(result)
    }

    pub(super) fn read_all(&mut self) -> Result<Vec<u8>, Report> {
        let mut bytes = vec![0; self.header.size.area() * self.header.channels as usize];
        let read = self.rows.read(&mut bytes).and_then(|()| self.rows.finish());
        read.map(|()| bytes).map_err(|fault| fault.report(&self.name))
    }
}

impl Pixels<'_> {
    #[inline]
    pub(crate) fn colour(self, at: Position) -> [u8; 3] {
        let pixel = &self.bytes[self.size.index(at) * self.channels as usize..];
        [pixel[0], pixel[1], pixel[2]]
    }

    /// In reading order.
    pub(crate) fn colours(self) -> impl Iterator<Item = [u8; 3]> {
        let pixels = self.bytes.chunks_exact(self.channels as usize);
        pixels.map(|pixel| [pixel[0], pixel[1], pixel[2]])
    }
}
