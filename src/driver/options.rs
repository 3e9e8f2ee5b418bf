//! The options of a compilation.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::num::NonZero;
use std::str::FromStr;

use crate::diagnostic::{Code, Error, Report, Source};
use crate::input::Input;
use crate::ir::Size;
use crate::layout::Layout;
use crate::picture::{Compression, Exif, ImageFormat, Picture};

/// How to compile. A [`Canvas`] alone converts into one.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct CompileOptions {
    /// Where the program is laid out.
    pub canvas: Canvas,
    /// How it is laid out. With none, an arrow map keeps its own grid, and so does an image on its
    /// natural canvas. A note in the user's picture takes `wander`, and all else the serpentine.
    pub layout: Option<&'static Layout>,
    /// Whether a canvas that is too small is enlarged, keeping its shape.
    pub grow: bool,
    /// Whether cancelling pairs, comment loops and dead code are left out. Under the default run
    /// options the program behaves the same.
    pub shrink: bool,
    /// The file format of an image.
    pub format: ImageFormat,
    /// How hard a PNG is compressed.
    pub compression: Compression,
    /// How many pixels wide a Brainloller cell is, if not one. It sets the backend option `scale`.
    pub scale: Option<NonZero<u32>>,
    /// Values for [backends' own options](BackendOption), by name and as they would be typed. A
    /// backend ignores those that are not its own.
    pub backend_options: BTreeMap<&'static str, String>,
}

impl From<Canvas> for CompileOptions {
    fn from(canvas: Canvas) -> Self {
        Self { canvas, ..Self::default() }
    }
}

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

/// A [`Picture`] to hide a program in.
#[derive(Debug)]
pub struct Carrier(pub(crate) Picture);

impl Carrier {
    /// Opens a PNG, JPEG, WebP, BMP, TIFF, GIF, QOI or PNM. The first two are decoded only when
    /// their pixels are needed.
    pub fn open(input: Input) -> Result<Self, Error> {
        Ok(Self(Picture::open_as(input, Exif::Apply)?))
    }

    /// What is worth knowing about it, less the `allowed` codes. Often nothing.
    pub fn warnings(&self, allowed: &[Code]) -> Report {
        Report::new(
            &Source::empty(self.0.name()),
            self.0.warning().filter(|it| !allowed.contains(&it.code())),
        )
    }

    /// Its size once it is upright.
    pub fn size(&self) -> Size {
        self.0.size()
    }
}

impl From<Picture> for Carrier {
    fn from(picture: Picture) -> Self {
        Self(picture)
    }
}

impl From<Carrier> for Picture {
    fn from(carrier: Carrier) -> Self {
        carrier.0
    }
}

/// An option that a [`Backend`](crate::Backend) declares as its own. The command line then takes it
/// as `--NAME VALUE`, and the backend reads it with [`Job::option`](crate::Job::option).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BackendOption {
    /// The flag, without its dashes. It must not be one that `compile` has already.
    pub name: &'static str,
    /// What help calls its value.
    pub value_name: &'static str,
    /// One line for `--help`.
    pub help: &'static str,
    /// Says what is wrong with a value, if anything is.
    pub check: fn(&str) -> Result<(), String>,
}

impl BackendOption {
    /// An option whose value is a `T`.
    pub const fn new<T: FromStr<Err: Display>>(
        name: &'static str,
        value_name: &'static str,
        help: &'static str,
    ) -> Self {
        let check = |value: &str| value.parse::<T>().map(drop).map_err(|error| error.to_string());
        Self { name, value_name, help, check }
    }
}
