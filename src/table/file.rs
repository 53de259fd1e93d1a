//! Opens a table file, and chooses one of its sets.

use core::fmt;

use super::between::AllPairs;
#[cfg(feature = "std")]
use super::checks::Guards;
use super::{Table, check_cells};
use crate::error::Quoted;
use crate::format::{Directory, Header};
use crate::{Contents, Result};

/// A table file held in a slice, a `Vec` or a memory map. It contains one or more named puzzles,
/// called sets.
///
/// A table is tested against its checksum before it returns any answer, unless the file was opened
/// by an `_unchecked` function. [`new`](Self::new) tests the whole file immediately. `read` and
/// `map` test each table when it is first chosen. Apart from that test, choosing a set takes
/// constant time and does not allocate.
///
/// The bytes may have any alignment, and malformed bytes never cause a panic.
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
    #[cfg(feature = "std")]
    pub(crate) guards: Guards,
}

impl<B: AsRef<[u8]>> TableFile<B> {
    /// Opens a table file from its bytes, and tests every byte against its checksums. This needs no
    /// heap. With `std`, a large table is tested on all threads.
    ///
    /// # Errors
    ///
    /// `Damaged` if the bytes are not a complete, intact table file. `Unsupported` for a newer
    /// format.
    pub fn new(bytes: B) -> Result<Self> {
        let file = Self::new_unchecked(bytes)?;
        file.check()?;
        let directory = file.directory()?;
        for class in 0..file.header.classes {
            let (record, cells) = directory.class(class)?;
            check_cells(class, &record, cells)?;
        }
        Ok(file)
    }

    /// Like [`new`](Self::new), but takes constant time, for bytes that you trust. It tests only
    /// the header, the length, and a set's record when that set is chosen. Any other damage gives
    /// wrong answers.
    ///
    /// # Errors
    ///
    /// `Damaged` if the bytes are not a complete table file. `Unsupported` for a newer format.
    pub fn new_unchecked(bytes: B) -> Result<Self> {
        let header = Header::read(bytes.as_ref())?;
        Directory::new(bytes.as_ref(), &header)?;
        Ok(Self {
            bytes,
            header,
            #[cfg(feature = "std")]
            guards: Guards::default(),
        })
    }

    /// Returns the file's only table.
    ///
    /// # Errors
    ///
    /// `Ambiguous` if the file has several tables. Also the errors of [`nth_set`](Self::nth_set).
    pub fn table(&self) -> Result<Table<'_>> {
        match (self.header.sets, self.header.classes) {
            (1, _) => self.set_at(0),
            (0, 1) => self.class_at(0),
            (0, classes) => Err(error!(Ambiguous, "the file holds {classes} tables")),
            (sets, _) => Err(error!(Ambiguous, "the file holds {sets} sets")),
        }
    }

    /// Returns the table of the set with this name. In an all-pairs file, a set's name is its
    /// start.
    ///
    /// # Errors
    ///
    /// `NotFound` if there is no such set. Also the errors of [`nth_set`](Self::nth_set).
    pub fn set(&self, name: &str) -> Result<Table<'_>> {
        self.set_at(self.set_number(name)? as u32)
    }

    /// Returns the index in [`sets`](Self::sets) of the set with this name.
    ///
    /// # Errors
    ///
    /// `NotFound` if there is no such set. `Damaged` if a set's record is damaged.
    pub fn set_number(&self, name: &str) -> Result<usize> {
        let directory = self.directory()?;
        for number in directory.sets_named(name) {
            if directory.set(number)?.name == name {
                return Ok(number as usize);
            }
        }
        Err(error!(NotFound, "the file has no set named {}", Quoted(name)))
    }

    /// Returns the table of each set, in the order in which the sets were generated.
    pub fn sets(&self) -> impl ExactSizeIterator<Item = Result<Table<'_>>> {
        (0..self.header.sets).map(|number| self.set_at(number))
    }

    /// Returns the table at this index in [`sets`](Self::sets).
    ///
    /// # Errors
    ///
    /// `NotFound` if the index is out of range. `Damaged` if the set is damaged. `Unsupported` if
    /// it has a layout from a newer version.
    pub fn nth_set(&self, number: usize) -> Result<Table<'_>> {
        self.set_at(self.existing_set(number)?)
    }

    /// Returns the name of the set at this index, without reading its answers.
    ///
    /// # Errors
    ///
    /// `NotFound` if the index is out of range. `Damaged` if the set's record is damaged.
    pub fn set_name(&self, number: usize) -> Result<&str> {
        Ok(self.directory()?.set(self.existing_set(number)?)?.name)
    }

    /// Returns one table for each class, which is the table of the first set in that class.
    pub fn classes(&self) -> impl ExactSizeIterator<Item = Result<Table<'_>>> {
        (0..self.header.classes).map(|number| self.class_at(number))
    }

    /// Tests the file's whole directory of sets against its checksum. `read`, `map` and
    /// `new_unchecked` skip this test, because its time grows with the number of sets.
    ///
    /// # Errors
    ///
    /// `Damaged` if the checksum does not match.
    pub fn check(&self) -> Result<()> {
        self.directory()?.check(&self.header)
    }

    /// Tests every checksum in the file, and proves that every answer of every table is correct.
    ///
    /// The error names the wrong answer that is nearest to the start or the goals. Proving a
    /// compact table is usually fast at any size. But with custom moves and an inexact closed form,
    /// it takes the time and memory of a dense table.
    ///
    /// # Errors
    ///
    /// `Damaged` for any fault. `Unsupported` for a layout from a newer version. `Limit` if the
    /// proof needs too much memory.
    #[cfg(feature = "std")]
    pub fn verify(&self) -> Result<()> {
        crate::verify::file(self.as_bytes(), &self.guards.limits)
    }

    /// Sets the limits for work on this file and on the tables that are chosen from it.
    #[cfg(feature = "std")]
    #[must_use]
    pub fn limits(mut self, limits: crate::Limits) -> Self {
        self.guards.limits = limits;
        self
    }

    /// Returns what the file contains.
    pub fn contents(&self) -> Contents {
        self.header.contents()
    }

    /// Returns the bytes of the whole file.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    /// Returns the slice, `Vec` or mapping that holds the bytes.
    pub fn into_inner(self) -> B {
        self.bytes
    }

    pub(crate) fn directory(&self) -> Result<Directory<'_>> {
        Directory::new(self.as_bytes(), &self.header)
    }

    /// Marks all the file's tables as still to be checked.
    #[cfg(feature = "std")]
    pub(super) fn checking_cells(mut self) -> Self {
        self.guards.expect(self.header.classes);
        self
    }

    fn existing_set(&self, number: usize) -> Result<u32> {
        let count = self.header.sets;
        ensure!(number < count as usize, NotFound, "there is no set {number} among {count}");
        Ok(number as u32)
    }

    /// A class with its cells checked. Every table that a caller gets comes from here.
    pub(super) fn class_at(&self, number: u32) -> Result<Table<'_>> {
        let directory = self.directory()?;
        #[cfg(feature = "std")]
        self.guards.check(&directory, number)?;
        Ok(Table {
            #[cfg(feature = "std")]
            limits: &self.guards.limits,
            #[cfg(feature = "mmap")]
            watch: self.guards.watch.as_deref(),
            ..Table::of_class(&directory, number)?
        })
    }

    fn set_at(&self, number: u32) -> Result<Table<'_>> {
        let directory = self.directory()?;
        let set = directory.set(number)?;
        let all_pairs = (self.contents() == Contents::AllPairs).then_some(AllPairs {
            bytes: self.as_bytes(),
            header: &self.header,
            #[cfg(feature = "std")]
            guards: &self.guards,
        });
        let class = Table { name: set.name, all_pairs, ..self.class_at(set.class)? };
        let shared = set.setup == class.record.setup;
        let setup = if shared { class.setup } else { directory.setup(set.setup)? };
        class
            .seen_from(setup, set.arrangement)
            .ok_or_else(|| error!(Damaged, "set {} does not fit its class", Quoted(set.name)))
    }
}

#[cfg(feature = "std")]
impl TableFile<Vec<u8>> {
    /// Reads a whole file into memory. Each table is tested against its checksum when it is first
    /// chosen.
    ///
    /// # Errors
    ///
    /// `Io` if the file cannot be read. Also the errors of [`new_unchecked`](Self::new_unchecked).
    pub fn read(path: impl AsRef<std::path::Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|error| crate::Error::io(path, error))?;
        Ok(Self::new_unchecked(bytes).map_err(|error| error.at(path))?.checking_cells())
    }
}

impl<B> fmt::Debug for TableFile<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Header { sets, classes, .. } = &self.header;
        let mut file = f.debug_struct("TableFile");
        file.field("sets", sets).field("classes", classes).finish_non_exhaustive()
    }
}
