//! The table that `auto` builds once that is cheaper than further searches.
//!
//! The table has a cell for each code. If the puzzle lists its allowed codes, only those get cells,
//! so that time and memory are proportional to the list.

use rustc_hash::FxHashMap;

use crate::format::{DEAD, UNREACHABLE};
use crate::kernel::{Dense, Job};
use crate::limits::Claim;
use crate::lock::Steps;
use crate::{Limits, Puzzle, Result};

const WORK: &str = "a table of the allowed codes";

pub(super) enum OwnTable {
    OfLock(Dense),
    OfAllowed(FxHashMap<u64, u32>, Claim),
}

impl OwnTable {
    pub fn build(puzzle: &Puzzle, limits: &Limits) -> Result<Self> {
        let Some(allowed) = puzzle.dead().allowed() else {
            return Job::new(puzzle, limits).dense().map(Self::OfLock);
        };
        let (mut cells, mut claim) = (FxHashMap::default(), limits.empty_claim());
        claim.reserve_map(&mut cells, allowed.len(), WORK)?;
        let _queue_claim = limits.claim(16 * allowed.len() as u64, WORK)?;
        let mut queue = Vec::with_capacity(allowed.len());
        cells.extend(allowed.iter().map(|&code| (code, UNREACHABLE)));
        let mut reach = |queue: &mut Vec<_>, code, turns| {
            if let Some(cell @ &mut UNREACHABLE) = cells.get_mut(&code) {
                *cell = turns;
                queue.push((code, turns));
            }
        };
        puzzle.live_origins().for_each(|origin| reach(&mut queue, origin, 0));
        let steps = Steps::new(puzzle.lock(), puzzle.setup().has_goals());
        let mut head = 0;
        while let Some(&(code, turns)) = queue.get(head) {
            limits.poll()?;
            steps.each(code, |next, _| reach(&mut queue, next, turns + 1));
            head += 1;
        }
        Ok(Self::OfAllowed(cells, claim))
    }

    #[inline]
    pub fn get(&self, code: u64) -> u32 {
        match self {
            Self::OfLock(dense) => dense.cells().get(code),
            Self::OfAllowed(cells, _) => cells.get(&code).copied().unwrap_or(DEAD),
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::OfLock(dense) => dense.bytes.len(),
            Self::OfAllowed(_, claim) => claim.bytes() as usize,
        }
    }
}
