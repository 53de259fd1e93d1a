//! Computes the statistics of all the sets in a file.

use rustc_hash::FxHashMap;

use super::audit::{self, Stats};
use super::histogram::Summary;
use super::summary;
use crate::limits::Claim;
use crate::{Result, SharedFile, Table, TableFile, threads};

/// The cache of summaries is emptied when it takes more memory than this.
const ROOM: usize = 32 << 20;
/// What a summary takes besides its histogram, with room for the map to double.
const ENTRY_BYTES: usize = 320;
/// Tables of up to this size, with a byte a code, are counted several at a time on all threads.
const SMALL_TABLE: u64 = 1 << 20;
const SETS_AHEAD: usize = 256;
/// The most that the summary of such a table takes.
const SMALL_SUMMARY: usize = 2048 + ENTRY_BYTES;

impl SharedFile {
    /// Returns the statistics of every set in order. Sets of one class share the counting work.
    pub fn stats(&self) -> impl Iterator<Item = Result<Stats>> + use<> {
        let file = self.clone();
        let mut cache = Summaries::new(&file);
        (0..self.sets().len()).map(move |number| {
            let set = TableFile::nth_set(&file, number)?;
            set.limits.poll()?;
            if !cache.by_class.contains_key(&set.class()) {
                cache.count_ahead(&file, number, set)?;
            }
            let summary = cache.by_class[&set.class()].clone().seen_from(&set);
            Ok(Stats { summary, audit: audit::of(&set)? })
        })
    }
}

struct Summaries {
    by_class: FxHashMap<usize, Summary>,
    bytes: usize,
    claim: Claim,
}

impl Summaries {
    fn new(file: &SharedFile) -> Self {
        Self { by_class: FxHashMap::default(), bytes: 0, claim: file.guards.limits.empty_claim() }
    }

    /// Counts the class of a set, and the new classes of the small sets that follow it.
    fn count_ahead(&mut self, file: &SharedFile, number: usize, set: Table<'_>) -> Result<()> {
        if self.bytes > set.limits.buffer(ROOM) {
            *self = Self::new(file);
        }
        let most = set.limits.buffer(SETS_AHEAD * SMALL_SUMMARY) / SMALL_SUMMARY;
        let is_small =
            |set: &Table<'_>| set.cells.as_bytes().is_some() && set.size() <= SMALL_TABLE;
        // A damaged set ends the look-ahead, and is reported in its turn.
        let later = (number + 1..number + most)
            .map_while(|later| TableFile::nth_set(file, later).ok().filter(is_small));
        let mut new: FxHashMap<_, _> = later.chain([set]).map(|set| (set.class(), set)).collect();
        new.retain(|class, _| !self.by_class.contains_key(class));

        let is_long = new.values().map(Table::size).sum::<u64>() >= SMALL_TABLE;
        let count = |set: &Table<'_>| (set.class(), summary::of_cells(set));
        for (class, summary) in threads::map_if(is_long, new.values(), count) {
            let summary = summary?;
            let histogram_bytes = size_of_val(&summary.histogram[..]);
            self.bytes += ENTRY_BYTES + histogram_bytes;
            // The caller gets a copy.
            let bytes = (self.bytes + histogram_bytes).next_multiple_of(1 << 16);
            self.claim.require(bytes as u64, "counting the answers of this many sets")?;
            self.by_class.insert(class, summary);
        }
        Ok(())
    }
}
