//! Batch operations that take whole columns and return flat arrays, for Python's arrays and data
//! frames.
//!
//! A binding presents its data as an [`ArrayColumn`], so nothing is copied. Each thread takes a
//! block of rows, parses it into numbers that stay in the cache, and answers them.
//!
//! ```text
//! column --read--> a block of indexes --answers, moves, convert--> that block's part of the result
//! ```
//!
//! An error about one value has a [`Location`](crate::Location) whose name is the argument, such as
//! `codes`, and whose line is the row, counted from 1. Any function here may also fail with `Limit`
//! if its result does not fit in memory, or with `Cancelled`.

#![allow(clippy::missing_errors_doc, reason = "they all fail in the same ways, given above")]

mod answers;
mod convert;
mod moves;
mod read;
mod sets;

pub use answers::{Sentinels, best_move_mask, routes, turns, turns_between};
pub use convert::{codes_at, deadends, format, indexes, positions};
pub use moves::play;
pub use sets::{routes_in_sets, turns_in_sets};

use crate::limits::{prefer_huge_pages, zeroed};
use crate::lock::Integers;
use crate::{Limits, Result, threads};

/// A block has about this many numbers.
const BLOCK: usize = 1 << 10;
/// One thread's job has at least this many rows, since fewer are not worth waking it for.
const LEAST_SHARE: usize = 1 << 15;
/// A job this long covers a huge page of the result, so two threads seldom wait for the same one.
const MOST_SHARE: usize = 1 << 19;

/// What one row of a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell<'a> {
    /// No value.
    Null,
    /// A code's index, a position, or the number of a set or a move.
    Integer(i128),
    /// A code's labels, or the name of a set or a move, as UTF-8.
    Text(&'a [u8]),
}

/// Cells that stay where their owner keeps them.
pub trait ArrayColumn: Sync {
    /// How many rows it has.
    fn rows(&self) -> usize;

    /// Fills `out` with the `meaning` of each cell from row `first` on. One call may serve for
    /// several equal cells.
    fn read(&self, first: usize, out: &mut [u64], meaning: impl FnMut(Cell<'_>) -> u64);

    /// What its integers mean as codes.
    fn integers(&self) -> Integers;

    /// So many rows from `first` on, if they lie together as 64-bit integers with no null. They are
    /// then not read one by one. Those of 2^63 or more may stand for negative numbers.
    fn in_place(&self, first: usize, rows: usize) -> Option<&[u64]>;
}

/// The shape of a result.
#[derive(Clone, Copy)]
struct ResultShape {
    rows: usize,
    /// How many items each row has.
    width: usize,
}

impl ResultShape {
    fn column(rows: usize) -> Self {
        Self { rows, width: 1 }
    }

    /// Makes the result on all threads. `fill` gets what `begin` made for its thread, the first row
    /// of a block, and that block's items.
    fn fill<T: bytemuck::Zeroable + Send, S>(
        self,
        limits: &Limits,
        begin: impl Fn() -> Result<S> + Sync,
        fill: impl Fn(&mut S, usize, &mut [T]) -> Result<()> + Sync,
    ) -> Result<Vec<T>> {
        let Self { rows, width } = self;
        let bytes = (rows as u64).saturating_mul((width * size_of::<T>()) as u64);
        let _claim = limits.claim(bytes, "storing the result")?;
        let mut result = zeroed(rows * width)?;
        prefer_huge_pages(&mut result);

        let block = BLOCK.div_ceil(width);
        let share = (rows / 4).next_power_of_two().clamp(LEAST_SHARE, MOST_SHARE);
        let jobs = result.chunks_mut(share * width).enumerate();
        threads::try_each(jobs, limits, begin, |state, (job, items)| {
            for (first, items) in
                (job * share..).step_by(block).zip(items.chunks_mut(block * width))
            {
                limits.poll()?;
                fill(state, first, items)?;
            }
            Ok(())
        })?;
        Ok(result)
    }
}

/// The number of rows of two columns that go together.
fn paired_rows(first: &impl ArrayColumn, second: &impl ArrayColumn) -> Result<usize> {
    let rows = first.rows();
    let other = second.rows();
    ensure!(rows == other, Invalid, "the columns have {rows} and {other} rows");
    Ok(rows)
}
