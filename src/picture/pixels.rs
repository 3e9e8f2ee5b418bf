//! A picture in memory, for work that cannot take it a band at a time.

use std::mem;
use std::sync::{Arc, Mutex, PoisonError};

use super::band::Band;
use super::{Channels, Picture, Rows, Stream};
use crate::diagnostic::Error;
use crate::ir::{Position, Size};

/// All the pixels of a [`Picture`]. Cloning is cheap.
#[derive(Clone)]
pub struct Pixels {
    size: Size,
    channels: Channels,
    bytes: Arc<Vec<u8>>,
}

impl Pixels {
    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// The red, green and blue of one pixel.
    ///
    /// # Panics
    /// If `at` is past the last pixel.
    #[inline]
    pub fn colour(&self, at: Position) -> [u8; 3] {
        let pixel = &self.bytes[self.size.index(at) * self.channels as usize..][..3];
        [pixel[0], pixel[1], pixel[2]]
    }

    pub(crate) fn set_colour(&mut self, at: Position, colour: [u8; 3]) {
        let start = self.size.index(at) * self.channels as usize;
        Arc::make_mut(&mut self.bytes)[start..][..3].copy_from_slice(&colour);
    }
}

impl Picture {
    /// Decodes the whole picture, once, into three or four bytes a pixel. The picture can still be
    /// written afterwards.
    pub fn pixels(&mut self) -> Result<Pixels, Error> {
        if !self.is_decoded() {
            let (row_bytes, rows) = (self.header.row_bytes(), mem::take(&mut self.rows));
            let bytes = Mutex::new(vec![0; self.size().height() as usize * row_bytes]);
            // Fresh pages are slow to fill, so that is not left to the thread that decodes.
            let keep = |band: &mut Band| {
                let mut bytes = bytes.lock().unwrap_or_else(PoisonError::into_inner);
                let start = band.first_row as usize * row_bytes;
                bytes[start..][..band.pixels.len()].copy_from_slice(&band.pixels);
            };
            self.with_rows(rows).in_bands(|| keep, Ok::<_, Error>)?;
            let bytes = bytes.into_inner().unwrap_or_else(PoisonError::into_inner);
            self.rows = Stream::in_memory(bytes.into());
        }
        Ok(self.kept())
    }

    /// Pixels of which only the top `rows` rows may be read. The picture can still be written afterwards.
    pub(crate) fn top(&mut self, rows: u32) -> Result<Pixels, Error> {
        self.read_ahead(rows).map(|()| self.kept())
    }

    pub(crate) fn repaint<T>(&mut self, paint: impl FnOnce(&mut Pixels) -> T) -> Result<T, Error> {
        let mut pixels = self.pixels()?;
        // With no other owner, the pixels are changed in place.
        self.rows = Stream::default();
        let result = paint(&mut pixels);
        self.rows = Stream::in_memory(pixels.bytes);
        Ok(result)
    }

    /// A picture of `size`, in which the pixel at `at` is this picture's pixel nearest
    /// `source(at)`.
    pub(crate) fn sampled(
        &mut self,
        size: Size,
        source: &dyn Fn(Position) -> Position,
    ) -> Result<Self, Error> {
        let Pixels { size: whole, channels, bytes } = self.pixels()?;
        let pixel = |at| {
            let Position { x, y } = source(at);
            let at = Position { x: x.min(whole.width() - 1), y: y.min(whole.height() - 1) };
            &bytes[whole.index(at) * channels as usize..][..channels as usize]
        };
        let bytes = Arc::new(size.positions().flat_map(pixel).copied().collect());
        let mut sample = self.with_rows(Stream::in_memory(bytes));
        sample.header.size = size;
        Ok(sample)
    }

    /// A second stream of the picture, if the pixels are all in memory or quick to decode again.
    pub(crate) fn try_clone(&self) -> Option<Self> {
        let kept = self.is_decoded().then(|| Stream::in_memory(Arc::clone(&self.rows.kept)));
        Some(self.with_rows(kept.or_else(|| self.rows.again().map(Stream::of))?))
    }

    /// A second stream of the picture, for which the pixels are kept if need be.
    pub(crate) fn duplicate(&mut self) -> Result<Self, Error> {
        match self.try_clone() {
            Some(copy) => Ok(copy),
            None => self.pixels().map(|it| self.with_rows(Stream::in_memory(it.bytes))),
        }
    }

    /// The rows that are in memory.
    fn kept(&self) -> Pixels {
        let bytes = Arc::clone(&self.rows.kept);
        Pixels { size: self.size(), channels: self.header.channels, bytes }
    }

    fn is_decoded(&self) -> bool {
        self.rows.kept.len() == self.size().height() as usize * self.header.row_bytes()
    }

    fn with_rows(&self, rows: Stream) -> Self {
        Self { header: self.header.clone(), name: self.name.clone(), rows }
    }
}
