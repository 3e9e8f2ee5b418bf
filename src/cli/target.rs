//! What `--emit` and `-o` mean together: which backend writes, and to where.

use std::io::{self, IsTerminal};
use std::path::Path;

use super::destination::Destination;
use super::failure::Failure;
use super::file_kind::FileKind;
use super::inputs::is_dash;
use super::{links, registry};
use crate::driver::{Backend, Medium};
use crate::input;
use crate::picture::ImageFormat;

pub(super) struct Target {
    /// None for an image, whose backend depends on what the input turns out to be.
    pub(super) backend: Option<&'static dyn Backend>,
    pub(super) destination: Destination,
    pub(super) format: ImageFormat,
}

impl Target {
    pub(super) fn choose(
        emit: Option<&'static dyn Backend>,
        output: Option<&Path>,
        input: Option<&Path>,
    ) -> Result<Self, Failure> {
        let file = output.filter(|path| !is_dash(path));
        let extension = file.and_then(input::extension).unwrap_or_default();
        let backend = match (emit, file) {
            (None, Some(file)) => match registry().backend_for(&extension) {
                None if !is_image(&extension) => return Err(unknown_name(file)),
                named => named,
            },
            _ => emit.map(|it| it.variant(&extension).unwrap_or(it)),
        };
        let medium = backend.map_or(Medium::Image, Backend::medium);
        let kind = if medium == Medium::Image { "an image" } else { "a binary file" };
        let suffix = backend.map_or("png", Backend::suffix);
        let input = input.filter(|path| !is_dash(path) && !links::is_descriptor(path));
        let destination = match (output, input) {
            (Some(path), _) => Destination::named(path),
            _ if medium == Medium::Text => Destination::Stdout,
            (None, Some(input)) => Destination::File(input.with_extension(suffix)),
            (None, None) => {
                let message = format!("{kind} made from a message or a stream needs a name");
                return Err(Failure::usage(message, format!("add `-o NAME.{suffix}`")));
            }
        };
        let extension = match &destination {
            Destination::File(path) => input::extension(path).unwrap_or_default(),
            _ => extension,
        };
        let format = ImageFormat::for_extension(&extension);
        // Text may go under another text's name, but a binary file is only ever its own format.
        let is_misnamed = registry()
            .backend_for(&extension)
            .is_some_and(|it| [it.medium(), medium].contains(&Medium::Binary));
        match backend.filter(|_| medium != Medium::Image) {
            _ if backend.is_some_and(|it| it.extensions().contains(&extension.as_str())) => {}
            _ if is_misnamed => {
                let message = format!("this output is not what `.{extension}` names");
                return Err(Failure::usage(
                    message,
                    format!("end the output's name in `.{suffix}`"),
                ));
            }
            Some(backend) if is_image(&extension) => {
                return Err(named_as_image(backend, &extension));
            }
            None if is_image(&extension) && format.is_none() => {
                return Err(wrong_image_format(&extension));
            }
            _ => {}
        }
        let to_terminal = destination == Destination::Stdout && io::stdout().is_terminal();
        if medium != Medium::Text && to_terminal {
            return Err(Failure::usage(
                format!("{kind} cannot be written to a terminal"),
                "name a file with `-o`, or pipe the output",
            ));
        }
        Ok(Self { backend, destination, format: format.unwrap_or_default() })
    }
}

fn is_image(extension: &str) -> bool {
    image::ImageFormat::from_extension(extension).is_some()
}

fn wrong_image_format(extension: &str) -> Failure {
    let message = match image::ImageFormat::from_extension(extension) {
        Some(image::ImageFormat::Jpeg | image::ImageFormat::Avif) => {
            format!("a `.{extension}` output would destroy the program: it lives in exact colours, and lossy compression changes them")
        }
        Some(image::ImageFormat::Gif) => "a `.gif` output would destroy the program: it lives in exact colours, and GIF keeps only 256".into(),
        _ => format!("boustro does not write `.{extension}` images"),
    };
    Failure::usage(
        message,
        "end the output's name in `.png`, or in `.bmp`, `.webp`, `.qoi` or `.tiff`",
    )
}

/// The error for other output under an image's name, which is probably a typo and could overwrite a
/// photo.
fn named_as_image(backend: &dyn Backend, extension: &str) -> Failure {
    let kind = if backend.medium() == Medium::Text { "text" } else { "no picture" };
    Failure::usage(
        format!("the `{}` output is {kind}, but `.{extension}` names an image", backend.name()),
        format!("end the output's name in `.{}`", backend.suffix()),
    )
}

fn unknown_name(file: &Path) -> Failure {
    if FileKind::at(file) == FileKind::Folder {
        let message = format!("`{}` is a folder", file.display());
        return Failure::usage(message, "name a file inside it");
    }
    let known = registry().backends().iter().flat_map(|backend| backend.extensions());
    let known: Vec<_> = known.map(|extension| format!(".{extension}")).collect();
    Failure::usage(
        format!("the name `{}` does not say what to write", file.display()),
        format!("end it in one of .png {}, or choose with `--emit`", known.join(" ")),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Error;
    use crate::driver::{Emitted, Job};

    struct Tiff;

    impl Backend for Tiff {
        fn name(&self) -> &'static str {
            "tiff"
        }

        fn description(&self) -> &'static str {
            ""
        }

        fn extensions(&self) -> &'static [&'static str] {
            &["tiff"]
        }

        fn medium(&self) -> Medium {
            Medium::Image
        }

        fn emit(&self, _: Job<'_>, _: &mut dyn io::Write) -> Result<Emitted, Error> {
            Ok(Emitted::default())
        }
    }

    #[test]
    fn the_format_follows_a_name_that_the_backend_chose() {
        let target = Target::choose(Some(&Tiff), None, Some(Path::new("a.bf"))).ok().unwrap();
        assert_eq!(
            (target.destination.name().as_str(), target.format),
            ("a.tiff", ImageFormat::Tiff)
        );
    }
}
