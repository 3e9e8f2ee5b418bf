//! What can be wrong with an image file.

use std::io;

use image::ImageFormat;

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::input;
use crate::ir::{Size, SizeError};

#[derive(Debug)]
pub(super) enum Fault {
    Unreadable(io::Error),
    Empty,
    Unsupported(Option<ImageFormat>),
    /// A kind of image within a format that is read, in the decoder's own words.
    UnsupportedKind(String),
    CutOff,
    /// With the decoder's own words.
    Corrupt(String),
    BadSize {
        width: u32,
        height: u32,
        error: SizeError,
    },
}

pub(super) fn checked_size((width, height): (u32, u32)) -> Result<Size, Fault> {
    Size::new(width, height).map_err(|error| Fault::BadSize { width, height, error })
}

impl Fault {
    pub(super) fn report(self, name: &str) -> Report {
        const AGAIN: &str = "copy, download or export the image again";
        const CONVERT: &str = "boustro reads PNG, JPEG, WebP, BMP, TIFF, GIF, QOI and PNM; convert any other image to PNG";
        let (code, message, help) = match self {
            Self::Unreadable(error) => return input::unreadable(name, &error),
            Self::Empty => (Code::DamagedImage, "the file is empty".into(), AGAIN),
            Self::CutOff => {
                (Code::DamagedImage, "the image is cut off before its end".into(), AGAIN)
            }
            Self::Corrupt(cause) => (
                Code::DamagedImage,
                format!("the image cannot be decoded: {}", cause.trim()),
                AGAIN,
            ),
            Self::Unsupported(None) => (
                Code::UnsupportedImage,
                "this is not an image in any format that boustro reads".into(),
                CONVERT,
            ),
            Self::Unsupported(Some(format)) => {
                let format = format!("{format:?}").to_uppercase();
                (Code::UnsupportedImage, format!("boustro does not read {format} images"), CONVERT)
            }
            Self::UnsupportedKind(cause) => (
                Code::UnsupportedImage,
                format!("this kind of image cannot be read: {cause}"),
                "convert it to PNG",
            ),
            Self::BadSize { width, height, error } => {
                let message = format!("the image is {width}x{height} pixels, but {error}");
                match error {
                    SizeError::TooLarge => (Code::TooLarge, message, "use a smaller image"),
                    _ => (Code::DamagedImage, message, AGAIN),
                }
            }
        };
        Report::about_file(name, Diagnostic::new(code, message, help))
    }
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
            other => Self::Corrupt(other.to_string()),
        }
    }
}

impl From<image::ImageError> for Fault {
    fn from(error: image::ImageError) -> Self {
        match error {
            image::ImageError::IoError(error) => error.into(),
            image::ImageError::Unsupported(error) => Self::UnsupportedKind(error.to_string()),
            other => Self::Corrupt(other.to_string()),
        }
    }
}
