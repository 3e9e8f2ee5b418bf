//! Which way up a picture is to be shown.

use image::ImageDecoder;
use image::metadata::Orientation;

use super::{Exif, Fault};

const ORIENTATION_TAG: usize = 0x112;

impl Exif {
    pub(super) fn orientation(self, decoder: &mut impl ImageDecoder) -> Result<Orientation, Fault> {
        if self == Self::Ignore {
            return Ok(Orientation::NoTransforms);
        }
        // A TIFF has no EXIF block: the orientation is among the TIFF's own tags.
        Ok(match decoder.exif_metadata()? {
            Some(block) => self.orientation_in(Some(&block)),
            None => decoder.orientation()?,
        })
    }

    pub(super) fn orientation_in(self, block: Option<&[u8]>) -> Orientation {
        block.filter(|_| self == Self::Apply).and_then(parse).unwrap_or(Orientation::NoTransforms)
    }
}

/// The image crate's own parser misses a tag of type LONG, and a block that starts with JPEG's
/// prefix, as libvips writes it into a WebP.
fn parse(block: &[u8]) -> Option<Orientation> {
    let block = block.strip_prefix(b"Exif\0\0").unwrap_or(block);
    let is_big_endian = match block.first_chunk()? {
        b"MM\0*" => true,
        b"II*\0" => false,
        _ => return None,
    };
    let number = |at: usize, length: usize| {
        let bytes = block.get(at..)?.get(..length)?.iter();
        let append = |number: usize, &byte: &u8| number << 8 | usize::from(byte);
        Some(if is_big_endian { bytes.fold(0, append) } else { bytes.rfold(0, append) })
    };
    // The first directory is a count and then its entries: a tag, a type, a count and a value.
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + 12 * index);
    let entry = entries.find(|&at| number(at, 2) == Some(ORIENTATION_TAG))?;
    // The types BYTE, SHORT and LONG.
    let (_, length) =
        [(1, 1), (3, 2), (4, 4)].into_iter().find(|it| Some(it.0) == number(entry + 2, 2))?;
    Orientation::from_exif(number(entry + 8, length)?.try_into().ok()?)
}
