//! Counts a query's work and memory against its limits.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::bound::Bound;
use crate::limits::Claim;
use crate::{Advice, Error, Limits, Puzzle, Result};

/// The most memory that one more neighbour can take, in a map and a list that both double.
const NEIGHBOUR_BYTES: u64 = 92;
/// The limits are first looked at when a query has seen about this many neighbours.
const FIRST_CHECK: u64 = 2048;

/// Why a search stopped before it had the answer.
#[derive(Debug)]
pub(super) enum Stopped {
    /// It has expanded as many codes as it was allowed to.
    Spent,
    NoMemory(Error),
    Cancelled(Error),
}

/// Is told how many codes have been expanded. The wrapper keeps a searcher unwind safe: each query
/// begins afresh, whatever a report has done.
pub(super) type Progress = AssertUnwindSafe<Arc<dyn Fn(u64) + Send + Sync>>;

pub(super) struct Allowance {
    claim: Claim,
    /// The memory of the puzzle, unless it counts against the limits already.
    puzzle_bytes: u64,
    /// How many neighbours a code has.
    pub moves: u64,
    /// How many codes one query may expand.
    pub max_expanded: u64,
    /// If the calls are bounded, then `max_expanded` follows from this, and is for all the queries
    /// of a call together.
    pub bound: Option<Bound>,
    /// How many the search under way may expand, which can be fewer.
    stop_at: u64,
    /// How many this query has expanded.
    pub expanded: u64,
    /// How many all the earlier queries expanded together.
    pub earlier: u64,
    /// The limits are looked at only when `expanded` reaches this.
    next_check: u64,
    pub progress: Option<Progress>,
}

impl Allowance {
    pub fn new() -> Self {
        Self {
            claim: Limits::new().empty_claim(),
            puzzle_bytes: 0,
            moves: 1,
            max_expanded: u64::MAX,
            bound: None,
            stop_at: 0,
            expanded: 0,
            earlier: 0,
            next_check: 0,
            progress: None,
        }
    }

    pub fn limits(&self) -> &Limits {
        self.claim.limits()
    }

    pub fn set_limits(&mut self, limits: &Limits, puzzle: &Puzzle) {
        self.claim = limits.empty_claim();
        self.puzzle_bytes = puzzle.dead().bytes_outside(limits);
    }

    pub fn has_room_for(&self, bytes: u64) -> bool {
        self.limits().has_room_for(self.puzzle_bytes + bytes)
    }

    pub fn begin(&mut self) {
        self.earlier += std::mem::take(&mut self.expanded);
    }

    pub fn forget_work(&mut self) {
        self.earlier = 0;
        self.expanded = 0;
    }

    /// How many codes the query that has begun may expand.
    pub fn left(&self) -> u64 {
        let spent = if self.bound.is_some() { self.earlier } else { 0 };
        self.max_expanded.saturating_sub(spent)
    }

    /// The error of a query that has expanded all of those.
    pub fn gave_up(&self) -> Error {
        match self.bound {
            Some(bound) => bound.passed(),
            None => error!(Limit, "the search gave up after {} codes", self.expanded),
        }
    }

    /// Makes an earlier query, which expanded this many codes, count as the last one again.
    pub fn keep_as_last(&mut self, expanded: u64) {
        self.earlier = self.earlier + self.expanded - expanded;
        self.expanded = expanded;
    }

    /// Lets the query go on until it has expanded this many codes.
    pub fn stop_at(&mut self, expanded: u64) {
        self.stop_at = expanded.max(self.expanded);
        self.next_check = self.stop_at.min(self.expanded + FIRST_CHECK / self.moves.max(8));
    }

    /// Gives back the memory of a search that has been dropped.
    pub fn release(&mut self) {
        self.claim.shrink_to(self.puzzle_bytes);
    }

    /// Stops a search that is cancelled. One whose expansions are slow asks before each.
    pub fn poll(&self) -> Result<(), Stopped> {
        self.limits().poll().map_err(Stopped::Cancelled)
    }

    /// Counts one expansion by a search that holds `bytes()`.
    #[inline(always)]
    pub fn spend(&mut self, bytes: impl FnOnce() -> u64) -> Result<(), Stopped> {
        if self.expanded == self.next_check {
            self.check(bytes())?;
        }
        self.expanded += 1;
        Ok(())
    }

    /// Claims what the search may hold by the next check.
    #[cold]
    fn check(&mut self, bytes: u64) -> Result<(), Stopped> {
        let expanded = self.expanded;
        if expanded >= self.stop_at {
            return Err(Stopped::Spent);
        }
        let growth = (bytes / 8).max(FIRST_CHECK * NEIGHBOUR_BYTES);
        let work = format_args!("after {expanded} codes, going on with the search");
        self.poll()?;
        if let Some(report) = &self.progress {
            (report.0)(self.earlier + expanded);
        }
        let claimed = self.claim.require(self.puzzle_bytes + bytes + growth, work);
        claimed.map_err(|error| Stopped::NoMemory(error.advise(Advice::UseAnotherMethod)))?;
        let until_then = (growth / NEIGHBOUR_BYTES / self.moves).max(1);
        self.next_check = self.stop_at.min(expanded + until_then);
        Ok(())
    }
}
