//! Files and tables that own their bytes, for programs that cannot keep a borrow.

use std::fmt;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use super::checks::Guards;
use super::{Table, TableFile};
use crate::{
    Answer, Code, ErrorKind, Flaw, Grade, Layout, Limits, Lock, Move, Pick, Played, Puzzle, Result,
    Route, Routes, Step, Summary, Walk,
};

/// A reference-counted table file, which is cheap to clone and can be shared between threads.
///
/// Choosing a set returns a [`SharedTable`]. The methods of [`TableFile`] are also available.
///
/// Each table is tested against its checksum when it is first chosen, unless the file was opened by
/// an `_unchecked` function.
///
/// ```
/// use lockbase::{Code, SharedFile};
///
/// let table = SharedFile::new(lockbase::builtin("classic")?)?.table()?;
/// let asked = std::thread::spawn(move || table.turns(Code(202)));
/// assert_eq!(asked.join().unwrap(), Some(6));
/// # Ok::<(), lockbase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SharedFile(Arc<TableFile<Bytes>>);

/// The bytes of a [`SharedFile`].
#[derive(Clone)]
pub struct Bytes(Arc<dyn AsRef<[u8]> + Send + Sync>);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

impl Deref for SharedFile {
    type Target = TableFile<Bytes>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl SharedFile {
    /// Reads a file into memory. Each table is tested against its checksum when it is first chosen.
    ///
    /// # Errors
    ///
    /// The errors of [`TableFile::read`].
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        TableFile::read(path).map(Self::new_unchecked)
    }

    /// Like [`read`](Self::read), but memory-maps the file, so that processes share its memory.
    ///
    /// # Errors
    ///
    /// The errors of [`TableFile::map`].
    ///
    /// # Safety
    ///
    /// Nothing may write to or truncate the file while any clone of it or any of its tables lives.
    /// Replacing the file by a rename, as the generator does, is safe.
    #[cfg(feature = "mmap")]
    #[allow(unsafe_code)]
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<Self> {
        // SAFETY: the caller makes the same promise.
        unsafe { TableFile::map(path) }.map(Self::new_unchecked)
    }

    /// Takes ownership of a file, and tests its directory of sets against its checksum.
    ///
    /// # Errors
    ///
    /// `Damaged` if the directory fails its checksum.
    pub fn new(file: TableFile<impl AsRef<[u8]> + Send + Sync + 'static>) -> Result<Self> {
        file.check()?;
        Ok(Self::new_unchecked(file.checking_cells()))
    }

    /// Like [`new`](Self::new), but adds no checksum tests to those that `file` already makes. Use
    /// it for a file that has been tested, or that you trust.
    pub fn new_unchecked(file: TableFile<impl AsRef<[u8]> + Send + Sync + 'static>) -> Self {
        let TableFile { bytes, header, guards } = file;
        Self(Arc::new(TableFile { bytes: Bytes(Arc::new(bytes)), header, guards }))
    }

    /// Sets the limits for work on this file and on the tables that are chosen from it.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        self.with_guards(|guards| guards.limits = limits)
    }

    /// Calls `report` periodically while testing the checksum of a table larger than 256 MiB, with
    /// the bytes tested so far and the table's size.
    #[must_use]
    pub fn progress(self, report: impl Fn(u64, u64) + Send + Sync + 'static) -> Self {
        self.with_guards(|guards| guards.progress = Some(Arc::new(report)))
    }

    pub(super) fn with_guards(mut self, edit: impl FnOnce(&mut Guards)) -> Self {
        edit(&mut Arc::make_mut(&mut self.0).guards);
        self
    }

    /// Returns a view that skips the tables' checksums. Use it to list the sets' locks and goals
    /// without reading the whole file.
    pub fn view_unchecked(&self) -> TableFile<&[u8]> {
        let guards = Guards { passed: None, ..self.guards.clone() };
        TableFile { bytes: self.as_bytes(), header: self.header, guards }
    }

    /// Like [`Table::check_unchanged`], but for the whole file.
    ///
    /// # Errors
    ///
    /// `Io` if the file is mapped and has changed. It must not be used after that.
    pub fn check_unchanged(&self) -> Result<()> {
        #[cfg(feature = "mmap")]
        if let Some(watch) = &self.guards.watch {
            return watch.check_unchanged();
        }
        Ok(())
    }

    /// Returns the file's only table.
    ///
    /// # Errors
    ///
    /// The errors of [`TableFile::table`], and `Damaged` if the table is damaged.
    pub fn table(&self) -> Result<SharedTable> {
        self.table_by(None, &|file, _| file.table())
    }

    /// Returns the table of the set with this name.
    ///
    /// # Errors
    ///
    /// The errors of [`TableFile::set`], and `Damaged` if the table or the file's index is damaged.
    pub fn set(&self, name: &str) -> Result<SharedTable> {
        self.table_by(None, &|file, _| file.set(name))
    }

    /// Returns the table of the set at this index.
    ///
    /// # Errors
    ///
    /// The errors of [`TableFile::nth_set`].
    pub fn nth_set(&self, number: usize) -> Result<SharedTable> {
        self.table_by(None, &|file, _| file.nth_set(number))
    }

    /// Returns the table for a puzzle, if the file holds that puzzle or a symmetric version of it.
    ///
    /// # Errors
    ///
    /// The errors of [`TableFile::find`], and `Damaged` if the table or the file's index is
    /// damaged.
    pub fn find(&self, puzzle: Puzzle) -> Result<SharedTable> {
        self.table_by(Some(puzzle), &|file, puzzle| file.find(puzzle.expect("it was just given")))
    }

    pub(super) fn table_by(
        &self,
        puzzle: Option<Puzzle>,
        choose: &Choose<'_>,
    ) -> Result<SharedTable> {
        let owner = Owner { file: self.clone(), puzzle };
        match Chosen::try_new(owner, |owner| choose(&owner.file, owner.puzzle.as_ref())) {
            // A damaged index can hide a set that is there, and then the damage is what to report.
            Err(error) if error.kind() == ErrorKind::NotFound => {
                self.check()?;
                Err(error)
            }
            chosen => Ok(SharedTable(Arc::new(chosen?))),
        }
    }
}

pub(super) type Choose<'c> =
    dyn for<'a> Fn(&'a TableFile<Bytes>, Option<&'a Puzzle>) -> Result<Table<'a>> + 'c;

/// All that a table borrows.
struct Owner {
    file: SharedFile,
    puzzle: Option<Puzzle>,
}

self_cell::self_cell!(
    struct Chosen {
        owner: Owner,
        #[covariant]
        dependent: Table,
    }
);

/// A table that owns its file, so that it can be stored in a struct or shared between threads.
///
/// It is cheap to clone, and has all the methods of [`Table`]. To give it limits, choose it from a
/// [`SharedFile`] that has them.
///
/// ```
/// let table = lockbase::SharedTable::read("data/classic.lockbase")?;
/// let code = table.lock().parse("0202")?;
/// let asked = std::thread::spawn(move || table.answer(code));
/// assert_eq!(asked.join().unwrap().to_string(), "6");
/// # Ok::<(), lockbase::Error>(())
/// ```
#[derive(Clone)]
pub struct SharedTable(Arc<Chosen>);

impl SharedTable {
    /// Reads a file that holds one table into memory. For a file of several sets, use [`SharedFile`].
    ///
    /// # Errors
    ///
    /// The errors of [`TableFile::read`] and [`TableFile::table`].
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::new(TableFile::read(&path)?).map_err(|error| error.at(path.as_ref()))
    }

    /// Like [`read`](Self::read), but memory-maps the file, so that processes share its memory.
    ///
    /// # Errors
    ///
    /// The errors of [`TableFile::map`] and [`TableFile::table`].
    ///
    /// # Safety
    ///
    /// Nothing may write to or truncate the file while any clone of the table lives. Replacing the
    /// file by a rename, as the generator does, is safe.
    #[cfg(feature = "mmap")]
    #[allow(unsafe_code)]
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<Self> {
        // SAFETY: the caller makes the same promise.
        Self::new(unsafe { TableFile::map(&path) }?).map_err(|error| error.at(path.as_ref()))
    }

    /// Takes ownership of a file that holds one table, such as a file that has just been generated.
    ///
    /// # Errors
    ///
    /// The errors of [`TableFile::table`].
    pub fn new(file: TableFile<impl AsRef<[u8]> + Send + Sync + 'static>) -> Result<Self> {
        SharedFile::new_unchecked(file).table().map_err(|error| match error.kind() {
            ErrorKind::Ambiguous => error.with_suffix("; open it as a SharedFile, and choose one"),
            _ => error,
        })
    }

    /// Borrows this table as a [`Table`], at no cost.
    #[inline]
    pub fn view(&self) -> &Table<'_> {
        self.0.borrow_dependent()
    }
}

/// Gives a shared table methods that call those of its table.
macro_rules! forward {
    ($($(#[$attribute:meta])* $name:ident $(<$life:lifetime>)? ($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        #[allow(clippy::missing_errors_doc, reason = "each links to a method that lists them")]
        impl SharedTable {$(
            #[doc = concat!("See [`Table::", stringify!($name), "`].")]
            $(#[$attribute])*
            #[inline]
            pub fn $name $(<$life>)? (&$($life)? self, $($argument: $type),*) -> $result {
                self.view().$name($($argument),*)
            }
        )*}
    };
}

forward! {
    turns(code: Code) -> Option<u32>;
    answer(code: Code) -> Answer;
    turns_between(from: Code, to: Code) -> Result<Option<u32>>;
    turns_many(codes: &[Code], out: &mut [Option<u32>]) -> ();
    hint(code: Code) -> Result<Option<Step>>;
    hint_after(code: Code, last: Move) -> Result<Option<Step>>;
    best_moves(code: Code) -> Result<impl Iterator<Item = Step>>;
    route(code: Code) -> Result<Option<Route>>;
    walk(code: Code) -> Walk<'_>;
    routes(codes: &[Code]) -> Result<Routes>;
    simplest_route(code: Code) -> Result<Option<Route>>;
    count_routes(code: Code) -> Result<u128>;
    lock() -> Lock<'_>;
    name() -> &str;
    start() -> Code;
    goals() -> impl ExactSizeIterator<Item = Code>;
    par() -> Option<Answer>;
    deadend_count() -> u64;
    deadends() -> impl Iterator<Item = Code>;
    to_puzzle() -> Result<Puzzle>;
    pick(pick: &Pick) -> Result<Vec<Code>>;
    pick_one(pick: &Pick) -> Result<Option<Code>>;
    grade<'a>(start: Code, attempt: impl IntoIterator<Item: Into<Played<'a>>>) -> Result<Grade>;
    flaw() -> Option<Flaw>;
    #[cfg(feature = "generate")]
    level_flaw(allow_stuck: bool) -> Result<Option<Flaw>>;
    #[cfg(feature = "generate")]
    stats() -> Result<crate::Stats>;
    summary() -> Result<Summary>;
    answers() -> Result<impl Iterator<Item = (Code, Option<u32>)>>;
    #[cfg(feature = "generate")]
    to_vec() -> Result<Vec<i32>>;
    #[cfg(all(feature = "generate", not(target_family = "wasm")))]
    export(format: crate::Export, path: impl AsRef<Path>) -> Result<()>;
    plot(route: Option<&Route>) -> Result<String>;
    limits<'a>(limits: &'a Limits) -> Table<'a>;
    layout() -> Layout;
    size() -> u64;
    class() -> usize;
    check() -> Result<()>;
    check_unchanged() -> Result<()>;
}

impl fmt::Debug for SharedTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}
