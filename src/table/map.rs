//! Memory-mapped files.

#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::{Error, Limits, Result, SharedFile, TableFile};

/// The cells of a mapped table up to this size are checked before it answers.
const MOST_CHECKED: u64 = 16 << 20;

/// The bytes of a mapped file.
#[derive(Debug)]
pub struct Mapping(memmap2::Mmap);

impl AsRef<[u8]> for Mapping {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl TableFile<Mapping> {
    /// Maps a file, so that only the pages that queries touch are ever read.
    ///
    /// # Safety
    ///
    /// Nothing may write to or truncate the file while it is mapped, as `cp` onto it would.
    /// Replacing it by a rename, as the generator does, is safe.
    ///
    /// # Errors
    ///
    /// `Io` if it cannot be opened or is not a regular file. Otherwise as [`new`](Self::new).
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let open = || {
            if !path.metadata()?.is_file() {
                return Err(io::Error::other("not a regular file"));
            }
            // SAFETY: the caller promises that the file does not change.
            unsafe { memmap2::Mmap::map(&File::open(path)?) }
        };
        let map = open().map_err(|error| Error::io(path, error))?;
        Self::new(Mapping(map)).map_err(|error| error.at(path))
    }
}

impl SharedFile {
    /// Opens what a person names: a file, which is mapped; a pipe, which is read within the
    /// limits; or `builtin:NAME`.
    ///
    /// # Errors
    ///
    /// As [`TableFile::map`] or [`builtin`](crate::builtin), and `Limit` for too long a pipe.
    ///
    /// # Safety
    ///
    /// As for [`TableFile::map`].
    pub unsafe fn open(path: impl AsRef<Path>, limits: &Limits) -> Result<Self> {
        let path = path.as_ref();
        if let Some(name) = path.to_str().and_then(|text| text.strip_prefix("builtin:")) {
            return Self::new(crate::builtin(name)?);
        }
        if is_pipe(path) {
            return read_pipe(path, limits).and_then(Self::new).map_err(|error| error.at(path));
        }
        // SAFETY: the caller makes the same promise.
        Ok(Self::checking_up_to(MOST_CHECKED, unsafe { TableFile::map(path) }?))
    }
}

fn is_pipe(path: &Path) -> bool {
    #[cfg(unix)]
    return path
        .metadata()
        .is_ok_and(|found| std::os::unix::fs::FileTypeExt::is_fifo(&found.file_type()));
    #[cfg(not(unix))]
    return path.starts_with(r"\\.\pipe");
}

fn read_pipe(path: &Path, limits: &Limits) -> Result<TableFile<Vec<u8>>> {
    const PIECE: usize = 1 << 16;
    let pipe = File::open(path).map_err(|error| Error::io(path, error))?;
    let mut bytes = Vec::new();
    let mut claim = limits.empty_claim();
    loop {
        claim.reserve(&mut bytes, PIECE, "a table from a pipe")?;
        let read = (&pipe).take(PIECE as u64).read_to_end(&mut bytes);
        if read.map_err(|error| Error::io(path, error))? == 0 {
            return TableFile::new(bytes);
        }
    }
}
