//! The generator: puzzles in, one table file out.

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

/// How far the generator has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// The search of one large table.
    Searching {
        /// How many codes have their answer.
        done: u64,
        /// How many codes are not dead ends.
        total: u64,
    },
    /// The writing of one large table.
    Writing {
        /// How many of its bytes are written.
        done: u64,
        /// Its size.
        total: u64,
    },
    /// A file of many sets.
    Sets {
        /// How many have their table.
        done: u64,
        /// How many there are, if that is known.
        total: Option<u64>,
    },
}

/// What was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How many named sets.
    pub sets: usize,
    /// How many classes, each with one table.
    pub classes: usize,
    /// The size of the file.
    pub bytes: u64,
}

/// Makes table files, with one search for each class of dead ends.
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
    /// A generator that chooses layouts itself, and may use all cores and the available memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stores every table in this layout, or fails.
    pub fn layout(self, layout: Layout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    /// Chooses the kernel for dense tables.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Works on this many threads of its own, and not in the current rayon pool.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Works within limits that other work may share, such as the reading of the puzzles. They
    /// can also cancel it.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Whether [`save`](Self::save) may replace a file that is not a table. By default it refuses.
    #[cfg(not(target_family = "wasm"))]
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Calls `report` now and then during long work, from any thread.
    pub fn progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// Generates a file in memory.
    ///
    /// # Errors
    ///
    /// The first error of the sets. `Invalid` if there is none or two share a name, `Unsupported`
    /// if the layout that was asked for does not suit one, `Limit` if the work does not fit, and
    /// `Cancelled` if the limits say so.
    pub fn build<'a>(&self, sets: impl Into<Sets<'a>>) -> Result<TableFile<Vec<u8>>> {
        let mut bytes = Vec::new();
        pipeline::write(self, sets.into(), Sink::memory(&mut bytes, &self.limits))?;
        TableFile::new_unchecked(bytes)
    }

    /// Generates a file on disk, streaming the tables out, as [`replace_file`](crate::replace_file)
    /// does: after any failure the old file is as it was.
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build), and `Io` if the file cannot be written, or if the path holds a
    /// file that is neither a table nor empty, unless [`force`](Self::force) allows that.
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
