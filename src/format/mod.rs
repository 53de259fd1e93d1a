//! The bytes on disk, as `docs/format.md` specifies them. No other module knows an offset.
//!
//! Everything is little-endian and read in place at any alignment, so opening a file costs the
//! same at any size and needs no heap.

mod directory;
mod layout;
mod records;
#[cfg(feature = "generate")]
mod writer;

pub(crate) use directory::Directory;
#[cfg(feature = "std")]
pub(crate) use layout::compact::{Background, Compact};
pub(crate) use layout::{Cells, UNREACHABLE, answer_of};
#[cfg(feature = "std")]
pub(crate) use layout::{DEAD, widen};
#[cfg(feature = "generate")]
pub(crate) use layout::{narrow, read_deadends, width_for};
pub(crate) use records::{ClassRecord, Header};
#[cfg(feature = "generate")]
pub(crate) use writer::{DirectoryWriter, compact_bytes, write_compact};

/// How a table's cells are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// One cell for every code. A query is one load.
    Dense = 0,
    /// A closed form, and only the cells that differ from it. A query is at most two probes.
    Compact = 1,
}

/// What a file was generated from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Contents {
    /// One or more named sets.
    Sets = 0,
    /// Every class up to some number of dead ends, and no named set.
    Every = 1,
    /// One set for each start, named by that code.
    AllPairs = 2,
}
