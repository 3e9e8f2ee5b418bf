//! A text output's size and modification time, kept in an extended attribute of the file.
//!
//! BF, Ook! and maps have no place for a stamp, and people write them by hand in just the same form.

use std::io;
use std::path::Path;

use crate::cli::file_kind::FileKind;

/// Whether the file is as it was when it was recorded.
pub(super) fn matches(path: &Path) -> bool {
    system::get(path).is_ok_and(|kept| current(path).is_ok_and(|it| it == kept))
}

/// A failure only means that the file is later kept.
pub(super) fn record(path: &Path) {
    if FileKind::at(path) == FileKind::Regular {
        let _ = current(path).and_then(|value| system::set(path, &value));
    }
}

fn current(path: &Path) -> io::Result<Vec<u8>> {
    let file = path.metadata()?;
    let time = file.modified()?.duration_since(std::time::UNIX_EPOCH).unwrap_or_default();
    Ok(format!("{} {}", file.len(), time.as_nanos()).into())
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
mod system {
    use rustix::fs::{XattrFlags, getxattr, setxattr};

    use super::{Path, io};

    const NAME: &str = "user.boustro.wrote";

    pub(super) fn get(path: &Path) -> io::Result<Vec<u8>> {
        let mut value = [0; 64];
        let length = getxattr(path, NAME, &mut value[..])?;
        Ok(value[..length].into())
    }

    pub(super) fn set(path: &Path, value: &[u8]) -> io::Result<()> {
        Ok(setxattr(path, NAME, value, XattrFlags::empty())?)
    }
}

/// An alternate data stream serves as the attribute.
#[cfg(windows)]
mod system {
    use std::fs::{self, File};
    use std::io::Write;

    use super::{Path, io};

    fn stream(path: &Path) -> io::Result<std::ffi::OsString> {
        let mut name = std::path::absolute(path)?.into_os_string();
        name.push(":boustro.wrote");
        Ok(name)
    }

    pub(super) fn get(path: &Path) -> io::Result<Vec<u8>> {
        fs::read(stream(path)?)
    }

    pub(super) fn set(path: &Path, value: &[u8]) -> io::Result<()> {
        // Writing a stream changes the file's time, which is part of the value.
        let time = path.metadata()?.modified()?;
        let mut stream = File::create(stream(path)?)?;
        stream.write_all(value)?;
        stream.set_modified(time)
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
mod system {
    use super::{Path, io};

    pub(super) fn get(_: &Path) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(super) fn set(_: &Path, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
