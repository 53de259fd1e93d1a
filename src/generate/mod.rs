//! The generator, which turns puzzles into one table file.

mod classify;
mod pack;
mod pipeline;
mod policy;
mod sets;
mod sink;
mod table;

use std::fmt;
use std::sync::Arc;

pub use sets::Sets;

use crate::{Kernel, Layout, Limits, Result, TableFile};
use sink::Sink;

/// The generator's progress, as passed to the callback of [`Generator::progress`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// Searching one large table.
    Searching {
        /// How many codes have their answer.
        done: u64,
        /// How many codes are not dead ends.
        total: u64,
    },
    /// Writing one large table.
    Writing {
        /// The number of bytes written.
        done: u64,
        /// The size of the table in bytes.
        total: u64,
    },
    /// Generating a file of many sets.
    Sets {
        /// The number of sets finished.
        done: u64,
        /// The number of sets, if it is known.
        total: Option<u64>,
    },
}

/// A summary of the file that [`Generator::save`] wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The number of named sets.
    pub sets: usize,
    /// The number of classes. The file stores one table for each.
    pub classes: usize,
    /// The size of the file in bytes.
    pub bytes: u64,
}

/// Generates table files. Puzzles that are symmetric versions of each other form a class, and share
/// one table.
///
/// The same puzzles give the same bytes on any machine and with any number of threads.
///
/// ```
/// use lockbase::{Code, Generator, Puzzle};
///
/// let left = Puzzle::classic().name("left").deadends(["1000"])?;
/// let right = Puzzle::classic().name("right").deadends(["0009"])?;
/// let file = Generator::new().build([left, right])?;
/// assert_eq!(file.classes().len(), 1);
/// assert_eq!(file.set("right")?.turns(Code(8)), Some(4));
/// # Ok::<(), lockbase::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Generator {
    layout: Option<Layout>,
    kernel: Kernel,
    threads: Option<usize>,
    limits: Limits,
    #[cfg(not(target_family = "wasm"))]
    force: bool,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Generator {
    /// Creates a generator that chooses each table's layout, and may use all cores and all
    /// available memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forces the layout of every table. Generating fails if a puzzle does not suit that layout.
    pub fn layout(self, layout: Layout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    /// Chooses the algorithm that computes dense tables.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Uses a new pool of this many threads instead of the current rayon pool.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Sets the memory limit and the cancellation flag. Other work, such as reading the puzzles,
    /// can share the same limits.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// If true, [`save`](Self::save) may overwrite a file that is not a table file. By default it
    /// refuses.
    #[cfg(not(target_family = "wasm"))]
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Calls `report` periodically during long work, from any thread.
    pub fn progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// Generates a table file in memory.
    ///
    /// # Errors
    ///
    /// The first error from `sets`. `Invalid` if there are no puzzles or two have the same name.
    /// `Unsupported` if a puzzle does not suit the forced layout. `Limit` if the work does not fit
    /// in memory. `Cancelled` if the work is cancelled.
    pub fn build<'a>(&self, sets: impl Into<Sets<'a>>) -> Result<TableFile<Vec<u8>>> {
        let mut bytes = Vec::new();
        pipeline::write(self, sets.into(), Sink::memory(&mut bytes, &self.limits))?;
        TableFile::new_unchecked(bytes)
    }

    /// Generates a table file on disk, writing each table as soon as it is ready. Like
    /// [`replace_file`](crate::replace_file), it leaves the old file intact after any failure.
    ///
    /// # Errors
    ///
    /// The errors of [`build`](Self::build). `Io` if the file cannot be written, or if `path` is a
    /// non-empty file that is not a table file and [`force`](Self::force) is not set.
    #[cfg(not(target_family = "wasm"))]
    pub fn save<'a>(
        &self,
        sets: impl Into<Sets<'a>>,
        path: impl AsRef<std::path::Path>,
    ) -> Result<Report> {
        if !self.force {
            crate::disk::Output::Table.check_replaces(path.as_ref())?;
        }
        crate::disk::replace_with(path.as_ref(), |new| {
            let report = pipeline::write(self, sets.into(), Sink::disk(new, &self.limits))?;
            self.limits.poll()?;
            Ok(report)
        })
    }

    fn report(&self, progress: Progress) {
        if let Some(report) = &self.progress {
            report(progress);
        }
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut generator = f.debug_struct("Generator");
        generator
            .field("layout", &self.layout)
            .field("kernel", &self.kernel)
            .finish_non_exhaustive()
    }
}
