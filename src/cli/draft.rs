//! A file that is being written, and takes its place only when it is complete.
//!
//! Until then the file has no name, so the system removes it however the process ends. No signal
//! handler is needed, even for a process that is killed.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek, Write};
use std::path::Path;

use super::acl;
use super::syncer::{self, Syncer};

pub(super) struct Draft<'p> {
    file: File,
    target: &'p Path,
    /// The file that the draft will replace.
    old: Option<Metadata>,
    /// How many bytes have been written since the last early sync was asked for.
    unsynced: usize,
    syncer: Option<Syncer>,
}

impl<'p> Draft<'p> {
    /// `target` is absolute, and not a symbolic link.
    pub(super) fn new(target: &'p Path, old: Option<Metadata>) -> io::Result<Self> {
        Ok(Self {
            file: tempfile::tempfile_in(folder(target))?,
            target,
            old,
            unsynced: 0,
            syncer: None,
        })
    }

    /// Only a rename replaces a file in one step, so the draft gets a hidden name first: by a link
    /// where the system can make one, and else by a copy.
    pub(super) fn persist(mut self) -> io::Result<()> {
        let mut hidden = tempfile::Builder::new();
        let (hidden, folder) = (hidden.prefix(".boustro-"), folder(self.target));
        if cfg!(target_os = "linux") {
            self.inherit(&self.file)?;
            self.syncer.take().map_or(Ok(()), Syncer::finish)?;
            self.sync(&self.file)?;
            if let Ok(linked) = hidden.make_in(folder, |name| system::link(&self.file, name)) {
                return Ok(linked.persist(self.target)?);
            }
        }
        // With the usual permissions, and not the owner-only ones of a temporary file.
        let mut copy = hidden.make_in(folder, |name| File::create_new(name))?;
        // Before the copy has content, so that a private file is never open to others.
        self.inherit(copy.as_file())?;
        self.file.rewind()?;
        io::copy(&mut self.file, copy.as_file_mut())?;
        self.sync(copy.as_file())?;
        // On Windows, `persist` cannot replace a file that is open, as a carrier may still be.
        let mut copy = copy.into_temp_path();
        fs::rename(&copy, self.target).map(|()| copy.disable_cleanup(true))
    }

    /// Gives `new` the old file's owner and permissions.
    fn inherit(&self, new: &File) -> io::Result<()> {
        let Some(old) = &self.old else { return Ok(()) };
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root can give a file away, but any member of a group can give it to the group.
            let _ = fchown(new, Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(new, None, Some(old.gid())));
        }
        // Like the owner, the list is kept where the file system has one and lets this user set it.
        let _ = acl::copy(self.target, new);
        new.set_permissions(old.permissions())
    }

    /// Waits for the disk, so that a power cut cannot lose both the old file and the new one. With
    /// no old file to lose, the wait is not worth a tenth of a compile's time.
    fn sync(&self, new: &File) -> io::Result<()> {
        self.old.as_ref().map_or(Ok(()), |_| syncer::sync(new))
    }
}

impl Write for Draft<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.file.write(bytes)?;
        self.unsynced += count;
        // The disk works while the rest is compiled, which shortens the wait for the last sync.
        if cfg!(target_os = "linux") && self.old.is_some() && self.unsynced >= 1 << 20 {
            self.unsynced = 0;
            self.syncer = self.syncer.take().or_else(|| Syncer::start(&self.file));
            self.syncer.iter().for_each(Syncer::request);
        }
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn folder(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

#[cfg(target_os = "linux")]
mod system {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, linkat};

    use super::*;

    /// Names a file that was opened with `O_TMPFILE`, as open(2) describes.
    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        let descriptor = format!("/proc/self/fd/{}", file.as_raw_fd());
        Ok(linkat(CWD, descriptor, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use super::*;

    pub(super) fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs::Permissions;
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn a_draft_that_cannot_be_linked_is_copied() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("out");
        fs::write(&target, "old").unwrap();
        fs::set_permissions(&target, Permissions::from_mode(0o604)).unwrap();
        // A file that has lost its name cannot be given one again.
        let file = tempfile::NamedTempFile::new_in(&folder).unwrap().into_file();
        let mut draft = Draft { file, ..Draft::new(&target, target.metadata().ok()).unwrap() };
        draft.write_all(b"new").unwrap();
        draft.persist().unwrap();
        assert_eq!(fs::read(&target).unwrap(), b"new");
        assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o604);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
