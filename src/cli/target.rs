//! What `--emit` and `-o` mean together: which backend writes, and to where.

use std::io::{self, IsTerminal};
use std::path::Path;

use image::ImageFormat;

use super::destination::Destination;
use super::failure::Failure;
use super::inputs::is_dash;
use super::links;
use crate::back::{Backend, Braincopter, Medium, registry};
use crate::input;

pub(super) struct Target {
    pub(super) backend: &'static dyn Backend,
    pub(super) destination: Destination,
}

impl Target {
    pub(super) fn choose(
        emit: Option<&'static dyn Backend>,
        output: Option<&Path>,
        input: &Path,
    ) -> Result<Self, Failure> {
        let file = output.filter(|path| !is_dash(path));
        let extension = file.and_then(input::extension).unwrap_or_default();
        let backend = match (emit, file) {
            (Some(backend), _) => backend,
            (None, None) => &Braincopter,
            (None, Some(file)) => match registry::for_extension(&extension) {
                Some(backend) => backend,
                None if is_image(&extension) => &Braincopter,
                None => return Err(unknown_name(file)),
            },
        };
        let destination = match (output, backend.medium()) {
            (Some(path), _) => Destination::named(path),
            (None, Medium::Text) => Destination::Stdout,
            (None, Medium::Image) if is_dash(input) || links::is_descriptor(input) => {
                return Err(Failure::usage(
                    "an image made from a stream needs a name",
                    "add `-o NAME.png`",
                ));
            }
            (None, Medium::Image) => Destination::File(input.with_extension("png")),
        };
        if is_image(&extension) && !backend.extensions().contains(&extension.as_str()) {
            return Err(match backend.medium() {
                Medium::Image => wrong_image_format(&extension),
                Medium::Text => text_named_as_image(backend, &extension),
            });
        }
        let to_terminal = destination == Destination::Stdout && io::stdout().is_terminal();
        if backend.medium() == Medium::Image && to_terminal {
            return Err(Failure::usage(
                "an image cannot be written to a terminal",
                "name a file with `-o`, or pipe the output",
            ));
        }
        Ok(Self { backend, destination })
    }
}

fn is_image(extension: &str) -> bool {
    ImageFormat::from_extension(extension).is_some()
}

fn wrong_image_format(extension: &str) -> Failure {
    let message = match ImageFormat::from_extension(extension) {
        Some(ImageFormat::Jpeg | ImageFormat::Avif) => {
            format!("a `.{extension}` output would destroy the program: it lives in exact colours, and lossy compression changes them")
        }
        Some(ImageFormat::Gif) => "a `.gif` output would destroy the program: it lives in exact colours, and GIF keeps only 256".into(),
        _ => format!("boustro does not write `.{extension}` images"),
    };
    Failure::usage(message, "end the output's name in `.png`")
}

/// Most likely a slip that would replace a photo, and no command could read the result.
fn text_named_as_image(backend: &dyn Backend, extension: &str) -> Failure {
    Failure::usage(
        format!("the `{}` output is text, but `.{extension}` names an image", backend.name()),
        format!("end the output's name in `.{}`", backend.extensions().first().unwrap_or(&"txt")),
    )
}

fn unknown_name(file: &Path) -> Failure {
    if file.is_dir() {
        let message = format!("`{}` is a folder", file.display());
        return Failure::usage(message, "name a file inside it");
    }
    let known = registry::backends().iter().flat_map(|backend| backend.extensions());
    let known: Vec<_> = known.map(|extension| format!(".{extension}")).collect();
    Failure::usage(
        format!("the name `{}` does not say what to write", file.display()),
        format!("end it in one of {}, or choose with `--emit`", known.join(" ")),
    )
}
