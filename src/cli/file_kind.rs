//! Tells a regular file from a pipe or a device.
//!
//! On Windows `Metadata` cannot: `is_file` is true of a pipe, and `NUL` has no metadata.

use std::fs::File;
use std::path::{self, Component, Path, Prefix};

#[derive(Debug, PartialEq, Eq)]
pub(super) enum FileKind {
    Regular,
    Folder,
    /// A pipe or a device, which may block and can be read only once.
    Stream,
    /// Nothing is there, or it cannot be reached.
    Missing,
}

impl FileKind {
    /// Follows links, and never blocks on a pipe.
    pub(super) fn at(path: &Path) -> Self {
        if names_a_windows_device(path) {
            return Self::Stream;
        }
        match path.metadata() {
            Ok(it) if it.is_file() => Self::Regular,
            Ok(it) if it.is_dir() => Self::Folder,
            Ok(_) => Self::Stream,
            Err(_) => Self::Missing,
        }
    }
}

pub(super) fn is_regular(file: &File) -> bool {
    #[cfg(windows)]
    if !winapi_util::file::typ(file).is_ok_and(|it| it.is_disk()) {
        return false;
    }
    file.metadata().is_ok_and(|it| it.is_file())
}

/// Any question about such a path opens it, which uses up a pipe's connection.
pub(super) fn names_a_windows_device(path: &Path) -> bool {
    // `absolute` spells a name such as `NUL` or `CON` as `\\.\NUL`, by the rules of this Windows.
    let Some(Ok(path)) = cfg!(windows).then(|| path::absolute(path)) else { return false };
    let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
    match prefix.kind() {
        Prefix::DeviceNS(_) if path.file_name().is_none() => true,
        Prefix::DeviceNS(name)
        | Prefix::Verbatim(name)
        | Prefix::UNC(_, name)
        | Prefix::VerbatimUNC(_, name) => name.eq_ignore_ascii_case("pipe"),
        Prefix::Disk(_) | Prefix::VerbatimDisk(_) => false,
    }
}

#[cfg(all(test, windows))]
mod tests {
    use std::os::windows::io::OwnedHandle;

    use super::*;

    #[test]
    fn devices_and_pipes_are_known_by_name() {
        for name in ["NUL", "con", r"\\.\NUL", r"\\.\pipe\a", r"\\?\pipe\a", "//./PIPE/a"] {
            assert_eq!(FileKind::at(name.as_ref()), FileKind::Stream, "{name}");
        }
        for name in ["null", r"pipe\a", r"C:\pipe", r"\\.\C:\a", r"\\?\C:\a"] {
            assert!(!names_a_windows_device(name.as_ref()), "{name}");
        }
    }

    #[test]
    fn an_open_pipe_or_device_is_not_regular() {
        let pipe = File::from(OwnedHandle::from(std::io::pipe().unwrap().0));
        let files = [tempfile::tempfile().unwrap(), pipe, File::open("NUL").unwrap()];
        assert_eq!(files.each_ref().map(is_regular), [true, false, false]);
    }
}
