//! Gives a new file the owner and permissions of the file that it replaces, without ever granting
//! more access.

use std::fs::{File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::Path;

/// Copies the access of the `old` file at `path` to a `new` one, which only its owner can open so far.
pub(super) fn copy(path: &Path, old: &Metadata, new: &File) -> io::Result<()> {
    let acl = acl::read(path)?;
    let mut mode = old.mode() & 0o777;
    if fchown(new, None, Some(old.gid())).is_ok() {
        acl::write(new, acl.as_deref())?;
    } else {
        // The file passes to another group, whose members may have had only the rights of others.
        // And the old group's members become others.
        let common = if acl.is_some() { 0 } else { (mode >> 3) & mode & 0o7 };
        mode = (mode & 0o700) | (common << 3) | common;
        acl::write(new, None)?;
    }
    new.set_permissions(Permissions::from_mode(mode))?;
    // Only a privileged user can give a file away. For any other, the writer becomes the owner.
    let _ = fchown(new, Some(old.uid()), None);
    Ok(())
}

/// With an access control list, the group bits of a file's mode are the most that any named user may
/// have. Copying the mode alone would give those rights to the whole group.
#[cfg(target_os = "linux")]
mod acl {
    use super::{File, Path, io};
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr};
    use rustix::io::Errno;

    const NAME: &str = "system.posix_acl_access";
    /// Linux allows no longer value of an extended attribute.
    const MOST_BYTES: usize = 1 << 16;

    pub fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
        let mut list = vec![0; MOST_BYTES];
        match getxattr(path, NAME, &mut list[..]) {
            Ok(length) => Ok(Some(list[..length].to_vec())),
            Err(Errno::NODATA | Errno::NOTSUP) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    /// `None` removes the list that the file may have inherited from its folder.
    pub fn write(file: &File, list: Option<&[u8]>) -> io::Result<()> {
        match list {
            Some(list) => Ok(fsetxattr(file, NAME, list, XattrFlags::empty())?),
            None => match fremovexattr(file, NAME) {
                Err(Errno::NODATA | Errno::NOTSUP) => Ok(()),
                removed => Ok(removed?),
            },
        }
    }
}

/// Other systems keep their lists in other ways, and a new file has that of its folder.
#[cfg(not(target_os = "linux"))]
mod acl {
    use super::{File, Path, io};

    pub fn read(_: &Path) -> io::Result<Option<Vec<u8>>> {
        Ok(None)
    }

    pub fn write(_: &File, _: Option<&[u8]>) -> io::Result<()> {
        Ok(())
    }
}
