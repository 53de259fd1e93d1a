//! The sets of a file, kept at hand for queries that each name their own.

use super::{SharedFile, SharedTable};
use crate::Result;

/// At most this many sets are kept at a time.
const MOST_KEPT: usize = 1 << 14;

/// Chooses a file's sets by number, in a few nanoseconds for one that it has chosen lately.
#[derive(Clone, Debug)]
pub struct SetCache {
    file: SharedFile,
    /// A set can only be in the slot that its number's last bits give.
    slots: Vec<Option<(usize, SharedTable)>>,
}

impl SetCache {
    /// An empty cache for this file.
    pub fn new(file: &SharedFile) -> Self {
        Self {
            file: file.clone(),
            slots: vec![None; file.view().sets().len().next_power_of_two().min(MOST_KEPT)],
        }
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
