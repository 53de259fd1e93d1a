//! Refuses to overwrite a file that lockbase did not write, as a mistyped output name would.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::{Advice, Error, Result};

/// A kind of file that lockbase writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// A table file.
    Table,
    /// An export for numpy.
    Npy,
    /// An export for a spreadsheet.
    Csv,
    /// A plot.
    Svg,
}

impl Output {
    /// Refuses a path that holds a file, unless that is empty or recognisably of this kind.
    ///
    /// # Errors
    ///
    /// `Io` if the file is of another kind, or cannot be read.
    pub fn check_replaces(self, path: &Path) -> Result<()> {
        // A folder or a stream is refused first, so that its error does not suggest forcing it.
        let target = super::replace::resolve(path).map_err(|error| Error::io(path, error))?;
        if !target.exists() {
            return Ok(());
        }
        let mut head = Vec::new();
        let read = File::open(path).and_then(|file| file.take(160).read_to_end(&mut head));
        read.map_err(|error| Error::io(path, error))?;
        let has = |part: &str| head.windows(part.len()).any(|found| found == part.as_bytes());
        let (is_own, kind) = match self {
            // The version after the word tells a table from a text that begins with it.
            Self::Table => {
                (matches!(head.strip_prefix(b"LOCKBASE"), Some([_, 0, 0, 0, ..])), "a table file")
            }
            // numpy's own header has only one space there.
            Self::Npy => (head.starts_with(b"\x93NUMPY") && has("),  }"), "an export"),
            // Nothing tells an export from a user's own CSV file with the same columns.
            Self::Csv => (false, "empty"),
            Self::Svg => (has("font-family=\"sans-serif\" fill=\"#1f2430\">\n<rect"), "a plot"),
        };
        if is_own || head.is_empty() {
            return Ok(());
        }
        let error = error!(Io, "this file is not {kind}, so it will not be replaced");
        Err(error.at(path).advise(Advice::ChooseAnotherName).advise(Advice::Force))
    }
}
