//! Files and tables that own their bytes, for programs that cannot keep a borrow.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Table, TableFile};
use crate::format::Header;
use crate::{ErrorKind, Puzzle, Result};

/// A table file that is cheap to clone, and that any number of threads may keep.
///
/// It checks each class's cells against their CRC the first time that they are chosen. A mapped
/// table of more than 16 MiB is left out, since that would read all of it.
///
/// ```
/// use lockbase::{Code, SharedFile};
///
/// let table = SharedFile::new(lockbase::builtin("classic")?)?.table()?;
/// let asked = std::thread::spawn(move || table.view().turns(Code(202)));
/// assert_eq!(asked.join().unwrap(), Some(6));
/// # Ok::<(), lockbase::Error>(())
/// ```
#[derive(Clone)]
pub struct SharedFile(Arc<Bytes>);

struct Bytes {
    bytes: Box<dyn AsRef<[u8]> + Send + Sync>,
    header: Header,
    /// Larger tables are not checked.
    most_checked: u64,
    /// One bit for each class that has passed.
    checked: Vec<AtomicU64>,
}

impl SharedFile {
    /// Takes over a file whose bytes are in memory, and checks its directory.
    ///
    /// # Errors
    ///
    /// `Damaged` if the directory fails its checksum.
    pub fn new(file: TableFile<impl AsRef<[u8]> + Send + Sync + 'static>) -> Result<Self> {
        file.check()?;
        Ok(Self::checking_up_to(u64::MAX, file))
    }

    pub(super) fn checking_up_to(
        most_checked: u64,
        file: TableFile<impl AsRef<[u8]> + Send + Sync + 'static>,
    ) -> Self {
        let header = file.header;
        let checked = (0..header.classes.div_ceil(64)).map(|_| AtomicU64::new(0)).collect();
        Self(Arc::new(Bytes { bytes: Box::new(file.into_inner()), header, most_checked, checked }))
    }

    /// The file as a borrowed [`TableFile`], which has the rest of the methods.
    pub fn view(&self) -> TableFile<&[u8]> {
        TableFile { bytes: (*self.0.bytes).as_ref(), header: self.0.header }
    }

    /// The table of a file that holds just one.
    ///
    /// # Errors
    ///
    /// As [`TableFile::table`], and `Damaged` if its cells are.
    pub fn table(&self) -> Result<SharedTable> {
        self.table_by(None, &|owner| owner.file.table())
    }

    /// The set with this name.
    ///
    /// # Errors
    ///
    /// As [`TableFile::set`], and `Damaged` if its cells or the file's index are.
    pub fn set(&self, name: &str) -> Result<SharedTable> {
        self.table_by(None, &|owner| owner.file.set(name))
    }

    /// The set of this number, counted from 0.
    ///
    /// # Errors
    ///
    /// As [`TableFile::nth_set`], and `Damaged` if its cells are.
    pub fn nth_set(&self, number: usize) -> Result<SharedTable> {
        self.table_by(None, &|owner| owner.file.nth_set(number))
    }

    /// The table for a puzzle whose class is in the file.
    ///
    /// # Errors
    ///
    /// As [`TableFile::find`], and `Damaged` if its cells or the file's index are.
    pub fn find(&self, puzzle: Puzzle) -> Result<SharedTable> {
        self.table_by(Some(puzzle), &|owner| {
            owner.file.find(owner.puzzle.as_ref().expect("it was just given"))
        })
    }

    fn table_by(
        &self,
        puzzle: Option<Puzzle>,
        choose: &dyn Fn(&Owner) -> Result<Table<'_>>,
    ) -> Result<SharedTable> {
        let file = TableFile { bytes: Handle(self.clone()), header: self.0.header };
        let chosen = match Chosen::try_new(Owner { file, puzzle }, choose) {
            // A damaged index can hide a set that is there, and then the damage is what to report.
            Err(error) if error.kind() == ErrorKind::NotFound => {
                self.view().check()?;
                return Err(error);
            }
            chosen => chosen?,
        };
        self.check(chosen.borrow_dependent())?;
        Ok(SharedTable(Arc::new(chosen)))
    }

    /// Checks the cells of one of this file's tables, unless they have passed or are too large.
    pub(crate) fn check(&self, table: &Table<'_>) -> Result<()> {
        let word = &self.0.checked[table.class() / 64];
        let bit = 1 << (table.class() % 64);
        if table.size() <= self.0.most_checked && word.load(Relaxed) & bit == 0 {
            table.check()?;
            word.fetch_or(bit, Relaxed);
        }
        Ok(())
    }
}

struct Handle(SharedFile);

impl AsRef<[u8]> for Handle {
    fn as_ref(&self) -> &[u8] {
        self.0.view().into_inner()
    }
}

/// All that a table borrows.
struct Owner {
    file: TableFile<Handle>,
    puzzle: Option<Puzzle>,
}

self_cell::self_cell!(
    struct Chosen {
        owner: Owner,
        #[covariant]
        dependent: Table,
    }
);

/// A table that keeps its [`SharedFile`] alive. It is cheap to clone, and any number of threads
/// may keep it.
#[derive(Clone)]
pub struct SharedTable(Arc<Chosen>);

impl SharedTable {
    /// The table itself, at no cost.
    #[inline]
    pub fn view(&self) -> &Table<'_> {
        self.0.borrow_dependent()
    }
}

impl fmt::Debug for SharedFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}

impl fmt::Debug for SharedTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}
