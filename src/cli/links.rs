//! What a path leads to once its links are followed.

use std::path::{Path, PathBuf};
use std::{fs, iter};

use super::file_kind::names_a_windows_device;

/// More than any system follows, so that a circle of links ends.
const MOST_LINKS: usize = 256;

/// The file at the end of the links, which need not exist.
pub(super) fn resolve(path: &Path) -> PathBuf {
    chain(path).last().unwrap_or_default()
}

/// Whether `path` stands for something that the shell opened, as `/dev/stderr` and `<(…)` do.
pub(super) fn is_descriptor(path: &Path) -> bool {
    chain(path).any(|step| step.starts_with("/dev/fd") || step.starts_with("/proc/self/fd"))
}

fn chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| {
        let folder = link.parent().filter(|_| !names_a_windows_device(link))?;
        Some(folder.join(fs::read_link(link).ok()?))
    };
    iter::successors(Some(path.into()), follow).take(MOST_LINKS)
}
