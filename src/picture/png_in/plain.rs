//! The rows of a plain PNG: 8-bit RGB or RGBA, and not interlaced.
//!
//! Inflating the carrier sets the pace of a compilation. On what other encoders write, zlib-rs does
//! that a quarter faster than the inflater in the png crate, which cannot be told to use it.

use std::io::Read;

use flate2::bufread::DeflateDecoder;

use super::chunks::ImageData;
use super::unfilter::unfilter;
use crate::input::Reader;
use crate::picture::{Channels, Fault, Header, Rows};

pub(super) struct Plain {
    filtered: DeflateDecoder<ImageData>,
    channels: Channels,
    /// The last row of the band before. Above the first band, it is zeros.
    above: Vec<u8>,
    /// A band as it is stored, with the number of a filter before each row.
    stored: Vec<u8>,
}

impl Plain {
    pub(super) fn new(reader: Reader, header: &Header) -> Result<Self, Fault> {
        let mut data = ImageData::new(reader)?;
        // zlib's header. Its checksum is not needed either, since each chunk has one.
        data.read_exact(&mut [0; 2])?;
        let (filtered, above) = (DeflateDecoder::new(data), vec![0; header.row_bytes()]);
        Ok(Self { filtered, channels: header.channels, above, stored: Vec::new() })
    }
}

impl Rows for Plain {
    fn read(&mut self, whole: &mut [u8]) -> Result<(), Fault> {
        let row_bytes = self.above.len();
        for band in whole.chunks_mut(32 * row_bytes) {
            self.stored.resize(band.len() + band.len() / row_bytes, 0);
            self.filtered.read_exact(&mut self.stored)?;
            let mut above = self.above.as_slice();
            for (row, stored) in
                band.chunks_exact_mut(row_bytes).zip(self.stored.chunks_exact(row_bytes + 1))
            {
                match self.channels {
                    Channels::Rgb => unfilter::<3>(stored, above, row),
                    Channels::Rgba => unfilter::<4>(stored, above, row),
                }?;
                above = row;
            }
            self.above.copy_from_slice(&band[band.len() - row_bytes..]);
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Fault> {
        Ok(self.filtered.get_mut().finish()?)
    }
}
