//! Reads table files: opens a file, chooses a set, and looks up codes.

mod between;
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
mod methods;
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
mod solution;
#[cfg(feature = "std")]
mod tracer;
mod walk;

use core::fmt;

pub use file::TableFile;
pub use flaw::Flaw;
#[cfg(feature = "mmap")]
pub use map::Mapping;
#[cfg(feature = "input")]
pub(crate) use pairs::Pairs;
#[cfg(feature = "input")]
pub use select::Selector;
pub use walk::Walk;
#[cfg(feature = "std")]
pub use {
    describe::Description,
    many_routes::Routes,
    shared::{SharedFile, SharedTable},
};
#[cfg(feature = "std")]
pub(crate) use {many_routes::TablesOfRoutes, scan::Scan, tracer::Tracer};

use crate::format::{Cells, ClassRecord, Directory, Reading, UNREACHABLE};
use crate::lock::{Arrangement, Setup, Symmetry, WheelSums};
use crate::{Code, Result};

/// The most codes of a compact table that may be gone through one by one.
const MAX_LISTED: u64 = 1 << 32;

/// The answers for one puzzle, borrowed from a [`TableFile`]. Any number of threads may share it. A
/// [`SharedTable`] has the same methods, and owns its file.
///
/// Without goals, a table counts turns from the start to each code. With goals, it counts turns
/// from each code to the nearest goal.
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
    #[cfg(feature = "std")]
    pub(crate) limits: &'a crate::Limits,
    class: u32,
    name: &'a str,
    bytes: &'a [u8],
    all_pairs: Option<between::AllPairs<'a>>,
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
            #[cfg(feature = "std")]
            limits: &crate::limits::NONE,
            class,
            name: "",
            bytes,
            all_pairs: None,
            #[cfg(feature = "mmap")]
            watch: None,
        })
    }

    /// This class as one of its sets sees it. `None` if the arrangement does not fit.
    fn seen_from(self, setup: Setup<'a>, arrangement: Arrangement) -> Option<Self> {
        let symmetry = Symmetry::new(setup, self.setup, arrangement)?;
        Some(Self { setup, symmetry: (symmetry != Symmetry::IDENTITY).then_some(symmetry), ..self })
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
    pub(crate) fn look_up_polling<R: Reading>(
        &self,
        codes: impl ExactSizeIterator<Item = u64>,
        out: &mut [R],
    ) -> Result<()> {
        if !self.has_slow_lookups() {
            self.look_up(codes, out);
            return Ok(());
        }
        for (code, out) in codes.zip(out) {
            self.limits.poll()?;
            *out = R::of_value(self.value(code));
        }
        Ok(())
    }

    /// Whether a lookup compares so many solutions that it can take milliseconds.
    pub(crate) fn has_slow_lookups(&self) -> bool {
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
    pub(crate) fn own_bytes(&self) -> Option<&'a [u8]> {
        if self.symmetry.is_none() { self.cells.as_bytes() } else { None }
    }

    /// The code of the cells for one of the set's own.
    pub(crate) fn stored_code(&self, code: u64) -> u64 {
        self.symmetry.as_ref().map_or(code, |symmetry| symmetry.apply(self.lock(), code))
    }

    /// The set's own code for a code of the cells.
    pub(crate) fn own_code(&self, stored: u64) -> Code {
        Code(self.symmetry.map_or(stored, |symmetry| symmetry.undo(self.lock(), stored)))
    }

    pub(crate) fn is_listable(&self) -> bool {
        self.lock().codes() <= MAX_LISTED.max(self.size())
    }

    /// Refuses a lock whose codes are too many to go through.
    pub(crate) fn check_listable(&self) -> Result<()> {
        let codes = self.lock().codes();
        ensure!(
            self.is_listable(),
            Limit,
            "the lock is too large to list: it has {codes} codes, and the limit is {MAX_LISTED}; \
             query the codes that you need"
        );
        Ok(())
    }
}

fn check_cells(class: u32, record: &ClassRecord, cells: &[u8]) -> Result<()> {
    #[cfg(feature = "std")]
    let crc = checks::Guards::default().crc(cells)?;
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
