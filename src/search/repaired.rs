//! Represents every answer of a huge lock with few dead ends, as the closed form plus the cells
//! that the dead ends change.

use rustc_hash::FxHashMap;

use crate::closed_form::ClosedForm;
use crate::format::Background;
use crate::kernel::{SMALL, repair};
use crate::limits::Claim;
use crate::{ErrorKind, Limits, Puzzle, Result};

/// The most dead ends, and the most cells that they may change.
const BUDGET: u64 = 1 << 14;
/// What a map takes for each entry that it has room for.
const ENTRY_BYTES: u64 = 20;

pub(super) struct Repaired {
    changed: FxHashMap<u64, u32>,
    _claim: Claim,
}

impl Repaired {
    /// The puzzle must have default moves and one origin. Returns `None` if many cells differ from
    /// the closed form, if the lock is so small that its table is quickly made, or if the cells do not
    /// fit in memory: they are only a short cut, and searching gives the same.
    pub fn if_cheap(puzzle: &Puzzle, limits: &Limits) -> Result<Option<Self>> {
        if puzzle.lock().codes() <= SMALL || puzzle.dead().count() > BUDGET {
            return Ok(None);
        }
        let mut claim = limits.empty_claim();
        let found = match repair::differences(puzzle, BUDGET, &mut claim) {
            Ok(Some(found)) if found.background == Background::ClosedForm => found,
            Ok(_) => return Ok(None),
            Err(error) if error.kind() == ErrorKind::Limit => return Ok(None),
            Err(error) => return Err(error),
        };
        let changed: FxHashMap<u64, u32> = found.cells.into_iter().collect();
        claim.shrink_to(changed.capacity() as u64 * ENTRY_BYTES);
        Ok(Some(Self { changed, _claim: claim }))
    }

    pub fn value(&self, form: &ClosedForm<'_>, code: u64) -> u32 {
        match self.changed.get(&code) {
            Some(&value) => value,
            None => form.turns(code),
        }
    }
}
