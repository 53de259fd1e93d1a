//! Which layout a table gets. It depends on the puzzle alone, never on the machine.

use std::fmt;

use crate::kernel::repair::{MAX_CHANGED, MAX_DEAD};
use crate::{Contents, Layout, Puzzle};

/// Up to this many codes, a lone table is dense unless told otherwise.
const LONE_DENSE: u64 = 256 << 20;
/// The same for a table among several.
const SHARED_DENSE: u64 = 64 << 10;
/// Unless it is asked for, a compact table must take no longer to make than a dense one. Storing a
/// dead end takes about as long as writing this many dense cells.
const CODES_PER_DEAD: u64 = 128;
/// The same for a cell that the dead ends change.
const CODES_PER_CHANGED: u64 = 1024;
/// This many cells are always allowed.
const FEW: u64 = 128;

/// Why a puzzle gets no compact table.
#[derive(Clone, Copy)]
pub(super) enum NotCompact {
    NoClosedForm,
    TooManyDeadEnds(u64),
    /// The dead ends change more than this many other cells.
    ChangesMoreThan(u64),
    NoSmaller,
}

impl fmt::Display for NotCompact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the compact layout ")?;
        match self {
            Self::NoClosedForm => f.write_str("needs default moves, and one start or goal"),
            Self::TooManyDeadEnds(dead) => write!(f, "does not suit as many as {dead} dead ends"),
            Self::ChangesMoreThan(budget) => write!(
                f,
                "cannot hold these dead ends: as a wall or a maze does, they change more than \
                 {budget} other answers"
            ),
            Self::NoSmaller => f.write_str("is no smaller"),
        }
    }
}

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
    pub fn compact_budget(self, puzzle: &Puzzle) -> Result<u64, NotCompact> {
        let dead = puzzle.dead().count();
        let codes = puzzle.lock().codes();
        let mut most_dead = MAX_DEAD;
        let mut most_changed = MAX_CHANGED;
        if self.forced.is_none() {
            most_dead = (codes / CODES_PER_DEAD).clamp(FEW, MAX_DEAD);
            most_changed = (codes / CODES_PER_CHANGED).clamp(FEW, MAX_CHANGED);
        }
        if puzzle.setup().centre().is_none() {
            return Err(NotCompact::NoClosedForm);
        }
        let least_bytes = Layout::Compact.least_bytes(puzzle.lock(), dead);
        if dead > most_dead || least_bytes >= self.most_bytes(puzzle) {
            return Err(NotCompact::TooManyDeadEnds(dead));
        }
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
