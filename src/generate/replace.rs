//! Replacing a file all at once, or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::{Error, Result};

/// Writes a file beside `path`, syncs it, and renames it to `path`.
///
/// A failure, a full disk or a killed process leaves the old file whole, and a process that has
/// it mapped keeps its answers. A symbolic link is followed. A folder, FIFO or device is refused.
pub fn replace_file(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let path = path.as_ref();
    replace_with(path, |file, _| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        write(&mut out).and_then(|()| out.flush()).map_err(|error| Error::io(path.display(), error))
    })
}

/// `write` gets the new file, open for reading too, and the folder that it is in.
pub(super) fn replace_with<T>(
    path: &Path,
    write: impl FnOnce(&File, &Path) -> Result<T>,
) -> Result<T> {
    let fail = |error| Error::io(path.display(), error);
    let target = resolve(path).map_err(fail)?;
    let file = AtomicWriteFile::options().read(true).open(&target).map_err(fail)?;
    let written = write(file.as_file(), target.parent().unwrap_or(&target))?;
    file.commit().map_err(fail)?;
    Ok(written)
}

/// The regular file that `path` names or would create. A rename would replace anything else.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    match fs::metadata(path) {
        Ok(found) if found.is_file() => fs::canonicalize(path),
        Ok(_) => Err(io::Error::other("not a regular file, so it will not be replaced")),
        Err(error) if error.kind() == io::ErrorKind::NotFound => match fs::read_link(path) {
            Ok(target) => resolve(&path.with_file_name("").join(target)),
            Err(_) => std::path::absolute(path),
        },
        Err(error) => Err(error),
    }
}
