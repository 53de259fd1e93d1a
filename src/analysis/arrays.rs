//! Answers as arrays of signed integers, with -1 for none, as numpy and the like want them.

use super::scan::Scan;
use crate::format::UNREACHABLE;
use crate::limits::{prefer_huge_pages, zeroed};
use crate::{Code, Limits, LockBuf, Result, SharedFile, Table, threads};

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
            let mut turns = [None; BATCH];
            for (codes, out) in codes.chunks(BATCH).zip(out.chunks_mut(BATCH)) {
                self.lock().check(codes.iter().copied().max().unwrap_or_default())?;
                self.turns_many(codes, &mut turns[..codes.len()]);
                to_signed(turns.iter().map(|turns| turns.unwrap_or(UNREACHABLE)), out)?;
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
        Scan::new(self, limits)?.each(|first, values| {
            to_signed(values.iter().copied(), &mut all[first as usize..][..values.len()])?;
            limits.poll()
        })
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
        let refuse = |why| {
            error!(Ambiguous, "{why}")
                .advise(crate::Advice::ChooseSet)
                .advise(crate::Advice::ChooseDeadEnds)
        };
        let first = file.sets().next().ok_or_else(|| refuse("the file has no named sets"))??;
        for setup in file.setups() {
            let setup = setup?;
            if (setup.lock().tops, setup.lock().labels) != (first.lock().tops, first.lock().labels)
            {
                return Err(refuse("the sets do not share a lock"));
            }
        }
        Ok(first.lock().into())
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

/// Setting the last bit of "unreachable" makes it all ones, like a dead end, and so -1.
#[inline]
fn to_signed(values: impl Iterator<Item = u32>, out: &mut [i32]) -> Result<()> {
    let mut fits = true;
    for (out, value) in out.iter_mut().zip(values) {
        *out = (value | u32::from(value == UNREACHABLE)) as i32;
        fits &= *out >= -1;
    }
    ensure!(fits, Limit, "an answer is too long for 32 signed bits");
    Ok(())
}
