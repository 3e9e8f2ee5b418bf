//! Gives a new file the access control list of the file that it replaces.

use std::fs::File;
use std::io;
use std::path::Path;

/// Where a file has a list, the group bits of its mode are the list's mask. The mode alone would
/// give the file's group all that any entry allows.
#[cfg(target_os = "linux")]
pub(super) fn copy(old: &Path, new: &File) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr};

    const NAME: &str = "system.posix_acl_access";
    // No attribute is longer.
    let mut list = vec![0; 1 << 16];
    Ok(match getxattr(old, NAME, &mut list[..]) {
        // The new file may have taken a list from its folder.
        Err(rustix::io::Errno::NODATA) => fremovexattr(new, NAME),
        length => fsetxattr(new, NAME, &list[..length?], XattrFlags::empty()),
    }?)
}

#[cfg(target_os = "macos")]
#[expect(unsafe_code, reason = "no safe call copies a list")]
pub(super) fn copy(old: &Path, new: &File) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    let old = File::options().write(true).open(old)?;
    let (from, to) = (old.as_raw_fd(), new.as_raw_fd());
    // SAFETY: Both descriptors are open, and copyfile(3) allows a null state.
    let status = unsafe { libc::fcopyfile(from, to, std::ptr::null_mut(), libc::COPYFILE_ACL) };
    if status < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// The list is copied as it is. `SetSecurityInfo` would add the folder's entries, and `ReplaceFileW`
/// can fail with the old file gone.
#[cfg(windows)]
#[expect(unsafe_code, reason = "no safe call copies a list")]
pub(super) fn copy(old: &Path, new: &File) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;
    use std::os::windows::io::{AsRawHandle, HandleOrInvalid, OwnedHandle};

    use windows_sys::Win32::Security::{
        DACL_SECURITY_INFORMATION as LIST, GetKernelObjectSecurity, SetKernelObjectSecurity,
    };
    use windows_sys::Win32::Storage::FileSystem::{
        FILE_SHARE_READ, FILE_SHARE_WRITE, READ_CONTROL, ReOpenFile, WRITE_DAC,
    };

    let old = File::options().access_mode(READ_CONTROL).open(old)?;
    let (rights, sharing) = (READ_CONTROL | WRITE_DAC, FILE_SHARE_READ | FILE_SHARE_WRITE);
    // SAFETY: `new` is open, and the call returns a handle that nobody else owns, or an invalid one.
    let new = unsafe {
        HandleOrInvalid::from_raw_handle(ReOpenFile(new.as_raw_handle(), rights, sharing, 0))
    };
    let new = OwnedHandle::try_from(new).map_err(|_| io::Error::last_os_error())?;
    // No file's descriptor is longer.
    let (mut words, mut length) = (vec![0u32; 1 << 14], 1 << 16);
    let descriptor = words.as_mut_ptr().cast();
    // SAFETY: Both handles are open. The buffer has `length` bytes, and is read only once filled.
    let is_copied = unsafe {
        GetKernelObjectSecurity(old.as_raw_handle(), LIST, descriptor, length, &mut length) != 0
            && SetKernelObjectSecurity(new.as_raw_handle(), LIST, descriptor) != 0
    };
    if is_copied { Ok(()) } else { Err(io::Error::last_os_error()) }
}

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
pub(super) fn copy(_: &Path, _: &File) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
