//! Every answer of a huge lock with few dead ends: the closed form, and the cells that they change.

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

pub(super) struct Repaired<'a> {
    form: ClosedForm<'a>,
    changed: FxHashMap<u64, u32>,
    _claim: Claim,
}

impl<'a> Repaired<'a> {
    /// `None` unless the lock has default moves and one origin, and few cells differ from the
    /// closed form. It is also `None` if the lock is so small that its table is quickly made, or if
    /// the cells do not fit in memory: they are only a short cut, and searching gives the same.
    pub fn if_cheap(puzzle: &'a Puzzle, limits: &Limits) -> Result<Option<Self>> {
        let Some(form) = ClosedForm::of_default_moves(puzzle.setup()) else { return Ok(None) };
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
        Ok(Some(Self { form, changed, _claim: claim }))
    }

    pub fn value(&self, code: u64) -> u32 {
        match self.changed.get(&code) {
            Some(&value) => value,
            None => self.form.turns(code),
        }
    }
}
