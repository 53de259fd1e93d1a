//! Writes files to disk safely.

#[cfg(all(unix, not(target_family = "wasm")))]
mod access;
#[cfg(not(target_family = "wasm"))]
mod output;
#[cfg(not(target_family = "wasm"))]
mod replace;

use std::fmt::Display;
use std::fs::File;
use std::path::Path;

#[cfg(not(target_family = "wasm"))]
pub(crate) use replace::{replace_sized, replace_with};
#[cfg(not(target_family = "wasm"))]
pub use {output::Output, replace::replace_file};

use crate::limits::Size;
use crate::{Advice, Result};

/// A file that has no name yet. It is open for reading too.
#[derive(Clone, Copy)]
pub(crate) struct NewFile<'a> {
    pub file: &'a File,
    pub path: &'a Path,
    /// The disk's free space at the beginning, where the system tells it.
    free: Option<u64>,
}

impl NewFile<'_> {
    /// Refuses `work` if the disk has no room for a file of `bytes`.
    pub fn admit(&self, bytes: u64, work: impl Display) -> Result<()> {
        let Some(free) = self.free.filter(|&free| bytes > free) else { return Ok(()) };
        let error =
            error!(Limit, "{work} needs {} of disk, and there is only {}", Size(bytes), Size(free));
        Err(error.at(self.path).advise(Advice::UseAnotherDisk))
    }
}
