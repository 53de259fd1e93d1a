//! A table file, and choosing one of its sets.

use core::fmt;

use super::between::AllPairs;
#[cfg(feature = "std")]
use super::checks::Guards;
use super::{Table, check_cells};
use crate::error::Quoted;
use crate::format::{Directory, Header};
use crate::{Contents, Result};

/// A table file in a slice, a `Vec` or a mapping.
///
/// A table's cells are checked against their CRC before it gives any answer, unless the file was
/// opened by an `_unchecked` function. [`new`](Self::new) checks the whole file at once. `read` and
/// `map` check each table the first time that it is chosen. Apart from that check, choosing a set
/// takes constant time and allocates nothing.
///
/// The bytes may have any alignment, and no bytes can make the reader panic.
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
    /// Checks every byte of a file against its checksums. That needs no heap, though with `std` a
    /// large table is checked on all threads.
    ///
    /// # Errors
    ///
    /// `Damaged` if the bytes are not a whole and sound table file, and `Unsupported` for a newer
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

    /// Like [`new`](Self::new), but in constant time, for bytes that you trust. It checks the header
    /// and the length, and each record when a set is chosen. Other damage gives wrong answers.
    ///
    /// # Errors
    ///
    /// `Damaged` if the bytes are not a whole table file, and `Unsupported` for a newer format.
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

    /// The table of a file that holds just one.
    ///
    /// # Errors
    ///
    /// `Ambiguous` if it holds several. Otherwise as [`nth_set`](Self::nth_set).
    pub fn table(&self) -> Result<Table<'_>> {
        match (self.header.sets, self.header.classes) {
            (1, _) => self.set_at(0),
            (0, 1) => self.class_at(0),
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
    /// `NotFound` past the last set, `Damaged` if its records or cells are, and `Unsupported` for
    /// a layout of a newer version.
    pub fn nth_set(&self, number: usize) -> Result<Table<'_>> {
        self.set_at(self.existing_set(number)?)
    }

    /// The name of the set of this number. It reads none of the set's cells.
    ///
    /// # Errors
    ///
    /// `NotFound` past the last set, and `Damaged` if its record is.
    pub fn set_name(&self, number: usize) -> Result<&str> {
        Ok(self.directory()?.set(self.existing_set(number)?)?.name)
    }

    /// One table for each class: that of the first set that belonged to it.
    pub fn classes(&self) -> impl ExactSizeIterator<Item = Result<Table<'_>>> {
        (0..self.header.classes).map(|number| self.class_at(number))
    }

    /// Checks the whole directory, indexes included, against its CRC. `read`, `map` and
    /// `new_unchecked` leave this out, because its time grows with the number of sets.
    ///
    /// # Errors
    ///
    /// `Damaged` if it differs.
    pub fn check(&self) -> Result<()> {
        self.directory()?.check(&self.header)
    }

    /// Checks every byte of the file, and proves every answer of every table.
    ///
    /// The error names the first wrong cell, counting outward from the origin. A compact table is
    /// proved from its stored cells or its algebra, however large its lock. Only one of a lock's
    /// own moves whose closed form is not exact takes the time and memory of its dense cells.
    ///
    /// # Errors
    ///
    /// `Damaged` for any fault, `Unsupported` for a layout of a newer version, and `Limit` if the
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
    /// Reads a whole file into memory. Each table's cells are checked the first time that it is
    /// chosen.
    ///
    /// # Errors
    ///
    /// `Io` if it cannot be read. Otherwise as [`new_unchecked`](Self::new_unchecked).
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
