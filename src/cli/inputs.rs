//! The arguments that name what to read, and the opening of those files.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::failure::Failure;
use super::{Reporter, choice};
use crate::diagnostic::{Error, Report};
use crate::driver::{Canvas, Carrier, Module};
use crate::front::Language;
use crate::input::{self, Input};
use crate::ir::Size;

#[derive(clap::Args)]
pub(super) struct ProgramArgs {
    /// A source file or an image; - is standard input
    pub(super) input: PathBuf,

    #[command(flatten)]
    language: LanguageArgs,
}

#[derive(clap::Args)]
pub(super) struct LanguageArgs {
    /// The input's language, if not what its name or content suggests
    #[arg(long, value_name = "LANGUAGE", value_parser = choice::languages(), ignore_case = true, display_order = 99)]
    from: Option<&'static Language>,
}

#[derive(clap::Args)]
pub(super) struct CanvasArgs {
    /// A PNG or JPEG picture to hide the program in
    #[arg(long, value_name = "PICTURE")]
    pub(super) carrier: Option<PathBuf>,

    /// The size of the grid, such as 8x9 [default: the smallest near-square that fits]
    #[arg(long, value_name = "WxH", conflicts_with = "carrier")]
    size: Option<Size>,
}

impl ProgramArgs {
    /// Reads the program and shows its warnings.
    pub(super) fn read(&self, reporter: &Reporter) -> Result<Module, Failure> {
        let module = self.language.read(&self.input)?;
        reporter.report(module.warnings());
        Ok(module)
    }
}

impl LanguageArgs {
    pub(super) fn read(&self, path: &Path) -> Result<Module, Error> {
        let input = open(path)?;
        match self.from {
            Some(language) => Module::read_as(input, language),
            None => Module::read(input),
        }
    }
}

impl CanvasArgs {
    pub(super) fn open(&self, program: &ProgramArgs) -> Result<Canvas, Failure> {
        match (&self.carrier, self.size) {
            (Some(path), _) if is_dash(path) && is_dash(&program.input) => Err(Failure::usage(
                "the program and the carrier cannot both come from standard input",
                "name a file for one of them",
            )),
            (Some(path), _) => Ok(Canvas::Carrier(Carrier::open(open(path)?)?)),
            (None, Some(size)) => Ok(Canvas::Sized(size)),
            (None, None) => Ok(Canvas::Natural),
        }
    }
}

/// Whether `path` stands for a standard stream.
pub(super) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(super) fn name_of(path: &Path) -> String {
    if is_dash(path) { "<stdin>".into() } else { path.display().to_string() }
}

fn open(path: &Path) -> Result<Input, Report> {
    let name = name_of(path);
    if is_dash(path) {
        return Input::from_stream(&name, io::stdin());
    }
    let file = File::open(path).map_err(|error| input::unreadable(&name, &error))?;
    if file.metadata().is_ok_and(|metadata| metadata.is_file()) {
        Ok(Input::new(name, file))
    } else {
        Input::from_stream(&name, file)
    }
}
