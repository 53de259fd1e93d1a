//! Exports answers as arrays of signed integers, with -1 for no route.

use crate::format::{DEAD, UNREACHABLE};
use crate::limits::{prefer_huge_pages, zeroed};
use crate::table::Scan;
use crate::{Advice, Limits, Lock, LockBuf, Result, SharedFile, Table, threads};

/// [`Table::to_vec`].
pub(crate) fn of(table: &Table<'_>) -> Result<Vec<i32>> {
    let mut all = allocate(table.lock().codes(), table.limits)?;
    fill(table, &mut all)?;
    Ok(all)
}

fn fill(table: &Table<'_>, all: &mut [i32]) -> Result<()> {
    let scan = Scan::new(table)?;
    for (block, values) in (0..).zip(all.chunks_mut(scan.block_codes)) {
        table.limits.poll()?;
        scan.fill(block, bytemuck::cast_slice_mut(values));
        to_signed(values, -1)?;
    }
    Ok(())
}

impl SharedFile {
    /// The lock of the first set, if there is one and all the others have its wheels and labels.
    pub(crate) fn wheels_of_all_sets(&self) -> Result<Option<Lock<'_>>> {
        if self.sets().len() == 0 {
            return Ok(None);
        }
        let directory = self.directory()?;
        let first = directory.setup(directory.set(0)?.setup)?.lock;
        for number in 0..self.header.setups {
            let lock = directory.setup(number)?.lock;
            if (lock.tops, lock.labels) != (first.tops, first.labels) {
                return Ok(None);
            }
        }
        Ok(Some(first))
    }

    /// Returns the lock that all the sets share.
    ///
    /// # Errors
    ///
    /// `Ambiguous` if the sets have different wheels, or if the file has no named sets.
    pub fn common_lock(&self) -> Result<LockBuf> {
        if let Some(lock) = self.wheels_of_all_sets()? {
            return Ok(lock.into());
        }
        let error = match self.sets().len() {
            0 => error!(Ambiguous, "the file has no named sets"),
            _ => error!(Ambiguous, "the sets do not share a lock").advise(Advice::ChooseSet),
        };
        Err(error.advise(Advice::ChooseDeadEnds))
    }

    /// Returns every answer of every set, with one row for each set, indexed by code.
    ///
    /// # Errors
    ///
    /// The errors of [`common_lock`](Self::common_lock) and [`Table::to_vec`], and `Damaged` if a
    /// set is damaged.
    pub fn to_vec(&self) -> Result<Vec<i32>> {
        let codes = self.common_lock()?.as_lock().codes();
        let count = codes.saturating_mul(self.sets().len() as u64);
        let mut all = allocate(count, &self.guards.limits)?;
        let rows = all.chunks_mut(codes as usize).enumerate();
        let filled = threads::map(rows, |(number, row)| fill(self.nth_set(number)?.view(), row));
        filled.into_iter().collect::<Result<()>>()?;
        Ok(all)
    }
}

fn allocate(count: u64, limits: &Limits) -> Result<Vec<i32>> {
    limits.claim(count.saturating_mul(4), format_args!("an array of {count} answers"))?;
    let mut all = zeroed(count as usize)?;
    prefer_huge_pages(&mut all);
    Ok(all)
}

/// Makes cells' values, cast as they are, into turns, -1 for an unreachable code, and `dead`.
#[inline]
pub(crate) fn to_signed(values: &mut [i32], dead: i32) -> Result<()> {
    let mut fits = true;
    for value in values {
        fits &= *value >= UNREACHABLE as i32;
        *value = if *value == DEAD as i32 { dead } else { (*value).max(-1) };
    }
    ensure!(fits, Limit, "an answer does not fit in a signed 32-bit integer");
    Ok(())
}
