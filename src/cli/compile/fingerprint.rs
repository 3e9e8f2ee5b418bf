//! A text output's size and modification time, kept in an extended attribute of the file.
//!
//! BF, Ook! and maps have no place for a stamp, and people write them by hand in just the same form.

use std::io;
use std::path::Path;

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
        let _ = current(path).and_then(|value| system::set(path, &value));
    }
}

fn current(path: &Path) -> io::Result<Vec<u8>> {
    let file = path.metadata()?;
    let time = file.modified()?.duration_since(std::time::UNIX_EPOCH).unwrap_or_default();
    Ok(format!("{} {}", file.len(), time.as_nanos()).into())
}

#[cfg(target_os = "linux")]
mod system {
    use rustix::fs::{XattrFlags, getxattr, setxattr};

    use super::{Path, io};

    const NAME: &str = "user.boustro.wrote";

    pub(super) fn get(path: &Path) -> io::Result<Option<Vec<u8>>> {
        let mut value = [0; 64];
        match getxattr(path, NAME, &mut value[..]) {
            Err(rustix::io::Errno::NODATA) => Ok(None),
            length => Ok(Some(value[..length?].into())),
        }
    }

    pub(super) fn set(path: &Path, value: &[u8]) -> io::Result<()> {
        Ok(setxattr(path, NAME, value, XattrFlags::empty())?)
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use super::{Path, io};

    pub(super) fn get(_: &Path) -> io::Result<Option<Vec<u8>>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(super) fn set(_: &Path, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
