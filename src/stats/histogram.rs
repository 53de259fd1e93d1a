//! The histogram of a table's answers.

use std::ops::RangeInclusive;

use crate::format::UNREACHABLE;
use crate::limits::Claim;
use crate::{Code, Limits, Result, Table};

/// How many of the hardest codes a summary names.
pub(super) const HARDEST: usize = 10;

/// The distribution of a table's answers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Item `n` is the number of codes that take `n` turns. The list ends at the largest answer,
    /// and is empty if no code has a route.
    pub histogram: Vec<u64>,
    /// Up to ten of the codes that take the most turns, in ascending order.
    pub hardest: Vec<Code>,
}

impl Summary {
    /// Returns the number of codes that have a route.
    pub fn reachable(&self) -> u64 {
        self.histogram.iter().sum()
    }

    /// Returns the largest answer.
    pub fn max_turns(&self) -> Option<u32> {
        self.histogram.len().checked_sub(1).map(|turns| turns as u32)
    }

    /// Groups the histogram into at most `most` equal bins. Returns each bin's range of turns and
    /// its number of codes.
    pub fn bins(&self, most: usize) -> Vec<(RangeInclusive<u32>, u64)> {
        let width = self.histogram.len().div_ceil(most.max(1)).max(1);
        let runs = (0..).step_by(width).zip(self.histogram.chunks(width));
        runs.map(|(first, run)| (first..=first + run.len() as u32 - 1, run.iter().sum())).collect()
    }

    /// Turns the summary of a class's cells into that of one of its sets.
    pub(crate) fn seen_from(mut self, set: &Table<'_>) -> Self {
        for code in &mut self.hardest {
            *code = set.own_code(code.0);
        }
        self.hardest.sort_unstable();
        self
    }
}

/// A histogram that is still being counted.
pub(super) struct Histogram {
    pub counts: Vec<u64>,
    /// No answer can be this long. It limits the memory that a damaged cell can ask for.
    bound: u64,
    claim: Claim,
}

impl Histogram {
    /// Each turn beyond `counts` takes at least one of the table's `cells`.
    pub fn new(counts: Vec<u64>, cells: u64, limits: &Limits) -> Self {
        Self {
            bound: cells.saturating_add(counts.len() as u64),
            counts,
            claim: limits.empty_claim(),
        }
    }

    #[inline]
    pub fn add(&mut self, value: u32, codes: u64) -> Result<()> {
        if value >= UNREACHABLE {
            return Ok(());
        }
        let turns = value as usize;
        if turns >= self.counts.len() {
            ensure!(
                u64::from(value) < self.bound,
                Damaged,
                "the table is damaged: an answer is impossibly large"
            );
            let more = turns + 1 - self.counts.len();
            self.claim.reserve(&mut self.counts, more, "a histogram of this many turns")?;
            self.counts.resize(turns + 1, 0);
        }
        self.counts[turns] += codes;
        Ok(())
    }

    /// A summary that ends at the most turns, and has no hardest codes yet.
    pub fn finish(mut self) -> Summary {
        let most = self.counts.iter().rposition(|&count| count > 0);
        self.counts.truncate(most.map_or(0, |most| most + 1));
        self.counts.shrink_to_fit();
        Summary { histogram: self.counts, hardest: Vec::new() }
    }
}
