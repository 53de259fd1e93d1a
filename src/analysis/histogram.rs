//! How many codes take each number of turns, so far.

use crate::format::UNREACHABLE;
use crate::limits::Claim;
use crate::{Limits, Result, Summary};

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
                "the table is damaged: a cell holds more turns than it could"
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
