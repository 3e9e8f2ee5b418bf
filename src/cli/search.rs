//! The files that the arguments name, with folders searched.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{inputs, registry};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::driver::{Language, WrittenAs};
use crate::wording::listed;
use crate::{input, picture};

/// What a folder is searched for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Sources,
    SourcesAndImages,
    /// Sources in a language that has a formatter.
    Formattable,
}

impl Wanted {
    fn takes(self, language: &Language) -> bool {
        self != Self::Formattable || language.formatter.is_some()
    }
}

pub(super) fn is_folder(path: &Path) -> bool {
    !inputs::is_dash(path) && path.is_dir()
}

/// A file itself, or the files under a folder in the order of their names.
pub(super) fn files(
    path: &Path,
    language: Option<&Language>,
    wanted: Wanted,
) -> Vec<Result<PathBuf, Error>> {
    if !is_folder(path) {
        return vec![Ok(path.into())];
    }
    let with_images = wanted == Wanted::SourcesAndImages
        && language.is_none_or(|language| language.written_as != WrittenAs::Text);
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let is_wanted = |entry: &DirEntry| {
        let path = entry.path();
        path.is_file() && (is_source(path, language, wanted) || (with_images && is_image(path)))
    };
    let unreadable = |error: walkdir::Error| {
        input::unreadable(&inputs::name_of(error.path().unwrap_or(path)), &error.into())
    };
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown);
    let found = entries.filter(|entry| entry.as_ref().map_or(true, is_wanted));
    let mut files: Vec<_> =
        found.map(|entry| entry.map(DirEntry::into_path).map_err(unreadable)).collect();
    if files.is_empty() {
        let diagnostic = nothing_found(language, wanted, with_images);
        files.push(Err(Error::about_file(&inputs::name_of(path), diagnostic)));
    }
    files
}

fn is_source(path: &Path, language: Option<&Language>, wanted: Wanted) -> bool {
    let extension = input::extension(path).unwrap_or_default();
    registry().language_for(&extension).is_some_and(|owner| match language {
        Some(language) => language.name == owner.name,
        None => wanted.takes(owner) && owner.extensions.contains(&extension.as_str()),
    })
}

/// Judged by the file's name or else by its content, since a puzzle's files are often misnamed.
fn is_image(path: &Path) -> bool {
    let owner = input::extension(path).and_then(|it| registry().language_for(&it));
    let head = || inputs::open(path).and_then(|mut input| input.head());
    owner.is_some_and(|owner| owner.written_as == WrittenAs::Image)
        || head().is_ok_and(|head| picture::has_signature(&head))
}

fn nothing_found(language: Option<&Language>, wanted: Wanted, with_images: bool) -> Diagnostic {
    let extensions = match language {
        Some(language) => [language.extensions, language.shared_extensions].concat(),
        None => registry()
            .languages()
            .iter()
            .filter(|it| wanted.takes(it))
            .flat_map(|it| it.extensions)
            .copied()
            .collect(),
    };
    let extensions: Vec<_> = extensions.iter().map(|it| format!("`.{it}`")).collect();
    let sources = (!extensions.is_empty()).then(|| format!("{} files", listed(&extensions)));
    let kinds: Vec<_> = with_images.then(|| "images".into()).into_iter().chain(sources).collect();
    let help = match kinds.as_slice() {
        [] => "this language has no extension to search for; name each file itself".into(),
        _ => format!(
            "a folder is searched for {}; name any other file itself",
            kinds.join(" and for ")
        ),
    };
    let message =
        format!("this folder holds no sources{}", if with_images { " or images" } else { "" });
    Diagnostic::new(Code::READ_FAILED, message, help)
}
