//! Where a program is laid out.

use std::fmt;

use crate::diagnostic::{Code, Error, Report, Source};
use crate::input::Input;
use crate::ir::Size;
use crate::picture::{Picture, Turn};

/// The rectangle that a program is folded into, and the picture that hides it.
#[derive(Debug, Default)]
#[non_exhaustive]
pub enum Canvas {
    /// An image keeps its own grid, and source takes the smallest near-square that fits.
    /// The picture is generated.
    #[default]
    Natural,
    /// A generated picture of this size.
    Sized(Size),
    /// The user's picture.
    Carrier(Carrier),
}

impl Canvas {
    /// Its size, unless that depends on the program.
    pub(super) fn size(&self) -> Option<Size> {
        match self {
            Self::Natural => None,
            Self::Sized(size) => Some(*size),
            Self::Carrier(carrier) => Some(carrier.size()),
        }
    }
}

/// A picture to hide a program in.
pub struct Carrier(pub(super) Picture);

impl Carrier {
    /// Opens a PNG, JPEG, WebP, BMP, TIFF, GIF, QOI or PNM. The first two are decoded only when
    /// their pixels are needed.
    pub fn open(input: Input) -> Result<Self, Error> {
        Ok(Self(Picture::open(input, Turn::Upright)?))
    }

    /// What is worth knowing about it, less the `allowed` codes. Often nothing.
    pub fn warnings(&self, allowed: &[Code]) -> Report {
        Report::new(
            &Source::empty(self.0.name()),
            self.0.warning().filter(|it| !allowed.contains(&it.code())),
        )
    }

    pub(crate) fn has_profile(&self) -> bool {
        self.0.header.has_profile()
    }

    /// Its size once it is upright.
    pub fn size(&self) -> Size {
        self.0.header.size
    }
}

impl fmt::Debug for Carrier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Carrier").field("size", &self.size()).finish_non_exhaustive()
    }
}
