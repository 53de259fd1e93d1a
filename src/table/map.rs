//! Memory-mapped files.

#![allow(unsafe_code)]

use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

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
    /// Memory-maps a file. Each table is read and tested against its checksum when it is first
    /// chosen.
    ///
    /// # Safety
    ///
    /// Nothing may write to or truncate the file while it is mapped, as `cp` onto it would.
    /// Replacing it by a rename, as the generator does, is safe.
    ///
    /// # Errors
    ///
    /// `Io` if the file cannot be opened or is not a regular file. Also the errors of
    /// [`new_unchecked`](Self::new_unchecked).
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<Self> {
        // SAFETY: the caller makes the same promise.
        Ok(unsafe { Self::map_unchecked(path) }?.checking_cells())
    }

    /// Like [`map`](Self::map), but skips the tables' checksums, so only the pages that queries
    /// touch are read. A damaged file then gives wrong answers.
    ///
    /// # Safety
    ///
    /// The rules of [`map`](Self::map) apply.
    ///
    /// # Errors
    ///
    /// The errors of [`map`](Self::map).
    pub unsafe fn map_unchecked(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let watch = Watch::new(path).map_err(|error| Error::io(path, error))?;
        // SAFETY: the caller promises that the file does not change.
        let map = unsafe { memmap2::Mmap::map(&watch.file) };
        let map = map.map_err(|error| Error::io(path, error))?;
        let mut file = Self::new_unchecked(Mapping(map)).map_err(|error| error.at(path))?;
        file.guards.watch = Some(Arc::new(watch));
        Ok(file)
    }
}

/// A mapped file, with the size and the modification time that it had when it was opened.
pub(crate) struct Watch {
    file: File,
    path: PathBuf,
    stamp: (u64, Option<SystemTime>),
}

impl Watch {
    fn new(path: &Path) -> io::Result<Self> {
        // Opening anything else, such as a FIFO, could wait for ever.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        let file = File::open(path)?;
        Ok(Self { stamp: stamp(&file.metadata()?), file, path: path.to_owned() })
    }

    /// This asks the open file and not its path, so a rename onto the path is no change.
    pub fn check_unchanged(&self) -> Result<()> {
        let now = self.file.metadata().map_err(|error| Error::io(&*self.path, error))?;
        if stamp(&now) == self.stamp {
            return Ok(());
        }
        let error = error!(
            Io,
            "the file has changed since it was opened; open it again, and replace a table that is \
             in use only by renaming"
        );
        Err(error.at(&*self.path))
    }
}

fn stamp(metadata: &Metadata) -> (u64, Option<SystemTime>) {
    (metadata.len(), metadata.modified().ok())
}
