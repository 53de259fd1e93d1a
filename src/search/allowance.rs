//! Counts a query's work and memory against its limits.

use std::sync::Arc;

use super::bound::Bound;
use crate::limits::Claim;
use crate::{Advice, Error, Limits, Puzzle, Result};

/// The most memory that one more neighbour can take, in a map and a list that both double.
const NEIGHBOUR_BYTES: u64 = 92;
/// The limits are first looked at when a query has seen about this many neighbours. With twice as
/// many, a search of the classic lock would claim enough memory to need calls to the system.
const FIRST_CHECK: u64 = 1024;

/// Why a search stopped before it had the answer.
#[derive(Debug)]
pub(super) enum Stopped {
    /// It has expanded as many codes as it was allowed to.
    Spent,
    NoMemory(Error),
    Cancelled(Error),
}

pub(super) struct Allowance {
    claim: Claim,
    /// The memory of the puzzle, unless it counts against the limits already.
    puzzle_bytes: u64,
    /// How many neighbours a code has.
    pub moves: u64,
    pub bound: Option<Bound>,
    /// How many codes the bound lets one call expand. The first query works it out.
    pub most_in_call: Option<u64>,
    /// How many codes were expanded before the call that is under way.
    before_call: u64,
    /// How many the search under way may expand, which can be fewer.
    stop_at: u64,
    /// How many this query has expanded.
    pub expanded: u64,
    /// How many all the earlier queries expanded together.
    pub earlier: u64,
    /// How many of all those were on a direct walk.
    pub walked: u64,
    /// The limits are looked at only when `expanded` reaches this.
    next_check: u64,
    /// Is told how many codes have been expanded.
    pub progress: Option<Arc<dyn Fn(u64) + Send + Sync>>,
}

impl Allowance {
    #[inline]
    pub fn new() -> Self {
        Self {
            claim: Limits::new().empty_claim(),
            puzzle_bytes: 0,
            moves: 1,
            bound: None,
            most_in_call: None,
            before_call: 0,
            stop_at: 0,
            expanded: 0,
            earlier: 0,
            walked: 0,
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

    /// A call may take several queries, which share its bound.
    pub fn begin_call(&mut self) {
        self.before_call = self.earlier + self.expanded;
    }

    /// How many codes the call's earlier queries have expanded.
    pub fn spent_in_call(&self) -> u64 {
        self.earlier - self.before_call
    }

    /// How many codes this query may expand before all queries together have done so much `work`.
    /// A code on a direct walk counts as an eighth.
    pub fn left_of(&self, work: u64) -> u64 {
        (work + self.walked - self.walked / 8).saturating_sub(self.earlier)
    }

    /// How many codes the query that has begun may expand.
    pub fn left(&self) -> u64 {
        self.most_in_call.map_or(u64::MAX, |most| most.saturating_sub(self.spent_in_call()))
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
        let work = format_args!("after {expanded} codes, continuing the search");
        self.poll()?;
        if let Some(report) = &self.progress {
            report(self.earlier + expanded);
        }
        let claimed = self.claim.require(self.puzzle_bytes + bytes + growth, work);
        claimed.map_err(|error| Stopped::NoMemory(error.advise(Advice::UseAnotherMethod)))?;
        let until_then = (growth / NEIGHBOUR_BYTES / self.moves).max(1);
        self.next_check = self.stop_at.min(expanded + until_then);
        Ok(())
    }
}
