//! Which layout a table gets. It depends on the puzzle alone, never on the machine.

use crate::kernel::repair::{MAX_CHANGED, MAX_DEAD};
use crate::{Contents, Layout, Puzzle, Result};

/// Up to this many codes, a lone table is dense unless told otherwise.
const LONE_DENSE: u64 = 256 << 20;
/// The same for a table among several.
const SHARED_DENSE: u64 = 64 << 10;
/// Unless it is asked for, a compact table must cost no more time than a dense one. A dead end takes
/// about as long as this many dense cells, and a changed cell as that many.
const CODES_PER_DEAD: u64 = 128;
const CODES_PER_CHANGED: u64 = 1024;
/// This many cells are always allowed.
const FEW: u64 = 128;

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
        let (dead, codes) = (puzzle.dead().count(), puzzle.lock().codes());
        let (most_dead, most_changed) = match self.forced {
            Some(_) => (MAX_DEAD, MAX_CHANGED),
            None => (
                (codes / CODES_PER_DEAD).clamp(FEW, MAX_DEAD),
                (codes / CODES_PER_CHANGED).clamp(FEW, MAX_CHANGED),
            ),
        };
        ensure!(
            puzzle.setup().centre().is_some(),
            Unsupported,
            "the compact layout needs default moves, and one start or goal"
        );
        ensure!(
            dead <= most_dead
                && Layout::Compact.least_bytes(puzzle.lock(), dead) < self.most_bytes(puzzle),
            Unsupported,
            "the compact layout does not suit as many as {dead} dead ends"
        );
        Ok(most_changed)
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
