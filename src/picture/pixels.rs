//! A whole picture in memory, for work that cannot take it a band at a time.

use std::io::{Cursor, Read};
use std::sync::Arc;

use super::{Channels, Fault, Picture, Rows};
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
        if let Some(pixels) = &self.decoded {
            return Ok(pixels.clone());
        }
        let (size, channels) = (self.header.size, self.header.channels);
        let mut bytes = vec![0; size.area() * channels as usize];
        self.read_rows(&mut bytes, true)?;
        let pixels = Pixels { size, channels, bytes: bytes.into() };
        *self = self.with_decoded(&pixels);
        Ok(pixels)
    }

    pub(crate) fn repaint<T>(&mut self, paint: impl FnOnce(&mut Pixels) -> T) -> Result<T, Error> {
        let mut pixels = self.pixels()?;
        // With no other owner, the pixels are changed in place.
        (self.rows, self.decoded) = (Box::new(Cursor::new(Bytes(Arc::default()))), None);
        let result = paint(&mut pixels);
        *self = self.with_decoded(&pixels);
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
        let mut sample = self.with_decoded(&Pixels { size, channels, bytes });
        sample.header.size = size;
        Ok(sample)
    }

    /// A second stream of the picture, if the pixels are all in memory.
    pub(crate) fn try_clone(&self) -> Option<Self> {
        self.decoded.as_ref().map(|pixels| self.with_decoded(pixels))
    }

    pub(crate) fn with_decoded(&self, pixels: &Pixels) -> Self {
        let rows = Box::new(Cursor::new(Bytes(Arc::clone(&pixels.bytes))));
        Self {
            header: self.header.clone(),
            name: self.name.clone(),
            rows,
            decoded: Some(pixels.clone()),
        }
    }
}

struct Bytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Rows for Cursor<Bytes> {
    fn read(&mut self, band: &mut [u8]) -> Result<(), Fault> {
        Ok(self.read_exact(band)?)
    }
}
