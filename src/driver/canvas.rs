//! Where a program is laid out.

use std::fmt;

use crate::diagnostic::Error;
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

/// A PNG or JPEG picture to hide a program in.
pub struct Carrier(pub(super) Picture);

impl Carrier {
    /// Reads the picture's header. Its pixels are decoded only when they are needed.
    pub fn open(input: Input) -> Result<Self, Error> {
        Ok(Self(Picture::open(input, Turn::Upright)?))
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
