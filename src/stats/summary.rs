//! Computes a table's histogram and hardest codes.

use std::collections::BinaryHeap;

use super::histogram::{HARDEST, Histogram, Summary};
use super::tally;
use crate::format::{Compact, Visitor, codes_with, widen};
use crate::table::Scan;
use crate::{Code, Result, Table, threads};

/// How many cells one thread counts at a time.
const SHARE: usize = 1 << 22;

/// The summary of a table's cells. Its hardest codes are those of the class, and not yet of the set.
pub(crate) fn of_cells(table: &Table<'_>) -> Result<Summary> {
    if is_counted_by_scan(table) {
        let mut summary = of_scan(&Scan::new(table)?)?;
        for code in &mut summary.hardest {
            code.0 = table.stored_code(code.0);
        }
        return Ok(summary);
    }
    table.cells.visit(Counting { size: table.size(), table })
}

/// The table's summary, which may use what the scan has prepared.
pub(crate) fn of_scan(scan: &Scan<'_>) -> Result<Summary> {
    let table = scan.table;
    match &scan.searched {
        Some(dense) => dense.cells().visit(Counting { size: dense.bytes.len() as u64, table }),
        None if is_counted_by_scan(table) => tally::count(scan, table.limits),
        None => table.summary(),
    }
}

/// Whether [`Table::summary`] can count this table.
pub fn has_summary(table: &Table<'_>) -> bool {
    table.is_listable() || !is_counted_by_scan(table)
}

/// Whether a compact table of custom moves has no formula for its counts.
fn is_counted_by_scan(table: &Table<'_>) -> bool {
    let Some(form) = table.cells.closed_form() else { return false };
    !table.lock().has_default_moves() && (table.deadend_count() > 0 || form.census().is_none())
}

struct Counting<'a> {
    size: u64,
    table: &'a Table<'a>,
}

impl Visitor<'_> for Counting<'_> {
    type Output = Result<Summary>;

    fn full<const W: usize>(self, cells: &[[u8; W]]) -> Result<Summary> {
        let mut histogram = Histogram::new(Vec::new(), self.size, self.table.limits);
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
        let mut histogram = Histogram::new(counts, self.size, self.table.limits);
        for (code, value) in cells.stored() {
            if let Some(count) = histogram.counts.get_mut(cells.background_of(code) as usize) {
                *count = count.saturating_sub(1);
            }
            histogram.add(value, 1)?;
        }

        let mut summary = histogram.finish();
        let Some(most) = summary.max_turns() else { return Ok(summary) };
        // A dense table names the lowest of the hardest codes, so this does too.
        let mut lowest = BinaryHeap::new();
        let mut add = |code| {
            lowest.push(Code(code));
            if lowest.len() > HARDEST {
                lowest.pop();
            }
        };
        if let Some(census) = census {
            // With custom moves the codes come in no order, but a listable lock has few enough.
            let mut left = if self.table.is_listable() && !self.table.lock().has_default_moves() {
                usize::MAX
            } else {
                HARDEST
            };
            census.each_at(most, |code| {
                if cells.find(code).is_none() {
                    add(code);
                    left -= 1;
                }
                left > 0
            });
        }
        for (code, _) in cells.stored().filter(|&(_, value)| value == most) {
            add(code);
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
