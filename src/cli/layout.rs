//! The arguments that decide a program's layout.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Arc;

use super::choice;
use super::failure::Failure;
use super::file_kind::FileKind;
use super::inputs::{self, ReadingArgs};
use super::reporter::Reporter;
use crate::diagnostic::Findings;
use crate::driver::{Canvas, CompileOptions, Form, Module, Summary};
use crate::input::Input;
use crate::ir::Size;
use crate::layout::Layout;
use crate::picture::Picture;

#[derive(clap::Args)]
#[command(next_help_heading = "Layout")]
pub(super) struct LayoutArgs {
    /// A picture to hide the program in
    #[arg(long, value_name = "PICTURE")]
    pub(super) carrier: Option<PathBuf>,

    #[arg(skip)]
    piped_carrier: Option<Arc<[u8]>>,

    /// The size of the grid, such as 8x9 [default: the smallest near-square that fits]
    #[arg(long, value_name = "WxH", conflicts_with = "carrier")]
    size: Option<Size>,

    /// Enlarge a carrier or a size that is too small, keeping its shape
    #[arg(long)]
    grow: bool,

    /// How the path runs through the grid [default: serpentine, or wander for a note in a carrier]
    #[arg(long, value_name = "LAYOUT", value_parser = choice::layouts(), ignore_case = true)]
    layout: Option<&'static Layout>,

    /// Leave out cancelling pairs, comment loops and dead code
    #[arg(long)]
    shrink: bool,
}

impl LayoutArgs {
    /// Whether any argument asks for a layout.
    pub(super) fn ask_for_a_layout(&self) -> bool {
        self.carrier.is_some() || self.size.is_some() || self.layout.is_some()
    }

    /// Whether any layout argument is given, `--grow` and `--shrink` included.
    pub(super) fn any(&self) -> bool {
        self.ask_for_a_layout() || self.grow || self.shrink
    }

    pub(super) fn name_only_a_carrier(&self) -> bool {
        self.carrier.is_some() && self.layout.is_none() && !self.grow && !self.shrink
    }

    /// The layout arguments that had no effect on a compilation.
    pub(super) fn ignored(&self, module: &Module, made: &Summary) -> Findings {
        let (mut findings, no_layout) = (Findings::default(), "this output has no layout");
        let has_no_canvas = self.carrier.is_none() && self.size.is_none();
        // A note in an image is laid out anew.
        let is_note = matches!(module.form(), Form::Note(_));
        for (name, is_ignored, reason) in [
            ("carrier", self.carrier.is_some() && made.size.is_none(), no_layout),
            ("size", self.size.is_some() && made.size.is_none(), no_layout),
            ("layout", self.layout.is_some() && made.size.is_none(), no_layout),
            ("grow", self.grow && has_no_canvas, "there is no `--size` or `--carrier` to enlarge"),
            ("grow", self.grow && !has_no_canvas && made.size.is_none(), no_layout),
            ("shrink", self.shrink && made.commands.is_none(), "this output holds no program"),
            ("shrink", self.shrink && is_note, "a note is left as it is"),
        ] {
            if is_ignored {
                findings.ignore_option(name, reason, "leave it out");
            }
        }
        findings
    }

    /// Keeps the bytes of a carrier that can be read only once, so that it serves many programs.
    pub(super) fn buffer_piped_carrier(&mut self) -> Result<(), Failure> {
        if let Some(pipe) = self.carrier.as_ref().filter(|it| FileKind::at(it) == FileKind::Stream)
        {
            self.piped_carrier = Some(inputs::open(pipe)?.into_bytes()?.into());
        }
        Ok(())
    }

    pub(super) fn open(
        &self,
        reading: &ReadingArgs,
        reporter: &Reporter,
    ) -> Result<CompileOptions, Failure> {
        let canvas = match (&self.carrier, self.size) {
            (Some(path), _) => {
                let mut carrier = Picture::open(match self.piped_carrier.clone() {
                    Some(bytes) => Input::new(inputs::name_of(path), Cursor::new(bytes)),
                    None => inputs::open(path)?,
                })?;
                if let Some(report) = carrier.take_report(&reading.allow) {
                    reading.report_or_fail(&report, reporter)?;
                }
                Canvas::Carrier(carrier)
            }
            (None, Some(size)) => Canvas::Sized(size),
            (None, None) => Canvas::Natural,
        };
        Ok(CompileOptions {
            layout: self.layout,
            grow: self.grow,
            shrink: self.shrink,
            ..canvas.into()
        })
    }
}
