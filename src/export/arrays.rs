//! Answers as arrays of signed integers, with -1 for none, as numpy and the like want them.

use crate::format::{DEAD, UNREACHABLE};
use crate::limits::{prefer_huge_pages, zeroed};
use crate::table::Scan;
use crate::{Advice, Code, Limits, Lock, LockBuf, Result, SharedFile, Table, TableFile, threads};

/// How many codes are looked up at a time, and how many are one thread's job.
const BATCH: usize = 1 << 10;
const SHARE: usize = 1 << 18;

impl Table<'_> {
    /// [`turns_many`](Self::turns_many) as signed integers, on all threads for a long list.
    ///
    /// # Errors
    ///
    /// `Invalid` if a code is outside the lock, and `Limit` for an answer of 2^31 turns or more.
    ///
    /// # Panics
    ///
    /// If the two slices differ in length.
    pub fn signed_turns(&self, codes: &[Code], out: &mut [i32]) -> Result<()> {
        assert_eq!(codes.len(), out.len(), "every code needs one place for its answer");
        let look_up = |(codes, out): (&[Code], &mut [i32])| {
            for (codes, out) in codes.chunks(BATCH).zip(out.chunks_mut(BATCH)) {
                self.lock().check(codes.iter().copied().max().unwrap_or_default())?;
                self.look_up::<u32>(codes.iter().map(|code| code.0), bytemuck::cast_slice_mut(out));
                to_signed(out, -1)?;
            }
            Ok(())
        };
        threads::map(codes.chunks(SHARE).zip(out.chunks_mut(SHARE)), look_up).into_iter().collect()
    }

    /// Every answer, indexed by code.
    ///
    /// # Errors
    ///
    /// `Limit` if they cannot fit in memory, and `Cancelled` if the limits say so.
    pub fn to_vec(&self, limits: &Limits) -> Result<Vec<i32>> {
        let mut all = allocate(self.lock().codes(), limits)?;
        self.fill(&mut all, limits)?;
        Ok(all)
    }

    fn fill(&self, all: &mut [i32], limits: &Limits) -> Result<()> {
        let scan = Scan::new(self, limits)?;
        for (block, values) in (0..).zip(all.chunks_mut(scan.block_codes)) {
            limits.poll()?;
            scan.fill(block, bytemuck::cast_slice_mut(values));
            to_signed(values, -1)?;
        }
        Ok(())
    }
}

impl TableFile<&[u8]> {
    /// The lock of the first set, if there is one and all the others have its wheels and labels.
    pub(crate) fn wheels_of_all_sets(&self) -> Result<Option<Lock<'_>>> {
        if self.sets().len() == 0 {
            return Ok(None);
        }
        let directory = self.directory()?;
        let first = directory.setup(directory.set(0)?.setup)?.lock;
        for setup in self.setups() {
            let setup = setup?;
            if (setup.lock().tops, setup.lock().labels) != (first.tops, first.labels) {
                return Ok(None);
            }
        }
        Ok(Some(first))
    }
}

impl SharedFile {
    /// The lock of all the sets.
    ///
    /// # Errors
    ///
    /// `Ambiguous`, with advice, if they have different wheels or there are none.
    pub fn common_lock(&self) -> Result<LockBuf> {
        let file = self.view();
        if let Some(lock) = file.wheels_of_all_sets()? {
            return Ok(lock.into());
        }
        let why = match file.sets().len() {
            0 => "the file has no named sets",
            _ => "the sets do not share a lock",
        };
        Err(error!(Ambiguous, "{why}").advise(Advice::ChooseSet).advise(Advice::ChooseDeadEnds))
    }

    /// Every answer of every set: a row a set, indexed by code.
    ///
    /// # Errors
    ///
    /// As [`common_lock`](Self::common_lock) and [`Table::to_vec`], and `Damaged` if a set is.
    pub fn to_vec(&self, limits: &Limits) -> Result<Vec<i32>> {
        let codes = self.common_lock()?.as_lock().codes();
        let mut all = allocate(codes.saturating_mul(self.view().sets().len() as u64), limits)?;
        let rows = all.chunks_mut(codes as usize).enumerate();
        let filled =
            threads::map(rows, |(number, row)| self.nth_set(number)?.view().fill(row, limits));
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
    ensure!(fits, Limit, "an answer is too long for 32 signed bits");
    Ok(())
}
