//! One compilation's stages, each made when a backend first asks for it.

mod job;

pub use job::Job;

use std::cell::{OnceCell, RefCell};
use std::io::Write;
use std::mem;

use super::{Backend, Canvas, CompileOptions};
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Report, Severity};
use crate::driver::{Form, Module};
use crate::ir::{Balanced, Size};
use crate::layout::serpentine::SERPENTINE;
use crate::layout::wander::WANDER;
use crate::layout::{Layout, Route};
use crate::picture::{Change, Picture};
use crate::seal::Seal;
use crate::{dialect, flow};

/// What a compilation made. A figure is absent if the backend did not need the figure's stage.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// How many commands the program has.
    pub commands: Option<usize>,
    /// The size of the program's layout.
    pub size: Option<Size>,
    /// How many commands the layout holds at this size, if the layout can be used at this size.
    pub capacity: Option<usize>,
    /// How far the output is from the carrier, measured after the carrier was scrubbed.
    pub change: Option<Change>,
    /// Whether an older program was erased from the carrier.
    pub scrubbed: bool,
    /// The compilation's warnings: a report on the carrier and a report on the source, each left
    /// out if empty. [`Module::warnings`] has the parser's warnings.
    pub warnings: Vec<Report>,
}

/// A [`Module`] on its way to a backend. The compilation owns the stages, which a [`Job`] reads.
pub struct Compilation<'m> {
    module: &'m Module,
    /// `canvas` has been moved out into the next three fields.
    options: CompileOptions,
    /// The size that was asked for, directly or by giving a carrier.
    canvas_size: Option<Size>,
    has_carrier: bool,
    /// `None` once a backend has taken the stream, or while no picture has been needed.
    carrier: RefCell<Option<Picture>>,
    /// Whether an older program was erased, once the carrier has been searched.
    scrubbed: OnceCell<bool>,
    program: OnceCell<Result<Balanced, Error>>,
    route: OnceCell<Result<Route, Error>>,
    carrier_warning: Option<Report>,
    warnings: RefCell<Findings>,
}

impl<'m> Compilation<'m> {
    /// Prepares to compile, but does no work yet.
    pub fn new(module: &'m Module, options: impl Into<CompileOptions>) -> Self {
        let mut options = options.into();
        let (mut carrier, has_carrier) = match mem::take(&mut options.canvas) {
            Canvas::Natural => (None, false),
            Canvas::Sized(size) => (Some(Picture::generated(size)), false),
            Canvas::Carrier(carrier) => (Some(carrier), true),
        };
        Self {
            module,
            options,
            canvas_size: carrier.as_ref().map(Picture::size),
            has_carrier,
            carrier_warning: carrier.as_mut().and_then(|it| it.take_report(&module.allowed)),
            carrier: carrier.into(),
            scrubbed: OnceCell::new(),
            program: OnceCell::new(),
            route: OnceCell::new(),
            warnings: RefCell::default(),
        }
    }

    /// Has `backend` write the module to `out`. Backends can take turns, and share the stages.
    /// If several backends use the user's carrier, call [`Picture::pixels`] on the carrier first.
    ///
    /// A program that does not fit is refused before anything is written. A damaged carrier may
    /// be found only on the way, so after an error what `out` holds should be thrown away.
    pub fn emit(&self, backend: &dyn Backend, mut out: impl Write) -> Result<Summary, Error> {
        self.module.check_runtime_errors()?;
        let emitted = backend.emit(self.job(), &mut out);
        let mut findings = self.warnings.take();
        let change = emitted.map_err(|error| error.in_source(self.module.source()))?.change;
        out.flush()?;
        let is_foreign = |name: &&&str| backend.options().iter().all(|it| it.name != **name);
        for name in self.options.backend_options.keys().filter(is_foreign) {
            let reason = format!("{} has no such option", backend.name());
            findings.ignore_option(name, &reason, "leave it out");
        }
        let on_source =
            Some(self.module.report(findings)).filter(|it| !it.diagnostics().is_empty());
        let warnings = self.carrier_warning.iter().cloned().chain(on_source).collect();
        Ok(Summary { change, warnings, ..self.summary() })
    }

    /// The figures of the stages that have been made so far.
    pub(crate) fn summary(&self) -> Summary {
        let program = self.program.get().and_then(|made| made.as_ref().ok());
        let size = self.route.get().and_then(|made| made.as_ref().ok()).map(|route| route.size());
        Summary {
            commands: program.map(|program| program.ops().len()),
            size,
            capacity: size.and_then(|size| self.layout().capacity(size)),
            change: None,
            warnings: Vec::new(),
            scrubbed: self.scrubbed.get() == Some(&true),
        }
    }

    pub(crate) fn job(&self) -> Job<'_> {
        Job(self)
    }

    fn layout(&self) -> &'static Layout {
        let is_secret = self.has_carrier && self.module.note().is_some();
        self.options.layout.unwrap_or(if is_secret { &WANDER } else { &SERPENTINE })
    }

    /// The source's form. A grid counts as plain code if the options ask for a new layout.
    fn form(&self) -> Form<'m> {
        match self.module.form() {
            Form::Map(_) | Form::Image(..)
                if self.options.layout.is_some() || self.options.shrink =>
            {
                Form::Code
            }
            form => form,
        }
    }

    fn program(&self) -> Result<Balanced, Error> {
        let mut program = self.module.program()?;
        match Seal::of(program.ops()) {
            // To `shrink`, a seal is dead code.
            Seal::Whole(_) => return Ok(program),
            // Somebody has built on the BF of a note, and the image must not pass for a damaged note.
            Seal::Broken if !matches!(self.module.form(), Form::Map(_) | Form::Image(..)) => {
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
        self.module.check_room(layout, self.canvas_size.filter(|_| !self.options.grow))?;
        let program = self.job().program()?;
        // The serpentine overwrites any Braincopter, and a search would stop the carrier streaming.
        let overwrites = std::ptr::eq(layout, &SERPENTINE)
            && !matches!(self.form(), Form::Map(_))
            && self.module.note().is_none();
        let mut carrier = self.carrier.borrow_mut();
        let is_safe = match carrier.as_mut().filter(|_| self.has_carrier) {
            Some(carrier) => overwrites && !dialect::shows_brainloller(carrier)?,
            None => true,
        };
        drop(carrier);
        if !is_safe {
            self.scrub_carrier()?;
        }
        self.lay_out(program)
    }

    /// Erases older programs from the user's carrier, which takes a pass over all its pixels.
    fn scrub_carrier(&self) -> Result<(), Error> {
        if self.has_carrier && self.scrubbed.get().is_none() {
            // A picture that fails part of the way through cannot be read again.
            let mut carrier = self.carrier.take().ok_or_else(carrier_is_gone)?;
            let scrubbed = dialect::scrub(&mut carrier)?;
            self.scrubbed.get_or_init(|| scrubbed);
            self.carrier.replace(Some(carrier));
        }
        Ok(())
    }

    fn lay_out(&self, program: &Balanced) -> Result<Route, Error> {
        let (layout, mut slot) = (self.layout(), self.carrier.borrow_mut());
        let mut carrier = match (slot.take(), self.form()) {
            (Some(carrier), _) => carrier,
            (None, Form::Map(route) | Form::Image(route, ..)) => return Ok(route.clone()),
            (None, _) => Picture::generated(layout.smallest_size(program)?),
        };
        let is_enough = |size: Size| match self.form() {
            Form::Map(map) => size.covers(map.size()),
            _ => layout.holds(program, size),
        };
        if self.options.grow
            && let Some(size) = carrier.size().grown_until(is_enough)
        {
            carrier = carrier.grown(size);
        }
        let carrier = slot.insert(carrier);
        match self.form() {
            Form::Map(map) => map.placed_in(carrier.size()),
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

impl Module {
    /// Has `backend` write the module to `out`: [`Compilation::emit`] for a single backend.
    pub fn compile(
        &self,
        backend: &dyn Backend,
        options: impl Into<CompileOptions>,
        out: impl Write,
    ) -> Result<Summary, Error> {
        Compilation::new(self, options).emit(backend, out)
    }
}

fn carrier_is_gone() -> Error {
    let help = "to use it more than once, call `Picture::pixels` or `Job::carrier_pixels` before anything takes it";
    let message = "the carrier is a stream, and has been used already";
    Diagnostic::new(Code::NOT_APPLICABLE, message, help).into()
}
