//! Holds an open file's limits, and tests each table against its CRC when the table is first
//! chosen.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::format::{Directory, Header};
use crate::{Limits, Result};

/// Receives how many bytes of a large table are checked, and its size.
type CheckProgress = dyn Fn(u64, u64) + Send + Sync;

#[derive(Clone, Default)]
pub(crate) struct Guards {
    /// A bit for each class that has passed its check, and then one for the directory. Clones share
    /// them. `None` if nothing is to be checked.
    pub passed: Option<Arc<[AtomicU64]>>,
    pub limits: Limits,
    pub progress: Option<Arc<CheckProgress>>,
    /// `None` unless the bytes are a mapped file.
    #[cfg(feature = "mmap")]
    pub watch: Option<Arc<super::map::Watch>>,
}

impl Guards {
    /// Marks this many classes as still to be checked.
    pub fn expect(&mut self, classes: u32) {
        self.passed = Some((0..=classes / 64).map(|_| AtomicU64::new(0)).collect());
    }

    /// Checks the cells of a class, unless they have passed already.
    #[inline]
    pub fn check(&self, directory: &Directory<'_>, class: u32) -> Result<()> {
        self.once(class, || {
            let (record, cells) = directory.class(class)?;
            record.check_cells(class, self.crc(cells)?)
        })
    }

    /// Checks the whole directory, unless it has passed already.
    #[inline]
    pub fn check_directory(&self, directory: &Directory<'_>, header: &Header) -> Result<()> {
        self.once(header.classes, || directory.check(header))
    }

    #[inline]
    fn once(&self, number: u32, check: impl FnOnce() -> Result<()>) -> Result<()> {
        let bit = 1 << (number % 64);
        let word = self.passed.as_ref().and_then(|passed| passed.get(number as usize / 64));
        if let Some(word) = word.filter(|word| word.load(Relaxed) & bit == 0) {
            check()?;
            word.fetch_or(bit, Relaxed);
        }
        Ok(())
    }

    /// The CRC of some cells. Many are shared out between the threads, a round at a time.
    #[cfg(not(target_family = "wasm"))]
    pub fn crc(&self, cells: &[u8]) -> Result<u32> {
        /// One thread's job. Starting the threads takes about as long as one of these.
        const SHARE: usize = 8 << 20;
        /// Progress is reported, and cancelling is noticed, after this many bytes.
        const ROUND: usize = 32 * SHARE;

        if cells.len() <= SHARE {
            return Ok(crate::hash::crc(cells));
        }
        let hash = |share| {
            let mut part = crc32fast::Hasher::new();
            part.update(share);
            part
        };
        let mut whole = crc32fast::Hasher::new();
        let mut done = 0;
        for round in cells.chunks(ROUND) {
            self.limits.poll()?;
            for part in crate::threads::map(round.chunks(SHARE), hash) {
                whole.combine(&part);
            }
            done += round.len() as u64;
            if let Some(report) = self.progress.as_ref().filter(|_| cells.len() > ROUND) {
                report(done, cells.len() as u64);
            }
        }
        Ok(whole.finalize())
    }

    #[cfg(target_family = "wasm")]
    pub fn crc(&self, cells: &[u8]) -> Result<u32> {
        Ok(crate::hash::crc(cells))
    }
}
