//! What can be wrong with an image file.

use std::error::Error as _;
use std::io;

use image::error::UnsupportedErrorKind;
use image::{ImageError, ImageFormat};

use crate::diagnostic::{Code, Diagnostic, Error};
use crate::input;
use crate::ir::Size;

#[derive(Debug)]
pub(super) enum Fault {
    Unreadable(io::Error),
    Empty,
    Unsupported(Option<ImageFormat>),
    /// A kind of image within a format that is read. The words may be the decoder's own.
    UnsupportedKind(String),
    /// HEIC, which phones write and no decoder here knows.
    Heic,
    CutOff,
    /// With the decoder's own words.
    Corrupt(String),
    BadSize {
        width: u32,
        height: u32,
        error: Error,
    },
}

pub(super) fn checked_size((width, height): (u32, u32)) -> Result<Size, Fault> {
    Size::new(width, height).map_err(|error| Fault::BadSize { width, height, error })
}

impl Fault {
    pub(super) fn report(self, name: &str) -> Error {
        const AGAIN: &str = "copy, download or export the image again";
        const CONVERT: &str = "boustro reads PNG, JPEG, WebP, BMP, TIFF, GIF, QOI and PNM; convert any other image to PNG";
        let (code, message, help) = match self {
            Self::Unreadable(error) => return input::unreadable(name, &error),
            Self::Empty => (Code::DAMAGED_IMAGE, "the file is empty".into(), AGAIN),
            Self::CutOff => {
                (Code::DAMAGED_IMAGE, "the image is cut off before its end".into(), AGAIN)
            }
            Self::Heic => (
                Code::UNSUPPORTED_IMAGE,
                "this is a HEIC image, as phones take them, and boustro does not read those".into(),
                "export it as JPEG or PNG from a photo app, or convert it with `heif-convert IN.heic OUT.png` or, on a Mac, `sips -s format png IN.heic --out OUT.png`",
            ),
            Self::Corrupt(cause) => {
                (Code::DAMAGED_IMAGE, with_cause("the image cannot be decoded", &cause), AGAIN)
            }
            Self::Unsupported(None) => (
                Code::UNSUPPORTED_IMAGE,
                "this is not an image in any format that boustro reads".into(),
                CONVERT,
            ),
            Self::Unsupported(Some(format)) => {
                let format = format!("{format:?}").to_uppercase();
                (Code::UNSUPPORTED_IMAGE, format!("boustro does not read {format} images"), CONVERT)
            }
            Self::UnsupportedKind(cause) => (
                Code::UNSUPPORTED_IMAGE,
                with_cause("this kind of image cannot be read", &cause),
                "convert it to PNG",
            ),
            Self::BadSize { width, height, error } => {
                let message = format!("the image is {width}x{height} pixels, but {error}");
                match width.min(height) {
                    0 => (Code::DAMAGED_IMAGE, message, AGAIN),
                    _ => (Code::TOO_LARGE, message, "use a smaller image"),
                }
            }
        };
        Error::about_file(name, Diagnostic::new(code, message, help))
    }
}

/// Decoders print their own types into their messages. The cause is cut short of the first such
/// word, at the end of a clause if there is one.
fn with_cause(message: &str, cause: &str) -> String {
    let cause = cause.replace('"', "");
    let words = cause.split_inclusive([' ', ':']);
    let plain = words.take_while(|word| !is_debug_text(word)).map(str::len).sum();
    let clause = cause[..plain].rfind([':', '.']).filter(|_| plain < cause.len());
    match cause[..clause.unwrap_or(plain)].trim().trim_end_matches('.') {
        "" => message.into(),
        cause => format!("{message}: {cause}"),
    }
}

/// Whether `word` is like `[8,`, `Some(1)` or `BadHeader`. A name in backquotes is a TIFF tag's.
fn is_debug_text(word: &str) -> bool {
    let from_lower_case = word.trim_start_matches(|it: char| !it.is_ascii_lowercase()).as_bytes();
    let is_hump = |pair: &[u8]| pair[0].is_ascii_uppercase() && pair[1].is_ascii_lowercase();
    word.contains(['{', '[', '='])
        || (word.starts_with(char::is_uppercase) && word.contains('('))
        || (!word.starts_with('`') && from_lower_case.windows(2).any(is_hump))
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::CutOff,
            io::ErrorKind::InvalidData | io::ErrorKind::InvalidInput => {
                Self::Corrupt(error.to_string())
            }
            _ => Self::Unreadable(error),
        }
    }
}

impl From<png::DecodingError> for Fault {
    fn from(error: png::DecodingError) -> Self {
        match error {
            png::DecodingError::IoError(error) => error.into(),
            other => Self::Corrupt(name_the_chunk(other.to_string())),
        }
    }
}

/// The png crate tells which chunk is at fault only in its message, as `ChunkType { type: IHDR, … }`.
fn name_the_chunk(message: String) -> String {
    let named = || {
        let (before, rest) = message.split_once("ChunkType { type: ")?;
        let (name, rest) = rest.split_once(", critical: ")?;
        Some(match before.starts_with("CRC error") {
            true => format!("the checksum of its {name} chunk is wrong"),
            false => format!("{before}{name}{}", rest.split_once(" }")?.1),
        })
    };
    named().unwrap_or(message)
}

impl From<ImageError> for Fault {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(error) => error.into(),
            ImageError::Unsupported(error) => Self::UnsupportedKind(match error.kind() {
                UnsupportedErrorKind::GenericFeature(feature) => feature,
                UnsupportedErrorKind::Color(_) => "its colour type or depth is unsupported".into(),
                _ => error.to_string(),
            }),
            ImageError::Decoding(error) => {
                Self::Corrupt(error.source().map(ToString::to_string).unwrap_or_default())
            }
            other => Self::Corrupt(other.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::with_cause;

    #[test]
    fn a_cause_keeps_only_its_plain_words() {
        for (cause, kept) in [
            ("fcTL chunk missing before fdAT chunk.", ": fcTL chunk missing before fdAT chunk"),
            ("required tag `ImageWidth` not found", ": required tag `ImageWidth` not found"),
            ("\"Not a power of two(0)\"", ": Not a power of two(0)"),
            ("Corrupt deflate stream. BadZlibHeader", ": Corrupt deflate stream"),
            ("Missing header line: have height=None", ": Missing header line"),
            ("inconsistent bits per sample: [8, 4]", ": inconsistent bits per sample"),
            ("compression method Unknown(9) is unsupported", ": compression method"),
            ("NotEnoughBytes(1, 2)", ""),
        ] {
            assert_eq!(with_cause("", cause), kept);
        }
    }
}
