//! The files that the arguments name, with folders searched.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::file_kind::FileKind;
use super::{inputs, registry};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::driver::{Language, WrittenAs};
use crate::wording::listed;
use crate::{input, picture};

/// What a folder is searched for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Sources,
    Everything,
    /// Sources in a language that has a formatter.
    Formattable,
}

impl Wanted {
    fn takes(self, language: &Language) -> bool {
        self != Self::Formattable || language.formatter.is_some()
    }
}

pub(super) fn is_folder(path: &Path) -> bool {
    !inputs::is_dash(path) && FileKind::at(path) == FileKind::Folder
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
    // What tools keep in hidden folders is no part of the folder's content.
    let is_shown = |entry: &DirEntry| {
        let is_hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
        !is_hidden || wanted == Wanted::Everything && !entry.file_type().is_dir()
    };
    let is_wanted = |entry: &DirEntry| match (wanted, language) {
        (Wanted::Everything, None) => !entry.file_type().is_dir(),
        _ if FileKind::at(entry.path()) != FileKind::Regular => false,
        (Wanted::Everything, Some(it))
            if it.written_as != WrittenAs::Text && is_image(entry.path()) =>
        {
            true
        }
        _ => is_source(entry.path(), language, wanted),
    };
    let unreadable = |error: walkdir::Error| {
        input::unreadable(&inputs::name_of(error.path().unwrap_or(path)), &error.into())
    };
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown);
    let found = entries.filter(|entry| entry.as_ref().map_or(true, is_wanted));
    let mut files: Vec<_> =
        found.map(|entry| entry.map(DirEntry::into_path).map_err(unreadable)).collect();
    if files.is_empty() {
        let diagnostic = nothing_found(language, wanted);
        files.push(Err(Error::about_file(&inputs::name_of(path), diagnostic)));
    }
    files
}

fn is_image(path: &Path) -> bool {
    inputs::open(path).and_then(|mut it| it.head()).is_ok_and(|head| picture::has_signature(&head))
}

fn is_source(path: &Path, language: Option<&Language>, wanted: Wanted) -> bool {
    let extension = input::extension(path).unwrap_or_default();
    registry().language_for(&extension).is_some_and(|owner| match language {
        Some(language) => language.name == owner.name,
        None => wanted.takes(owner) && owner.extensions.contains(&extension.as_str()),
    })
}

fn nothing_found(language: Option<&Language>, wanted: Wanted) -> Diagnostic {
    if wanted == Wanted::Everything && language.is_none() {
        return Diagnostic::new(Code::READ_FAILED, "this folder holds no files", "check its name");
    }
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
    let help = match extensions.as_slice() {
        [] => "this language has no extension to search for; name each file itself".into(),
        _ => format!(
            "a folder is searched for {} files; name any other file itself",
            listed(&extensions)
        ),
    };
    Diagnostic::new(Code::READ_FAILED, "this folder holds no sources", help)
}
