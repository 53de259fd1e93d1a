//! Memory-mapped files: the library's only `unsafe`.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::path::Path;

use crate::{Error, Result, TableFile};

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
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let open = || {
            if !path.metadata()?.is_file() {
                return Err(io::Error::other("not a regular file"));
            }
            // SAFETY: the caller promises that the file does not change.
            unsafe { memmap2::Mmap::map(&File::open(path)?) }
        };
        let map = open().map_err(|error| Error::io(path.display(), error))?;
        Self::new(Mapping(map)).map_err(|error| error.at(path.display()))
    }
}
