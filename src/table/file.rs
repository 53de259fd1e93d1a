//! A table file, and choosing one of its sets.

use core::fmt;

use super::Table;
use crate::error::Quoted;
use crate::format::{Directory, Header};
use crate::{Contents, Result};

/// A table file in a slice, a `Vec` or a mapping.
///
/// Opening it and choosing a set take the same time at any size, allocate nothing, and work at
/// any alignment. No bytes can make the reader panic.
///
/// ```
/// static BYTES: &[u8] = include_bytes!("../../data/classic.lockbase");
///
/// let file = lockbase::TableFile::new(BYTES)?;
/// assert_eq!(file.set("classic")?.deadend_count(), 5);
/// # Ok::<(), lockbase::Error>(())
/// ```
#[derive(Clone)]
pub struct TableFile<B> {
    pub(super) bytes: B,
    pub(crate) header: Header,
}

impl<B: AsRef<[u8]>> TableFile<B> {
    /// Checks the header and the length. Records are checked when they are chosen.
    ///
    /// # Errors
    ///
    /// `Damaged` if the bytes are not a whole table file, and `Unsupported` for a newer format.
    pub fn new(bytes: B) -> Result<Self> {
        let header = Header::read(bytes.as_ref())?;
        Directory::new(bytes.as_ref(), &header)?;
        Ok(Self { bytes, header })
    }

    /// The table of a file that holds just one.
    ///
    /// # Errors
    ///
    /// `Ambiguous` if it holds several. Otherwise as [`nth_set`](Self::nth_set).
    pub fn table(&self) -> Result<Table<'_>> {
        match (self.header.sets, self.header.classes) {
            (1, _) => self.set_at(0),
            (0, 1) => Table::of_class(&self.directory()?, 0),
            (0, classes) => Err(error!(Ambiguous, "the file holds {classes} classes")),
            (sets, _) => Err(error!(Ambiguous, "the file holds {sets} sets")),
        }
    }

    /// The set with this name. In an all-pairs file, a set's name is its start.
    ///
    /// # Errors
    ///
    /// `NotFound` if there is none. Otherwise as [`nth_set`](Self::nth_set).
    pub fn set(&self, name: &str) -> Result<Table<'_>> {
        self.set_at(self.set_number(name)? as u32)
    }

    /// The number of the set with this name in [`sets`](Self::sets), counted from 0.
    ///
    /// # Errors
    ///
    /// `NotFound` if there is none, and `Damaged` if a set's record is.
    pub fn set_number(&self, name: &str) -> Result<usize> {
        let directory = self.directory()?;
        for number in directory.sets_named(name) {
            if directory.set(number)?.name == name {
                return Ok(number as usize);
            }
        }
        Err(error!(NotFound, "the file has no set named {}", Quoted(name)))
    }

    /// The named sets, in the order in which they were generated.
    pub fn sets(&self) -> impl ExactSizeIterator<Item = Result<Table<'_>>> {
        (0..self.header.sets).map(|number| self.set_at(number))
    }

    /// The set of this number in [`sets`](Self::sets), counted from 0.
    ///
    /// # Errors
    ///
    /// `NotFound` past the last set, `Damaged` if its records are, and `Unsupported` for a layout
    /// of a newer version.
    pub fn nth_set(&self, number: usize) -> Result<Table<'_>> {
        let count = self.header.sets;
        ensure!(number < count as usize, NotFound, "there is no set {number} among {count}");
        self.set_at(number as u32)
    }

    /// One table for each class: that of the first set that belonged to it.
    pub fn classes(&self) -> impl ExactSizeIterator<Item = Result<Table<'_>>> {
        (0..self.header.classes).map(|number| Table::of_class(&self.directory()?, number))
    }

    /// Checks the whole directory, indexes included, against its CRC. Opening leaves this out
    /// because its time grows with the number of sets.
    ///
    /// # Errors
    ///
    /// `Damaged` if it differs.
    #[cfg(feature = "std")]
    pub fn check(&self) -> Result<()> {
        self.directory()?.check(&self.header)
    }

    /// A hash of the directory, which has every set's rules and the CRC of its cells. Files with
    /// different answers all but certainly differ in it.
    #[cfg(feature = "std")]
    #[doc(hidden)]
    pub fn fingerprint(&self) -> u64 {
        self.header.fingerprint(self.as_bytes())
    }

    /// What the file was generated from.
    pub fn contents(&self) -> Contents {
        self.header.contents()
    }

    /// The whole file.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    /// Gives back what holds the bytes.
    pub fn into_inner(self) -> B {
        self.bytes
    }

    pub(crate) fn directory(&self) -> Result<Directory<'_>> {
        Directory::new(self.as_bytes(), &self.header)
    }

    fn set_at(&self, number: u32) -> Result<Table<'_>> {
        let directory = self.directory()?;
        let set = directory.set(number)?;
        let class = Table { name: set.name, ..Table::of_class(&directory, set.class)? };
        let shared = set.setup == class.record.setup;
        let setup = if shared { class.setup } else { directory.setup(set.setup)? };
        class
            .seen_from(setup, set.arrangement)
            .ok_or_else(|| error!(Damaged, "set {} does not fit its class", Quoted(set.name)))
    }
}

#[cfg(feature = "std")]
impl TableFile<Vec<u8>> {
    /// Reads a whole file into memory.
    ///
    /// # Errors
    ///
    /// `Io` if it cannot be read. Otherwise as [`new`](Self::new).
    pub fn read(path: impl AsRef<std::path::Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|error| crate::Error::io(path, error))?;
        Self::new(bytes).map_err(|error| error.at(path))
    }
}

impl<B> fmt::Debug for TableFile<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Header { sets, classes, .. } = &self.header;
        let mut file = f.debug_struct("TableFile");
        file.field("sets", sets).field("classes", classes).finish_non_exhaustive()
    }
}
