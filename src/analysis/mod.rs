//! Figures about a whole table, and drawing codes from it.

mod pick;
mod summary;
mod verify;

pub use pick::Pick;
pub use summary::Summary;

use crate::{Code, Layout, Result, Table};

/// The largest lock of a compact table whose codes may all be listed.
const MAX_LISTED: u64 = 1 << 32;

impl Table<'_> {
    /// Every code with its turns, in ascending order. A compact table of more than 2^32 codes
    /// refuses.
    pub fn answers(&self) -> Result<impl Iterator<Item = (Code, Option<u32>)>> {
        const BATCH: u64 = 4096;
        let codes = self.lock().codes();
        ensure!(
            codes <= MAX_LISTED || self.layout() == Layout::Dense,
            Limit,
            "the lock is too large to list: it has {codes} codes, and the limit is {MAX_LISTED}; \
             query the codes that you need"
        );
        Ok((0..codes).step_by(BATCH as usize).flat_map(move |first| {
            let batch: Vec<Code> = (first..codes.min(first + BATCH)).map(Code).collect();
            let mut turns = vec![None; batch.len()];
            self.turns_many(&batch, &mut turns);
            batch.into_iter().zip(turns)
        }))
    }
}
