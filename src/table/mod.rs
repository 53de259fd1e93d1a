//! The reader: open a file, choose a set, and ask about codes.

#[cfg(feature = "std")]
mod cache;
#[cfg(feature = "std")]
mod checks;
#[cfg(feature = "std")]
mod describe;
mod file;
#[cfg(feature = "std")]
mod find;
mod flaw;
#[cfg(feature = "std")]
mod many_routes;
#[cfg(feature = "mmap")]
mod map;
#[cfg(feature = "mmap")]
mod open;
#[cfg(feature = "input")]
mod pairs;
#[cfg(feature = "std")]
mod scan;
#[cfg(feature = "input")]
mod select;
#[cfg(feature = "std")]
mod shared;
#[cfg(feature = "std")]
mod tracer;
mod walk;

use core::fmt;

pub use file::TableFile;
pub use flaw::Flaw;
#[cfg(all(feature = "input", feature = "generate"))]
pub(crate) use many_routes::TablesOfRoutes;
#[cfg(feature = "mmap")]
pub use map::Mapping;
#[cfg(feature = "input")]
pub(crate) use pairs::Pairs;
#[cfg(feature = "std")]
pub(crate) use scan::Scan;
#[cfg(feature = "input")]
pub use select::Selector;
#[cfg(feature = "std")]
pub(crate) use tracer::Tracer;
pub use walk::Walk;
#[cfg(feature = "std")]
pub use {
    cache::SetCache,
    describe::Description,
    many_routes::Routes,
    shared::{SharedFile, SharedTable},
};

use crate::format::{Cells, ClassRecord, Directory, Reading, UNREACHABLE, answer_of};
use crate::lock::{Arrangement, Setup, Symmetry, WheelSums};
use crate::{Answer, Code, Layout, Lock, Result};

/// The answers for one set. It borrows its file's bytes, and any number of threads may share it.
///
/// Without goals a table counts turns from the start. With goals it counts turns to the nearest
/// live goal.
///
/// ```
/// use lockbase::{Answer, Code};
///
/// let file = lockbase::builtin("classic")?;
/// let table = file.table()?;
/// assert_eq!(table.answer(Code(201)), Answer::DeadEnd);
///
/// let mut turns = [None; 3];
/// table.turns_many(&[Code(202), Code(201), Code(9)], &mut turns);
/// assert_eq!(turns, [Some(6), None, Some(1)]);
/// # Ok::<(), lockbase::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub(crate) cells: Cells<'a>,
    pub(crate) setup: Setup<'a>,
    /// From this set's codes to those of the cells, where they differ.
    pub(crate) symmetry: Option<Symmetry>,
    pub(crate) record: ClassRecord,
    class: u32,
    name: &'a str,
    bytes: &'a [u8],
    #[cfg(feature = "mmap")]
    watch: Option<&'a map::Watch>,
}

impl<'a> Table<'a> {
    /// A class as it is stored, with its cells not yet checked.
    pub(crate) fn of_class(directory: &Directory<'a>, class: u32) -> Result<Self> {
        let (record, bytes) = directory.class(class)?;
        let setup = directory.setup(record.setup)?;
        let cells = Cells::new(&record, setup, bytes)?;
        Ok(Self {
            cells,
            setup,
            symmetry: None,
            record,
            class,
            name: "",
            bytes,
            #[cfg(feature = "mmap")]
            watch: None,
        })
    }

    /// This class as one of its sets sees it. `None` if the arrangement does not fit.
    fn seen_from(self, setup: Setup<'a>, arrangement: Arrangement) -> Option<Self> {
        let symmetry = Symmetry::new(setup, self.setup, arrangement)?;
        Some(Self { setup, symmetry: (symmetry != Symmetry::IDENTITY).then_some(symmetry), ..self })
    }

    /// The fewest turns, or why there is no route.
    #[inline]
    pub fn answer(&self, code: Code) -> Answer {
        answer_of(self.value(code.0))
    }

    /// The fewest turns, or `None` for a dead end or an unreachable code.
    #[inline]
    pub fn turns(&self, code: Code) -> Option<u32> {
        self.answer(code).turns()
    }

    /// [`turns`](Self::turns) for many codes, and faster.
    ///
    /// # Panics
    ///
    /// If the two slices differ in length.
    pub fn turns_many(&self, codes: &[Code], out: &mut [Option<u32>]) {
        assert_eq!(codes.len(), out.len(), "every code needs one place for its answer");
        self.look_up(codes.iter().map(|code| code.0), out);
    }

    /// Looks up as many codes as `out` has places.
    pub(crate) fn look_up<R: Reading>(
        &self,
        codes: impl ExactSizeIterator<Item = u64>,
        out: &mut [R],
    ) {
        let Some(symmetry) = &self.symmetry else {
            return self.cells.look_up(codes, out);
        };
        let lock = self.lock();
        let terms = symmetry.terms(lock);
        let share = |wheel, digit| terms(wheel, digit) as u32;
        let tabled = codes.len() >= WheelSums::WORTHWHILE && lock.codes() <= 1 << 32;
        if tabled && let Some(sums) = &WheelSums::new(lock, share) {
            let stored = |code| if code < lock.codes() { sums.of(code).into() } else { code };
            return self.cells.look_up(codes.map(stored), out);
        }
        for (code, out) in codes.zip(out) {
            *out = R::of_value(self.value(code));
        }
    }

    /// Like [`look_up`](Self::look_up), but slow lookups can be cancelled one by one.
    #[cfg(feature = "std")]
    pub(crate) fn look_up_within<R: Reading>(
        &self,
        codes: impl ExactSizeIterator<Item = u64>,
        out: &mut [R],
        limits: &crate::Limits,
    ) -> Result<()> {
        if !self.has_slow_lookups() {
            self.look_up(codes, out);
            return Ok(());
        }
        for (code, out) in codes.zip(out) {
            limits.poll()?;
            *out = R::of_value(self.value(code));
        }
        Ok(())
    }

    /// Whether a lookup compares so many solutions that it can take milliseconds.
    #[cfg(feature = "std")]
    #[doc(hidden)]
    pub fn has_slow_lookups(&self) -> bool {
        self.cells.closed_form().is_some_and(|form| !form.has_few_solutions())
    }

    #[inline]
    pub(crate) fn value(&self, code: u64) -> u32 {
        match &self.symmetry {
            None => self.cells.get(code),
            Some(_) if code >= self.lock().codes() => UNREACHABLE,
            Some(symmetry) => self.cells.get(symmetry.apply(self.lock(), code)),
        }
    }

    /// The cells, if there is one byte for each of the set's own codes, in order.
    #[cfg(all(feature = "input", feature = "generate"))]
    pub(crate) fn own_bytes(&self) -> Option<&'a [u8]> {
        if self.symmetry.is_none() { self.cells.as_bytes() } else { None }
    }

    /// The code of the cells for one of the set's own.
    #[cfg(feature = "std")]
    pub(crate) fn stored_code(&self, code: u64) -> u64 {
        self.symmetry.as_ref().map_or(code, |symmetry| symmetry.apply(self.lock(), code))
    }

    /// The lock, which parses and formats this table's codes.
    #[inline]
    pub fn lock(&self) -> Lock<'a> {
        self.setup.lock
    }

    /// The set's name. It is empty for a table that was not chosen from the listed sets.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The start. With goals, its own answer is the level's par.
    pub fn start(&self) -> Code {
        Code(self.setup.start)
    }

    /// The goals in ascending order. A table that counts from the start has none.
    pub fn goals(&self) -> impl ExactSizeIterator<Item = Code> + use<'a> {
        self.setup.goals().map(Code)
    }

    /// A level's par: the start's own answer. A table with no goals has none.
    pub fn par(&self) -> Option<Answer> {
        self.setup.has_goals().then(|| self.answer(self.start()))
    }

    /// How many dead ends there are.
    pub fn deadend_count(&self) -> u64 {
        self.record.deadends
    }

    /// The number of the class in its file. Sets of one class share their cells.
    pub fn class(&self) -> usize {
        self.class as usize
    }

    /// How the cells are stored.
    pub fn layout(&self) -> Layout {
        self.cells.layout()
    }

    /// The size of the cells in bytes.
    pub fn size(&self) -> u64 {
        self.record.length
    }

    /// Checks the cells against their CRC, on all threads for a large table. Only a table from one
    /// of the `_unchecked` functions needs this.
    ///
    /// # Errors
    ///
    /// `Damaged` if they differ.
    pub fn check(&self) -> Result<()> {
        check_cells(self.class, &self.record, self.bytes)
    }

    /// Checks that the table's mapped file has the size and the modification time that it had when
    /// it was opened. A table in memory always passes.
    ///
    /// # Errors
    ///
    /// `Io` if the file has changed. The table must not be used after that.
    #[inline]
    pub fn check_unchanged(&self) -> Result<()> {
        #[cfg(feature = "mmap")]
        if let Some(watch) = self.watch {
            return watch.check_unchanged();
        }
        Ok(())
    }
}

fn check_cells(class: u32, record: &ClassRecord, cells: &[u8]) -> Result<()> {
    #[cfg(feature = "std")]
    let crc = checks::Checks::default().crc(cells)?;
    #[cfg(not(feature = "std"))]
    let crc = crate::hash::crc(cells);
    record.check_cells(class, crc)
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = f.debug_struct("Table");
        table.field("name", &self.name).field("class", &self.class).finish_non_exhaustive()
    }
}
