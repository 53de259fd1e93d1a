//! Which layout a table gets. It depends on the puzzle alone, never on the machine.

use crate::kernel::repair::{MAX_CHANGED, MAX_DEAD};
use crate::{Contents, Layout, Puzzle, Result};

/// Up to this many codes, a lone table is dense unless told otherwise.
const LONE_DENSE: u64 = 256 << 20;
/// The same for a table among several.
const SHARED_DENSE: u64 = 64 << 10;

#[derive(Clone, Copy)]
pub(super) struct Policy {
    /// The layout that was asked for.
    pub forced: Option<Layout>,
    /// The size past which a compact table is tried.
    dense_limit: u64,
}

impl Policy {
    pub fn new(forced: Option<Layout>, contents: Contents, is_lone: bool) -> Self {
        let dense_limit = match contents {
            Contents::Every => 0,
            _ if is_lone => LONE_DENSE,
            _ => SHARED_DENSE,
        };
        Self { forced, dense_limit }
    }

    /// The layout to try first. Unless it was forced, dense is the fallback.
    pub fn first_choice(self, puzzle: &Puzzle) -> Layout {
        let is_large = puzzle.lock().codes() > self.dense_limit;
        self.forced.unwrap_or(if is_large { Layout::Compact } else { Layout::Dense })
    }

    /// The size that a compact table must stay under.
    pub fn most_bytes(self, puzzle: &Puzzle) -> u64 {
        if self.forced.is_some() { u64::MAX } else { puzzle.lock().codes() }
    }

    /// How many live cells a compact table may store, or why the puzzle cannot have one.
    pub fn compact_budget(self, puzzle: &Puzzle) -> Result<u64> {
        let (dead, most_bytes) = (puzzle.dead().count(), self.most_bytes(puzzle));
        ensure!(
            puzzle.setup().centre().is_some(),
            Unsupported,
            "the compact layout needs default moves, and one start or goal"
        );
        ensure!(
            dead <= MAX_DEAD && Layout::Compact.least_bytes(puzzle.lock(), dead) < most_bytes,
            Unsupported,
            "the compact layout does not suit as many as {dead} dead ends"
        );
        // Each stored cell takes more than four bytes.
        Ok(MAX_CHANGED.min(most_bytes / 4))
    }

    /// The least that the puzzle's table can take.
    pub fn least_bytes(self, puzzle: &Puzzle) -> u64 {
        let layout = if self.compact_budget(puzzle).is_ok() {
            self.first_choice(puzzle)
        } else {
            Layout::Dense
        };
        layout.least_bytes(puzzle.lock(), puzzle.dead().count())
    }
}
