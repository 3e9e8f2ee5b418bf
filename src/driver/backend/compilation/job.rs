//! A compilation as a backend sees it.

use std::fmt::Display;
use std::mem;
use std::str::FromStr;
use std::sync::Arc;

use super::{Compilation, carrier_is_gone};
use crate::diagnostic::{Diagnostic, Error, Severity, Source};
use crate::driver::{BackendOption, Form, Language};
use crate::input::Folder;
use crate::ir::{Balanced, Drawing, Size};
use crate::layout::Route;
use crate::picture::{Encoding, Picture, Pixels};

/// A backend's view of a compilation: the source, and each stage on the way to the output.
///
/// A stage is made when it is first asked for, so a backend pays only for what it uses, and a
/// program has to fit its grid only if the backend wants the grid.
#[derive(Clone, Copy)]
pub struct Job<'a>(pub(super) &'a Compilation<'a>);

impl<'a> Job<'a> {
    /// The source file that every span refers to.
    pub fn source(self) -> &'a Arc<Source> {
        self.0.module.source()
    }

    /// Where the files that the source names are found.
    pub fn folder(self) -> &'a Folder {
        &self.0.module.folder
    }

    /// The source's language.
    pub fn language(self) -> &'static Language {
        self.0.module.language
    }

    /// The source lowered to BF: a program that does what running the source does.
    pub fn program(self) -> Result<&'a Balanced, Error> {
        self.0.stage(&self.0.program, || self.0.program())
    }

    /// The program's layout: a grid whose path spells the program.
    pub fn route(self) -> Result<&'a Route, Error> {
        self.0.stage(&self.0.route, || self.0.route())
    }

    /// The source as people should see it: the source's own drawing, or else the map of the route.
    pub fn drawing(self) -> Result<&'a dyn Drawing, Error> {
        match self.0.module.form() {
            Form::Drawing(drawing) => Ok(drawing),
            _ => Ok(self.route()?.drawing()),
        }
    }

    /// What [`Self::drawing`] shows: the source in this form or, for [`Form::Code`], a new layout.
    pub fn form(self) -> Form<'a> {
        match (self.0.form(), self.0.canvas_size) {
            (Form::Note(_), _) | (Form::Map(_) | Form::Image(..), Some(_)) => Form::Code,
            (form, _) => form,
        }
    }

    /// The size of the job's drawing. If the canvas settles the size, no layout is made, so a
    /// backend can refuse a huge drawing at once.
    pub fn drawing_size(self) -> Result<Size, Error> {
        let is_settled = matches!(self.form(), Form::Code) && !self.0.options.grow;
        self.0.canvas_size.filter(|_| is_settled).map_or_else(|| Ok(self.drawing()?.size()), Ok)
    }

    /// The image that the source was read from, if any, with one pixel for each cell. The cells are
    /// the drawing's, unless the drawing is a new layout.
    pub fn source_picture(self) -> Result<Option<Picture>, Error> {
        self.0.module.picture.as_ref().map(|open| open()).transpose()
    }

    /// The user's carrier, if any, with any older program erased. A backend that leaves some pixels
    /// of a serpentine unchanged calls this method in place of [`Self::take_carrier`].
    pub fn scrubbed_carrier(self) -> Result<Option<Picture>, Error> {
        self.route()?;
        self.0.scrub_carrier()?;
        self.0.has_carrier.then(|| self.take_carrier()).transpose()
    }

    /// The carrier, to edit and write: the picture that the layout was made for, at the same size.
    ///
    /// The user's picture is a stream, so taking it a second time may fail, unless
    /// [`Self::carrier_pixels`] came first.
    pub fn take_carrier(self) -> Result<Picture, Error> {
        let size = self.route()?.size();
        let mut slot = self.0.carrier.borrow_mut();
        let copy = slot.as_ref().and_then(Picture::try_clone);
        mem::replace(&mut *slot, copy)
            .or_else(|| (!self.0.has_carrier).then(|| Picture::generated(size)))
            .ok_or_else(carrier_is_gone)
    }

    /// All the pixels of the carrier, which are kept in memory from then on.
    pub fn carrier_pixels(self) -> Result<Pixels, Error> {
        // A picture that fails part of the way through cannot be read again.
        let mut carrier = self.take_carrier()?;
        let pixels = carrier.pixels()?;
        self.0.carrier.replace(Some(carrier));
        Ok(pixels)
    }

    /// How the user wants an image to be written.
    pub fn encoding(self) -> Encoding {
        Encoding { format: self.0.options.format, compression: self.0.options.compression }
    }

    /// The value of one of the backend's own options, if it was given.
    pub fn option<T: FromStr<Err: Display>>(
        self,
        option: &BackendOption,
    ) -> Result<Option<T>, Error> {
        option.value(&self.0.options.backend_options)
    }

    /// Tells the user something that does not stop the backend. To stop, return the diagnostic as
    /// an [`Error`].
    pub fn warn(self, diagnostic: Diagnostic) {
        let severity = diagnostic.severity.min(Severity::Warning);
        self.0.warnings.borrow_mut().add(diagnostic.with_severity(severity));
    }
}
