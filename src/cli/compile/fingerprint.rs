//! A text output's size and modification time, kept in an extended attribute of the file.
//!
//! BF, Ook! and maps have no place for a stamp, and people write them by hand in just the same form.

use std::io;
use std::path::Path;

use crate::cli::file_kind::FileKind;

/// What a file's extended attribute says about the file.
pub(super) enum Fingerprint {
    Matches,
    Differs,
    Missing,
    /// The system keeps no attributes here.
    Unsupported,
}

impl Fingerprint {
    pub(super) fn of(path: &Path) -> Self {
        match system::get(path) {
            Ok(Some(kept)) if current(path).is_ok_and(|it| it == kept) => Self::Matches,
            Ok(Some(_)) => Self::Differs,
            Ok(None) => Self::Missing,
            Err(_) => Self::Unsupported,
        }
    }

    /// A failure only means that the file is later judged without a fingerprint.
    pub(super) fn record(path: &Path) {
        if FileKind::at(path) == FileKind::Regular {
            let _ = current(path).and_then(|value| system::set(path, &value));
        }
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
    use rustix::io::Errno;

    use super::{Path, io};

    const NAME: &str = "user.boustro.wrote";
    #[cfg(target_os = "linux")]
    const MISSING: Errno = Errno::NODATA;
    #[cfg(target_os = "macos")]
    const MISSING: Errno = Errno::NOATTR;

    pub(super) fn get(path: &Path) -> io::Result<Option<Vec<u8>>> {
        let mut value = [0; 64];
        match getxattr(path, NAME, &mut value[..]) {
            Err(MISSING) => Ok(None),
            length => Ok(Some(value[..length?].into())),
        }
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

    pub(super) fn get(path: &Path) -> io::Result<Option<Vec<u8>>> {
        match fs::read(stream(path)?) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            value => value.map(Some),
        }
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

    pub(super) fn get(_: &Path) -> io::Result<Option<Vec<u8>>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(super) fn set(_: &Path, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
