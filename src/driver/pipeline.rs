//! One compilation's stages, each made when a backend first asks for it.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use super::layout::LaidOut;
use super::{Canvas, CompileOptions, Module, Summary};
use crate::back::{Depiction, Path, Stages};
use crate::diagnostic::{Diagnostic, Report, Source};
use crate::ir::{Balanced, Command, Flexing, Grid, Instruction, Look, Program, Size};
use crate::lint;
use crate::pass::serpentine;
use crate::picture::{Encoding, Picture};

pub(crate) struct Pipeline<'m> {
    module: &'m Module,
    /// Unless it depends on the program.
    canvas_size: Option<Size>,
    has_carrier: bool,
    shrink: bool,
    encoding: Encoding,
    scale: u32,
    /// The layout takes them.
    options: Cell<CompileOptions>,
    program: OnceCell<Result<Balanced, Report>>,
    layout: OnceCell<Result<LaidOut, Report>>,
}

impl<'m> Pipeline<'m> {
    pub(crate) fn new(module: &'m Module, options: CompileOptions) -> Self {
        Self {
            module,
            canvas_size: options.canvas.size().filter(|_| !options.grow),
            has_carrier: matches!(options.canvas, Canvas::Carrier(_)),
            shrink: options.shrink,
            encoding: Encoding { format: options.format, compression: options.compression },
            scale: options.scale.map_or(1, u32::from),
            options: options.into(),
            program: OnceCell::new(),
            layout: OnceCell::new(),
        }
    }

    fn report(&self, diagnostic: Diagnostic) -> Report {
        Report::new(&self.module.source, [diagnostic])
    }

    fn balanced(&self) -> Result<&Balanced, Report> {
        let make = || {
            let program = self.module.subject.program().map_err(|fault| self.report(fault))?;
            Ok(if self.shrink { lint::shrink(&program) } else { program })
        };
        self.program.get_or_init(make).as_ref().map_err(Report::clone)
    }

    fn laid_out(&self) -> Result<&LaidOut, Report> {
        let make = || {
            let Module { subject, source, .. } = self.module;
            LaidOut::new(self.balanced()?, subject.grid(), self.options.take(), source)
        };
        self.layout.get_or_init(make).as_ref().map_err(Report::clone)
    }

    /// The figures of the stages that have been made.
    pub(crate) fn summary(&self) -> Summary {
        let program = self.program.get().and_then(|made| made.as_ref().ok());
        let layout = self.layout.get().and_then(|made| made.as_ref().ok());
        let size = layout.map(|layout| layout.map.size());
        Summary {
            commands: program.map(|program| program.ops().len()),
            size,
            capacity: size.and_then(serpentine::capacity),
            change: None,
        }
    }
}

impl Stages for Pipeline<'_> {
    fn source(&self) -> &Arc<Source> {
        &self.module.source
    }

    fn language(&self) -> &'static str {
        self.module.language.name()
    }

    fn program(&self) -> Result<&Program<Command>, Report> {
        Ok(self.balanced()?)
    }

    fn layout(&self) -> Result<&dyn Grid<Instruction>, Report> {
        Ok(self.laid_out()?.map.0.grid())
    }

    fn path(&self) -> Result<&dyn Path, Report> {
        Ok(&self.laid_out()?.map)
    }

    fn drawing_size(&self) -> Result<Size, Report> {
        let given = self.canvas_size.filter(|_| !self.module.has_own_drawing());
        given.map_or_else(|| Ok(self.drawing()?.size()), Ok)
    }

    fn depiction(&self) -> Result<Depiction, Report> {
        Ok(if self.module.has_own_drawing() {
            Depiction::Subject
        } else if self.laid_out()?.is_own {
            Depiction::OwnGrid
        } else {
            Depiction::NewLayout
        })
    }

    fn drawing(&self) -> Result<&dyn Grid<Look>, Report> {
        self.module.subject.drawing().map_or_else(|| Ok(&self.laid_out()?.map as _), Ok)
    }

    fn carrier(&self) -> Result<Picture, Report> {
        let layout = self.laid_out()?;
        Ok(layout.carrier.take().unwrap_or_else(|| Picture::generated(layout.map.size())))
    }

    fn has_carrier(&self) -> bool {
        self.has_carrier
    }

    fn encoding(&self) -> Encoding {
        self.encoding
    }

    fn scale(&self) -> u32 {
        self.scale
    }

    fn flexings(&self) -> &[Flexing] {
        self.module.subject.flexings()
    }
}
