//! One compilation's stages, each made when a backend first asks for it.

use std::cell::{OnceCell, RefCell};
use std::fmt::Display;
use std::mem;
use std::str::FromStr;
use std::sync::Arc;

use super::{BackendOption, Canvas, CompileOptions, Language, Module, SourceGrid};
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Report, Severity, Source};
use crate::ir::{Balanced, Command, Drawing, Grid, Instruction, Program, Size};
use crate::layout::serpentine::SERPENTINE;
use crate::layout::wander::WANDER;
use crate::layout::{Layout, Route};
use crate::picture::{Encoding, Picture, Pixels};
use crate::seal::Seal;
use crate::{dialect, flow};

/// A [`Module`] on its way to a backend. It owns the stages, and a [`Job`] reads them.
pub struct Compilation<'m> {
    pub(super) module: &'m Module,
    /// The options. Their `canvas` has been moved out into the next three fields.
    options: CompileOptions,
    /// The size that was asked for, directly or by giving a carrier.
    canvas_size: Option<Size>,
    has_carrier: bool,
    /// `None` once a backend has taken the stream, or while no picture has been needed.
    carrier: RefCell<Option<Picture>>,
    /// How many commands were erased from the carrier, once it has been searched.
    pub(super) scrubbed: OnceCell<usize>,
    pub(super) program: OnceCell<Result<Balanced, Error>>,
    pub(super) route: OnceCell<Result<Route, Error>>,
    warnings: RefCell<Findings>,
}

impl<'m> Compilation<'m> {
    /// Prepares to compile, but does no work yet.
    pub fn new(module: &'m Module, options: impl Into<CompileOptions>) -> Self {
        let mut options = options.into();
        options.backend_options.extend(options.scale.map(|scale| ("scale", scale.to_string())));
        let (carrier, has_carrier) = match mem::take(&mut options.canvas) {
            Canvas::Natural => (None, false),
            Canvas::Sized(size) => (Some(Picture::generated(size)), false),
            Canvas::Carrier(carrier) => (Some(carrier.0), true),
        };
        Self {
            module,
            options,
            canvas_size: carrier.as_ref().map(Picture::size),
            has_carrier,
            carrier: carrier.into(),
            scrubbed: OnceCell::new(),
            program: OnceCell::new(),
            route: OnceCell::new(),
            warnings: RefCell::default(),
        }
    }

    /// Its stages, as a backend sees them.
    pub fn job(&self) -> Job<'_> {
        Job(self)
    }

    /// What backends have [warned](Job::warn) of, less the codes that are allowed.
    pub fn warnings(&self) -> Report {
        self.module.0.report(self.warnings.borrow().clone())
    }

    pub(super) fn layout(&self) -> &'static Layout {
        let is_secret = self.has_carrier && self.module.note().is_some();
        self.options.layout.unwrap_or(if is_secret { &WANDER } else { &SERPENTINE })
    }

    /// The grid that the source came as, unless the options ask for a new one.
    fn source_grid(&self) -> Option<SourceGrid<'m>> {
        self.module.unit().grid().filter(|_| self.options.layout.is_none() && !self.options.shrink)
    }

    fn program(&self) -> Result<Balanced, Error> {
        let mut program = self.module.program()?;
        match Seal::of(program.ops()) {
            // To `shrink`, a seal is dead code.
            Seal::Whole(_) => return Ok(program),
            // Somebody has built on the BF of a note, and its image must not be taken for a damaged one.
            Seal::Broken if self.module.unit().grid().is_none() => {
                program = flow::shrink(&program);
                let message = "this holds an edited note, so it is shrunk, which drops the marks of its check";
                let help = "for a note that proves itself whole, use `--message`";
                let hint = Diagnostic::new(Code::DEAD_CODE, message, help);
                self.job().warn(hint.with_severity(Severity::Hint));
            }
            Seal::Broken | Seal::Absent => {}
        }
        Ok(if self.options.shrink { flow::shrink(&program) } else { program })
    }

    fn route(&self) -> Result<Route, Error> {
        let layout = self.layout();
        self.module.0.check_room(layout, self.canvas_size.filter(|_| !self.options.grow))?;
        let program = self.job().balanced()?;
        // The serpentine overwrites any Braincopter, and a search would stop it from streaming.
        let overwrites = std::ptr::eq(layout, &SERPENTINE)
            && !matches!(self.source_grid(), Some(SourceGrid::Drawn(_)))
            && self.module.note().is_none();
        let mut carrier = self.carrier.borrow_mut();
        let is_safe = match carrier.as_mut().filter(|_| self.has_carrier) {
            Some(carrier) => overwrites && !dialect::shows_brainloller(carrier)?,
            None => true,
        };
        drop(carrier);
        if !is_safe {
            self.job().scrub_carrier()?;
        }
        self.lay_out(program)
    }

    fn lay_out(&self, program: &Balanced) -> Result<Route, Error> {
        let (layout, mut slot) = (self.layout(), self.carrier.borrow_mut());
        let mut carrier = match (slot.take(), self.source_grid()) {
            (Some(carrier), _) => carrier,
            (None, None) => Picture::generated(layout.smallest_size(program)?),
            (None, Some(grid)) => return Ok(grid.route().clone()),
        };
        let is_enough = |size: Size| match self.source_grid() {
            Some(SourceGrid::Drawn(map)) => size.covers(map.size()),
            _ => layout.holds(program, size),
        };
        if self.options.grow
            && let Some(size) = carrier.size().grown_until(is_enough)
        {
            carrier = carrier.grown(size);
        }
        let carrier = slot.insert(carrier);
        match self.source_grid() {
            Some(SourceGrid::Drawn(map)) => Ok(map.placed_in(carrier.size())?),
            _ => layout.lay_out(program, carrier),
        }
    }

    /// Computes a stage on first use, and caches the result, even if that is an error.
    fn stage<'c, T>(
        &self,
        cell: &'c OnceCell<Result<T, Error>>,
        make: impl FnOnce() -> Result<T, Error>,
    ) -> Result<&'c T, Error> {
        let made = cell.get_or_init(|| make().map_err(|it| it.in_source(self.module.source())));
        made.as_ref().map_err(Error::clone)
    }
}

/// A source at each stage of its way to the output.
///
/// A stage is made when it is first asked for, so a backend pays only for what it uses, and a
/// program has to fit its grid only if the backend wants the grid.
#[derive(Clone, Copy)]
pub struct Job<'a>(&'a Compilation<'a>);

/// What a [drawing](Job::drawing) shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depiction {
    /// The source itself, such as a maze. It has no path.
    Source,
    /// The grid of instructions that the source came as, such as an image's. It has a path.
    SourceGrid,
    /// A layout that was made for the carrier.
    NewLayout,
}

impl<'a> Job<'a> {
    /// The file that every span counts in.
    pub fn source(self) -> &'a Arc<Source> {
        self.0.module.source()
    }

    /// The source's language.
    pub fn language(self) -> &'static Language {
        self.0.module.language()
    }

    /// BF that does what running the source does. Its brackets balance.
    pub fn program(self) -> Result<&'a Program<Command>, Error> {
        Ok(self.balanced()?)
    }

    /// The same program with its table of loops.
    pub fn balanced(self) -> Result<&'a Balanced, Error> {
        self.0.stage(&self.0.program, || self.0.program())
    }

    /// A grid whose path spells that program.
    pub fn layout(self) -> Result<&'a dyn Grid<Instruction>, Error> {
        Ok(self.route()?.grid())
    }

    /// The same grid with its path.
    pub fn route(self) -> Result<&'a Route, Error> {
        self.0.stage(&self.0.route, || self.0.route())
    }

    /// The source as people should see it: a program's layout, a maze, or flexagons' strips.
    pub fn drawing(self) -> Result<&'a dyn Drawing, Error> {
        self.0.module.unit().drawing().map_or_else(|| Ok(self.route()?.drawing()), Ok)
    }

    /// Whether [`Self::drawing`] shows the source, the grid that it came as, or a new layout.
    pub fn depiction(self) -> Depiction {
        match (self.0.module.unit().drawing(), self.0.source_grid(), self.0.canvas_size) {
            (Some(_), ..) => Depiction::Source,
            (None, Some(_), None) => Depiction::SourceGrid,
            _ => Depiction::NewLayout,
        }
    }

    /// The size of that drawing. If the canvas settles it, no layout is made, so a backend can
    /// refuse a huge one at once.
    pub fn drawing_size(self) -> Result<Size, Error> {
        let is_settled = self.depiction() == Depiction::NewLayout && !self.0.options.grow;
        self.0.canvas_size.filter(|_| is_settled).map_or_else(|| Ok(self.drawing()?.size()), Ok)
    }

    /// The image that the source was read from, if any, with one pixel for each of its cells. Those
    /// are the cells of the drawing, unless that is a [new layout](Depiction::NewLayout).
    pub fn source_picture(self) -> Result<Option<Picture>, Error> {
        self.0.module.unit().picture()
    }

    /// Whether the user gave the carrier. If not, it is a generated picture.
    pub fn has_carrier(self) -> bool {
        self.0.has_carrier
    }

    /// Erases any program that the user's carrier holds, which takes all its pixels into memory.
    ///
    /// A layout has done that already, unless it is the serpentine. So only a backend that leaves
    /// some pixels of a serpentine as they are needs to call it, before it takes the carrier.
    pub fn scrub_carrier(self) -> Result<(), Error> {
        if self.0.has_carrier && self.0.scrubbed.get().is_none() {
            // A picture that fails part of the way through cannot be read again.
            let mut carrier = self.0.carrier.take().ok_or_else(carrier_is_gone)?;
            let scrubbed = dialect::scrub(&mut carrier)?;
            self.0.scrubbed.get_or_init(|| scrubbed);
            self.0.carrier.replace(Some(carrier));
        }
        Ok(())
    }

    /// The picture that the layout was made for, to edit and write. It is as large as the layout.
    ///
    /// The user's picture is a stream, so it can be taken only once, unless
    /// [`Self::carrier_pixels`] came first.
    pub fn take_carrier(self) -> Result<Picture, Error> {
        let size = self.route()?.size();
        let mut slot = self.0.carrier.borrow_mut();
        let carrier = slot.as_ref().and_then(Picture::try_clone).or_else(|| slot.take());
        carrier
            .or_else(|| (!self.0.has_carrier).then(|| Picture::generated(size)))
            .ok_or_else(carrier_is_gone)
    }

    /// All the pixels of that picture, which are kept in memory from then on.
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
        let value = self.0.options.backend_options.get(option.name);
        value.map(|value| value.parse()).transpose().map_err(|error| {
            let message = format!("the option `{}` has a wrong value: {error}", option.name);
            Diagnostic::new(Code::NOT_APPLICABLE, message, option.help).into()
        })
    }

    /// Tells the user something that does not stop the backend. To stop, return the diagnostic as
    /// an [`Error`].
    pub fn warn(self, diagnostic: Diagnostic) {
        let severity = match diagnostic.severity() {
            Severity::Error => Severity::Warning,
            milder => milder,
        };
        self.0.warnings.borrow_mut().add(diagnostic.with_severity(severity));
    }
}

fn carrier_is_gone() -> Error {
    let help = "to use it more than once, call `Job::carrier_pixels` before anything takes it";
    Diagnostic::new(
        Code::NOT_APPLICABLE,
        "the carrier is a stream, and has been used already",
        help,
    )
    .into()
}
