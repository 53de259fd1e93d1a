//! The table file format, as `docs/format.md` specifies it. No other module knows any offset.
//!
//! Everything is little-endian and read in place at any alignment, so opening a file needs no
//! heap.

mod directory;
mod layout;
mod records;
#[cfg(feature = "generate")]
mod writer;

pub(crate) use directory::Directory;
pub use layout::Layout;
#[cfg(feature = "generate")]
pub(crate) use layout::{Background, read_deadends, width_for, write_compact};
pub(crate) use layout::{Cells, Reading, UNREACHABLE, answer_of};
pub(crate) use layout::{Compact, DEAD, Visitor, codes_with, narrow, widen};
pub(crate) use records::{ClassRecord, Header};
#[cfg(feature = "generate")]
pub(crate) use writer::DirectoryWriter;

/// What a table file contains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Contents {
    /// One or more named sets.
    Sets = 0,
    /// A table for every possible list of up to some number of dead ends, and no named sets.
    Every = 1,
    /// One set for each start, named after that start.
    AllPairs = 2,
}
