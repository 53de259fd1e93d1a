//! Opens a table file from a path, a pipe or a `builtin:` name.

#![allow(unsafe_code)]

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::limits::{Claim, prefer_huge_pages};
use crate::{Error, Limits, Result, SharedFile, TableFile};

/// A file of up to this size is copied into memory, where no other program can change it.
const MOST_COPIED: usize = 16 << 20;

impl SharedFile {
    /// Opens a file, a pipe or `builtin:NAME`.
    ///
    /// A pipe is read into memory. So is a file of up to 16 MiB, or less under a tight memory
    /// limit. A larger file is memory-mapped. The file's tables inherit `limits`.
    ///
    /// # Errors
    ///
    /// The errors of [`TableFile::map`] or [`builtin`](crate::builtin), and `Limit` if a pipe's
    /// data does not fit in memory.
    ///
    /// # Safety
    ///
    /// The rules of [`TableFile::map`] apply. To detect a write between two batches of queries,
    /// call [`check_unchanged`](Self::check_unchanged) before each batch.
    pub unsafe fn open(path: impl AsRef<Path>, limits: &Limits) -> Result<Self> {
        // SAFETY: the caller makes the same promise.
        let file = unsafe { Self::open_unchecked(path, limits) }?;
        let classes = file.header.classes;
        Ok(file.with_guards(|guards| guards.expect(classes)))
    }

    /// Like [`open`](Self::open), but skips the tables' checksums. A damaged file then gives wrong
    /// answers.
    ///
    /// # Errors
    ///
    /// The errors of [`open`](Self::open).
    ///
    /// # Safety
    ///
    /// The rules of [`open`](Self::open) apply.
    pub unsafe fn open_unchecked(path: impl AsRef<Path>, limits: &Limits) -> Result<Self> {
        let path = path.as_ref();
        if let Some(name) = path.to_str().and_then(|text| text.strip_prefix("builtin:")) {
            return Ok(Self::new_unchecked(crate::builtin(name)?.limits(limits.clone())));
        }
        let copy = if is_pipe(path) {
            read_pipe(path, limits)
        } else if let Ok(found) = path.metadata()
            && found.is_file()
            && found.len() <= limits.buffer(MOST_COPIED) as u64
        {
            read_file(path, found.len(), limits)
        } else {
            // SAFETY: the caller makes the same promise.
            let file = unsafe { TableFile::map_unchecked(path) }?;
            return Ok(Self::new_unchecked(file.limits(limits.clone())));
        };
        let file = copy.and_then(TableFile::new_unchecked).map_err(|error| error.at(path))?;
        Ok(Self::new_unchecked(file.limits(limits.clone())))
    }
}

/// A file's bytes, which count against the limits for as long as they are kept.
struct Copied {
    bytes: Vec<u8>,
    _claim: Claim,
}

impl AsRef<[u8]> for Copied {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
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

fn read_file(path: &Path, size: u64, limits: &Limits) -> Result<Copied> {
    let mut bytes = Vec::new();
    let mut claim = limits.empty_claim();
    claim.reserve(&mut bytes, size as usize, "a copy of the table")?;
    prefer_huge_pages(&mut bytes);
    let read = File::open(path).and_then(|file| file.take(size).read_to_end(&mut bytes));
    read.map_err(|error| Error::io(path, error))?;
    Ok(Copied { bytes, _claim: claim })
}

fn read_pipe(path: &Path, limits: &Limits) -> Result<Copied> {
    const PIECE: usize = 1 << 16;
    let pipe = File::open(path).map_err(|error| Error::io(path, error))?;
    let mut bytes = Vec::new();
    let mut claim = limits.empty_claim();
    loop {
        claim.reserve(&mut bytes, PIECE, "a table from a pipe")?;
        let read = (&pipe).take(PIECE as u64).read_to_end(&mut bytes);
        if read.map_err(|error| Error::io(path, error))? == 0 {
            return Ok(Copied { bytes, _claim: claim });
        }
    }
}
