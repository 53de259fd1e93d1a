//! Interleaves plain lookups with printing.
//!
//! In a large table each lookup is a cache miss, and printing a line takes about as long.
//! Prefetching a cell several lines ahead lets the two overlap.

use prefetch_index::prefetch_index;

use crate::format::Reading;
use crate::{Code, Table};

const LINES_AHEAD: usize = 32;

/// The cells of a table that has one byte for each of its own codes, in order.
#[derive(Clone, Copy)]
pub(super) struct ByteCells<'a>(&'a [u8]);

impl<'a> ByteCells<'a> {
    pub fn of(table: &Table<'a>) -> Option<Self> {
        table.own_bytes().map(Self)
    }

    /// The turns of some codes of the lock.
    #[inline(always)]
    pub fn turns(self, codes: &[Code]) -> impl Iterator<Item = Option<u32>> {
        codes.iter().enumerate().map(move |(at, code)| {
            if let Some(coming) = codes.get(at + LINES_AHEAD) {
                prefetch_index(self.0, coming.0 as usize);
            }
            Option::of_cell([self.0[code.0 as usize]])
        })
    }
}
