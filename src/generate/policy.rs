//! Chooses a table's layout. The choice depends only on the puzzle, never on the machine.

use std::fmt;

use crate::closed_form::{ClosedForm, Derivation, NoClosedForm};
use crate::kernel::repair::{MAX_CHANGED, MAX_DEAD};
use crate::{Contents, Layout, Puzzle};

/// The figures that `auto` goes by, for one kind of moves.
struct Thresholds {
    /// Up to this many codes, a lone table is dense.
    lone_dense: u64,
    /// Like `lone_dense`, but for a table in a file of several.
    shared_dense: u64,
    /// A compact table may store one live cell for this many codes.
    codes_per_changed: u64,
}

/// Such a compact table must take no longer to make than a dense one.
const DEFAULT_MOVES: Thresholds =
    Thresholds { lone_dense: 1 << 28, shared_dense: 1 << 16, codes_per_changed: 1024 };
/// These tables are mostly shipped in games, where size counts. A compact one has slower queries
/// and may take a search all the same, so it must be several times smaller.
const OWN_MOVES: Thresholds =
    Thresholds { lone_dense: 1 << 20, shared_dense: 1 << 12, codes_per_changed: 32 };
/// Storing a dead end takes about as long as writing this many dense cells.
const CODES_PER_DEAD: u64 = 128;
/// This many cells are always allowed.
const FEW: u64 = 128;

/// Why a puzzle gets no compact table.
#[derive(Clone, Copy)]
pub(super) enum NotCompact {
    SeveralGoals,
    NoClosedForm(NoClosedForm),
    /// The closed form compares this many solutions for each code.
    TooSlow(u64),
    TooManyDeadEnds(u64),
    /// More than this many live cells differ from the closed form.
    ChangesMoreThan(u64),
    NoSmaller,
}

impl fmt::Display for NotCompact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the compact layout ")?;
        match self {
            Self::SeveralGoals => f.write_str("supports several goals only with custom moves"),
            Self::NoClosedForm(why) => write!(f, "needs a closed form, but {why}"),
            Self::TooSlow(solutions) => {
                write!(f, "would be slow, with {solutions} solutions to compare for each code")
            }
            Self::TooManyDeadEnds(dead) => write!(f, "cannot hold {dead} dead ends"),
            Self::ChangesMoreThan(budget) => write!(
                f,
                "cannot hold this puzzle: as with a wall or a maze, more than {budget} answers \
                 differ from the closed form"
            ),
            Self::NoSmaller => f.write_str("would be no smaller than the dense one"),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Policy {
    /// The layout that was asked for.
    pub forced: Option<Layout>,
    contents: Contents,
    is_lone: bool,
}

impl Policy {
    pub fn new(forced: Option<Layout>, contents: Contents, is_lone: bool) -> Self {
        Self { forced, contents, is_lone }
    }

    /// The layout to try first. Unless it was forced, dense is the fallback.
    pub fn first_choice(self, puzzle: &Puzzle) -> Layout {
        let most_dense = match self.contents {
            Contents::Every => 0,
            _ if self.is_lone => thresholds(puzzle).lone_dense,
            _ => thresholds(puzzle).shared_dense,
        };
        let is_large = puzzle.lock().codes() > most_dense;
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
            most_changed = (codes / thresholds(puzzle).codes_per_changed).clamp(FEW, MAX_CHANGED);
        }
        if Layout::Compact.number_for(puzzle.setup()).is_none() {
            return Err(NotCompact::SeveralGoals);
        }
        let least_bytes = Layout::Compact.least_bytes(puzzle.lock(), dead);
        if dead > most_dead || least_bytes >= self.most_bytes(puzzle) {
            return Err(NotCompact::TooManyDeadEnds(dead));
        }
        Ok(most_changed)
    }

    /// The closed form for a compact table to use, or why it gets none.
    pub fn closed_form<'a>(
        self,
        puzzle: &'a Puzzle,
        derivation: &'a Derivation,
    ) -> Result<ClosedForm<'a>, NotCompact> {
        let form = derivation.stored_form(puzzle.setup()).map_err(NotCompact::NoClosedForm)?;
        let is_quick = if form.is_exact() && puzzle.dead().count() == 0 {
            form.has_few_solutions() || puzzle.lock().codes() > DEFAULT_MOVES.lone_dense
        } else {
            form.is_quick_to_list()
        };
        if is_quick || self.forced.is_some() {
            Ok(form)
        } else {
            Err(NotCompact::TooSlow(form.solutions()))
        }
    }

    /// The least that the puzzle's table is likely to take.
    pub fn least_bytes(self, puzzle: &Puzzle) -> u64 {
        let may_be_compact = self.first_choice(puzzle) == Layout::Compact
            && self.compact_budget(puzzle).is_ok()
            && self.closed_form(puzzle, &Derivation::of(puzzle.lock())).is_ok();
        let layout = if may_be_compact { Layout::Compact } else { Layout::Dense };
        layout.least_bytes(puzzle.lock(), puzzle.dead().count())
    }
}

fn thresholds(puzzle: &Puzzle) -> Thresholds {
    if puzzle.lock().has_default_moves() { DEFAULT_MOVES } else { OWN_MOVES }
}
