//! The location of an error: a file and line, or a setting.

use std::fmt;
use std::path::Path;

/// Where an error happened: a file or other input, with a line if it is known, or a setting of the
/// reader.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The path, the name that was given to the input, or the name of the setting.
    pub name: String,
    /// The line, counted from 1.
    pub line: Option<u64>,
    /// Whether `name` is a field of `input::Reader`, such as `deadends`.
    pub is_setting: bool,
}

impl Location {
    pub(crate) fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), line: None, is_setting: false }
    }

    pub(crate) fn setting(name: &str) -> Self {
        Self { is_setting: true, ..Self::named(name) }
    }
}

impl From<&Path> for Location {
    fn from(path: &Path) -> Self {
        Self::named(path.display().to_string())
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        Ok(())
    }
}
