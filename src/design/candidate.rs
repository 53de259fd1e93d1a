//! A candidate: a random level that has not yet been checked against the conditions.

use std::sync::Arc;

use crate::Puzzle;
use crate::kernel::Dense;

pub(super) struct Candidate {
    /// It lacks the far end, so its table counts the turns of every code that could be that.
    pub puzzle: Puzzle,
    pub table: Arc<Dense>,
    pub far_end: u64,
}

impl Candidate {
    pub fn par(&self) -> u32 {
        self.table.cells().get(self.far_end)
    }
}
