//! The sets of a file, kept at hand for queries that each name their own.

use super::{SharedFile, SharedTable};
use crate::Result;
#[cfg(feature = "input")]
use crate::limits::{Claim, Limits};

/// At most this many sets are kept at a time.
const MOST_KEPT: usize = 1 << 14;
/// What one kept set takes, roughly.
#[cfg(feature = "input")]
const SET_BYTES: usize = 768;

/// Chooses a file's sets by number, in a few nanoseconds for one that it has chosen lately.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct SetCache {
    file: SharedFile,
    /// A set can only be in the slot that its number's last bits give.
    slots: Vec<Option<(usize, SharedTable)>>,
}

impl SetCache {
    /// An empty cache for this file.
    pub fn new(file: &SharedFile) -> Self {
        Self::keeping(MOST_KEPT, file)
    }

    /// A cache that takes only a small share of the limits, with the claim to keep beside it.
    #[cfg(feature = "input")]
    pub(crate) fn within(file: &SharedFile, limits: &Limits) -> Result<(Self, Claim)> {
        let room = limits.buffer(MOST_KEPT * SET_BYTES) / SET_BYTES;
        let cache = Self::keeping(1 << room.max(1).ilog2(), file);
        let claim =
            limits.claim((cache.slots.len() * SET_BYTES) as u64, "keeping the sets at hand")?;
        Ok((cache, claim))
    }

    /// A power of two.
    #[cfg(feature = "input")]
    pub(super) fn slot_count(&self) -> usize {
        self.slots.len()
    }

    /// `most` is a power of two.
    fn keeping(most: usize, file: &SharedFile) -> Self {
        let slots = file.view().sets().len().next_power_of_two().min(most);
        Self { file: file.clone(), slots: vec![None; slots] }
    }

    /// The set of this number, counted from 0.
    ///
    /// # Errors
    ///
    /// As [`SharedFile::nth_set`].
    #[inline]
    pub fn nth_set(&mut self, number: usize) -> Result<&SharedTable> {
        let mask = self.slots.len() - 1;
        let slot = &mut self.slots[number & mask];
        slot.take_if(|(kept, _)| *kept != number);
        match slot {
            Some((_, table)) => Ok(table),
            None => Ok(&slot.insert((number, self.file.nth_set(number)?)).1),
        }
    }
}
