//! Replaces a file atomically.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::NewFile;
use crate::{Error, Limits, Result};

/// `AtomicWriteFile` adds eight bytes to a name for its temporary one. So a name longer than this,
/// which may be near the file system's limit, gets its file under a short name first.
const LONG_NAME: usize = 128;

/// Replaces a file atomically: writes a temporary file beside `path`, syncs it, and renames it to
/// `path`.
///
/// A failure, a full disk or a killed process leaves the old file intact, and a process that has
/// mapped the old file can keep using it. A symbolic link is followed. A folder, FIFO, device or
/// open stream such as `/dev/stdout` is refused.
///
/// # Errors
///
/// `Io` if the path is refused, or `write` or the system fails.
pub fn replace_file(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    replace_sized(path, 0, &Limits::new(), write)
}

/// [`replace_file`], refusing at once if the disk has no room for `bytes`.
pub(crate) fn replace_sized(
    path: impl AsRef<Path>,
    bytes: u64,
    limits: &Limits,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let path = path.as_ref();
    replace_with(path, |new| {
        new.admit(bytes, "the file")?;
        let mut out = BufWriter::with_capacity(1 << 18, Watched { file: new.file, limits });
        let written = write(&mut out).and_then(|()| out.flush());
        written.map_err(|error| Error::io(path, error))?;
        limits.poll()
    })
}

/// A file that takes no more once the work is cancelled.
struct Watched<'a> {
    file: &'a fs::File,
    limits: &'a Limits,
}

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.limits.poll().map_err(io::Error::other)?;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn replace_with<T>(
    path: &Path,
    write: impl FnOnce(NewFile<'_>) -> Result<T>,
) -> Result<T> {
    let fail = |error| Error::io(path, error);
    let target = resolve(path).map_err(fail)?;
    let short_name = short_name_for(&target);
    let file = create(short_name.as_ref().unwrap_or(&target), &target).map_err(fail)?;
    let free = free_space(target.parent().unwrap_or(&target));
    let written = write(NewFile { file: file.as_file(), path, free })?;
    file.commit().map_err(fail)?;
    if let Some(short_name) = short_name {
        rename(&short_name, &target).map_err(fail)?;
    }
    Ok(written)
}

/// A hidden name beside `target`, if its own is long.
fn short_name_for(target: &Path) -> Option<PathBuf> {
    if target.file_name()?.len() <= LONG_NAME {
        return None;
    }
    let random = RandomState::new().hash_one(target);
    Some(target.with_file_name(format!(".lockbase.{random:016x}")))
}

/// Renames a file for good, or else removes it.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    if let Err(error) = fs::rename(from, to) {
        // The first failure is the one to report.
        let _ = fs::remove_file(from);
        return Err(error);
    }
    #[cfg(unix)]
    fs::File::open(to.with_file_name("."))?.sync_all()?;
    Ok(())
}

/// `None` where the system does not say. A file system with no set size, such as ramfs, reports no
/// blocks at all.
#[cfg(not(target_vendor = "apple"))]
fn free_space(folder: &Path) -> Option<u64> {
    let disk = fs4::statvfs(folder).ok()?;
    (disk.total_space() > 0).then(|| disk.available_space())
}

/// Apple's `statvfs` counts blocks in 32 bits, which a large disk overflows. Its `statfs` has 64.
#[cfg(target_vendor = "apple")]
fn free_space(folder: &Path) -> Option<u64> {
    let disk = rustix::fs::statfs(folder).ok()?;
    (disk.f_blocks > 0).then(|| disk.f_bavail.saturating_mul(disk.f_bsize.into()))
}

/// A file that will get `name`, with the permissions of the file `old`, if there is one.
#[cfg(unix)]
fn create(name: &Path, old: &Path) -> io::Result<AtomicWriteFile> {
    use atomic_write_file::unix::OpenOptionsExt;
    use std::os::unix::fs::OpenOptionsExt as _;

    let mut options = AtomicWriteFile::options();
    options.read(true).preserve_mode(false).preserve_owner(false);
    let Ok(found) = fs::metadata(old) else { return options.open(name) };
    let file = options.mode(0o600).open(name)?;
    super::access::copy(old, &found, file.as_file())?;
    Ok(file)
}

#[cfg(not(unix))]
fn create(name: &Path, _old: &Path) -> io::Result<AtomicWriteFile> {
    AtomicWriteFile::options().read(true).open(name)
}

/// The regular file that `path` names or would create. A rename would replace anything else.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let refuse = |what| Err(io::Error::other(format!("{what}, so it will not be replaced")));
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => return refuse("not a regular file"),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    // A path's parts leave out a closing `/` or `/.`.
    let name = path.file_name().unwrap_or_default();
    if name.is_empty() || !path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes()) {
        return refuse("the name of a folder");
    }
    let folder = fs::canonicalize(path.with_file_name("."))?;
    if folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd")) {
        return refuse("an open stream");
    }
    match fs::read_link(path) {
        Ok(target) => resolve(&folder.join(target)),
        Err(_) => Ok(folder.join(name)),
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[test]
    fn a_file_that_cannot_fit_is_refused_before_it_is_written() {
        let folder = tempfile::tempdir().unwrap();
        let limits = crate::Limits::new();
        let refused = super::replace_sized(folder.path().join("all"), 1 << 60, &limits, |_| {
            panic!("it wrote")
        });
        assert_eq!(refused.unwrap_err().advice(), [crate::Advice::UseAnotherDisk]);
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }

    #[test]
    fn a_file_system_with_no_blocks_is_not_full() {
        assert_eq!(super::free_space("/proc".as_ref()), None);
    }
}
