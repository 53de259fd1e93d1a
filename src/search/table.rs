//! The table that `auto` builds once that is cheaper than searching on.
//!
//! It has a cell for each code. Where a puzzle lists only its allowed codes, it has a cell for each of
//! those, so that its time and memory follow the list.

use crate::format::{DEAD, UNREACHABLE};
use crate::kernel::{Dense, Job};
use crate::limits::Claim;
use crate::lock::Steps;
use crate::{Limits, Puzzle, Result};

pub(super) enum OwnTable {
    OfLock(Dense),
    OfAllowed { puzzle: Puzzle, cells: Vec<u32>, _claim: Claim },
}

impl OwnTable {
    pub fn build(puzzle: &Puzzle, limits: &Limits) -> Result<Self> {
        let Some(allowed) = puzzle.dead().allowed() else {
            return Job::new(puzzle, limits).dense().map(Self::OfLock);
        };
        let _claim = limits.claim(12 * allowed.len() as u64, "a table of the allowed codes")?;
        let steps = Steps::new(puzzle.lock(), puzzle.setup().has_goals());
        let mut cells = vec![UNREACHABLE; allowed.len()];
        let mut queue = Vec::with_capacity(allowed.len());
        let mut reach = |queue: &mut Vec<(u32, u32)>, code, turns| {
            if let Ok(place) = allowed.binary_search(&code)
                && cells[place] == UNREACHABLE
            {
                cells[place] = turns;
                queue.push((place as u32, turns));
            }
        };
        puzzle.live_origins().for_each(|origin| reach(&mut queue, origin, 0));
        let mut head = 0;
        while let Some(&(place, turns)) = queue.get(head) {
            limits.poll()?;
            steps.each(allowed[place as usize], |next, _| reach(&mut queue, next, turns + 1));
            head += 1;
        }
        Ok(Self::OfAllowed { puzzle: puzzle.clone(), cells, _claim })
    }

    #[inline]
    pub fn get(&self, code: u64) -> u32 {
        match self {
            Self::OfLock(dense) => dense.cells().get(code),
            Self::OfAllowed { puzzle, cells, .. } => {
                let allowed = puzzle.dead().allowed().unwrap_or_default();
                allowed.binary_search(&code).map_or(DEAD, |place| cells[place])
            }
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::OfLock(dense) => dense.bytes.len(),
            Self::OfAllowed { cells, .. } => size_of_val(&cells[..]),
        }
    }
}
