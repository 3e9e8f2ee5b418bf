//! Long lists as the page carries them: compressed, then in Base64, for `viewer/unpack.js`.

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde::ser::{Error, SerializeStruct};
use serde::{Serialize, Serializer};

/// Higher levels take several times as long on noisy lists, and save little.
const LEVEL: Compression = Compression::new(3);

/// Numbers in LEB128: seven bits a byte, from the lowest.
#[derive(Default)]
pub(super) struct Numbers {
    bytes: Vec<u8>,
    count: usize,
    /// Lets the script choose the narrowest array.
    largest: u32,
}

/// Numbers that are each near the previous number, kept as zigzag-encoded differences.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub(super) struct Series {
    differences: Numbers,
    #[serde(skip)]
    last: u32,
}

impl Numbers {
    #[inline]
    pub(super) fn push(&mut self, mut number: u32) {
        (self.count, self.largest) = (self.count + 1, self.largest.max(number));
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }
}

impl Series {
    #[inline]
    pub(super) fn push(&mut self, number: u32) {
        let difference = number.wrapping_sub(self.last).cast_signed();
        self.differences.push((difference << 1 ^ difference >> 31).cast_unsigned());
        self.last = number;
    }

    /// The cheapest filler, for a place whose number does not matter.
    #[inline]
    pub(super) fn repeat(&mut self) {
        self.differences.push(0);
    }
}

impl Serialize for Numbers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Numbers", 3)?;
        fields.serialize_field("count", &self.count)?;
        fields.serialize_field("largest", &self.largest)?;
        fields.serialize_field("bytes", &deflated(&self.bytes).map_err(S::Error::custom)?)?;
        fields.end()
    }
}

pub(super) fn deflated(bytes: &[u8]) -> io::Result<String> {
    let mut encoder = ZlibEncoder::new(Vec::new(), LEVEL);
    encoder.write_all(bytes)?;
    Ok(base64(&encoder.finish()?))
}

pub(super) fn base64(bytes: &[u8]) -> String {
    STANDARD.encode(bytes)
}
