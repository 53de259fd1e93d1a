//! A table's histogram and hardest codes.

use std::collections::BinaryHeap;

use super::histogram::{HARDEST, Histogram, Summary};
use super::tally;
use crate::format::{Compact, Visitor, codes_with, widen};
use crate::table::Scan;
use crate::{Code, Limits, Result, Table, threads};

/// How many cells one thread counts at a time.
const SHARE: usize = 1 << 22;

impl Table<'_> {
    /// Counts the codes at each number of turns, exactly.
    ///
    /// A compact table of default moves is counted by formula, whatever its size. One of a lock's
    /// own moves is gone through code by code, up to 2^32 of them. Past that it needs a formula
    /// too, which there is if all wheels wrap and each code has one solution, as with 7 x 7 lights.
    ///
    /// # Errors
    ///
    /// `Damaged` if a cell holds more turns than a table of this size could. `Limit` if the
    /// count does not fit in memory, or the codes are too many and have no formula.
    pub fn summary(&self) -> Result<Summary> {
        self.summary_within(&Limits::new())
    }

    /// [`summary`](Self::summary), within limits. The histogram takes 8 bytes for each turn of the
    /// longest answer.
    ///
    /// # Errors
    ///
    /// As [`summary`](Self::summary).
    pub fn summary_within(&self, limits: &Limits) -> Result<Summary> {
        Ok(self.own_summary(self.stored_summary(limits)?))
    }

    /// Whether the table is one that [`summary`](Self::summary) can count.
    #[doc(hidden)]
    pub fn has_summary(&self) -> bool {
        self.is_listable() || !self.is_counted_by_scan()
    }

    pub(super) fn stored_summary(&self, limits: &Limits) -> Result<Summary> {
        if self.is_counted_by_scan() {
            return Scan::new(self, limits)?.summary(limits);
        }
        self.cells.visit(Counting { size: self.size(), limits })
    }

    /// A scan is preferred to a formula, since it names the hardest codes that a dense table would.
    fn is_counted_by_scan(&self) -> bool {
        let Some(form) = self.cells.closed_form() else { return false };
        let has_formula = || self.deadend_count() == 0 && form.census().is_some();
        !self.lock().has_default_moves() && (self.is_listable() || !has_formula())
    }

    /// Turns the summary of the stored cells into that of this set.
    pub(super) fn own_summary(&self, mut stored: Summary) -> Summary {
        for code in &mut stored.hardest {
            *code = self.own_code(code.0);
        }
        stored.hardest.sort_unstable();
        stored
    }
}

impl Scan<'_> {
    /// The table's summary, which may use what the scan has prepared.
    pub(crate) fn summary(&self, limits: &Limits) -> Result<Summary> {
        match &self.searched {
            Some(dense) => {
                let size = dense.bytes.len() as u64;
                dense.cells().visit(Counting { size, limits })
            }
            None if self.table.is_counted_by_scan() => tally::count(self, limits),
            None => self.table.summary_within(limits),
        }
    }
}

struct Counting<'a> {
    size: u64,
    limits: &'a Limits,
}

impl Visitor<'_> for Counting<'_> {
    type Output = Result<Summary>;

    fn full<const W: usize>(self, cells: &[[u8; W]]) -> Result<Summary> {
        let mut histogram = Histogram::new(Vec::new(), self.size, self.limits);
        if W == 1 {
            histogram.counts.resize(0xFE, 0);
            for counts in threads::map(cells.as_flattened().chunks(SHARE), count_bytes) {
                for (sum, count) in histogram.counts.iter_mut().zip(counts) {
                    *sum += u64::from(count);
                }
            }
        } else {
            for &cell in cells {
                histogram.add(widen(cell), 1)?;
            }
        }
        let mut summary = histogram.finish();
        if let Some(most) = summary.max_turns() {
            summary.hardest.extend(codes_with(cells, most).take(HARDEST).map(Code));
        }
        Ok(summary)
    }

    fn sparse(self, cells: &Compact<'_>) -> Result<Summary> {
        let census = cells.form.as_ref().and_then(|form| form.census());
        let counts = census.as_ref().map_or(Vec::new(), |census| census.histogram());
        let mut histogram = Histogram::new(counts, self.size, self.limits);
        for (code, value) in cells.stored() {
            if let Some(count) = histogram.counts.get_mut(cells.background_of(code) as usize) {
                *count = count.saturating_sub(1);
            }
            histogram.add(value, 1)?;
        }

        let mut summary = histogram.finish();
        let Some(most) = summary.max_turns() else { return Ok(summary) };
        let mut hardest = Vec::new();
        if let Some(census) = census {
            census.each_at(most, |code| {
                if cells.find(code).is_none() {
                    hardest.push(Code(code));
                }
                hardest.len() < HARDEST
            });
        }
        // A dense table names the lowest of the hardest codes, so this does too.
        let mut lowest = BinaryHeap::from(hardest);
        for (code, _) in cells.stored().filter(|&(_, value)| value == most) {
            lowest.push(Code(code));
            if lowest.len() > HARDEST {
                lowest.pop();
            }
        }
        summary.hardest = lowest.into_sorted_vec();
        Ok(summary)
    }
}

/// Neighbouring cells are often equal, and adding to one count twice running would stall. So
/// they take turns among several sets of counts.
fn count_bytes(bytes: &[u8]) -> [u32; 256] {
    let mut sets = [[0; 256]; 8];
    let (words, rest) = bytes.as_chunks::<8>();
    for word in words {
        for (counts, &byte) in sets.iter_mut().zip(word) {
            counts[usize::from(byte)] += 1;
        }
    }
    for &byte in rest {
        sets[0][usize::from(byte)] += 1;
    }
    std::array::from_fn(|byte| sets.iter().map(|counts| counts[byte]).sum())
}
