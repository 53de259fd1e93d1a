//! The levels found so far: all different, and in the order that a seed promises.
//!
//! Each level has a *mark*, a weak hash that different levels can share: start `01` with the dead
//! end `02` has the same mark as start `02` with the dead end `01`. The first level of each mark is
//! taken at once. The others wait, and are used only if new marks stop coming. Releases promise the
//! same levels from the same seed, so neither the mark nor this order may change.

use std::collections::TryReserveError;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHashSet;

use crate::hash::fold;
use crate::limits::{Claim, out_of_memory};
use crate::{Limits, Puzzle, Result};

/// New marks have stopped once this many candidates for each known mark have brought none.
const PATIENCE: usize = 100;
/// What holding a level takes besides its goals and dead ends, with room for the lists to double.
const LEVEL_BYTES: u64 = 1000;

pub(super) struct Levels {
    wanted: usize,
    taken: Vec<Puzzle>,
    waiting: Vec<Puzzle>,
    marks: FxHashSet<u64>,
    /// All that are taken or waiting.
    known: FxHashSet<Level>,
    since_new_mark: usize,
    claim: Claim,
}

impl Levels {
    pub fn new(wanted: usize, limits: &Limits) -> Self {
        Self {
            wanted,
            taken: Vec::new(),
            waiting: Vec::new(),
            marks: FxHashSet::default(),
            known: FxHashSet::default(),
            since_new_mark: 0,
            claim: limits.empty_claim(),
        }
    }

    /// Adds a candidate that has met the conditions. Gives `false` if it repeats an earlier one.
    pub fn add(&mut self, puzzle: Puzzle) -> Result<bool> {
        self.make_room().map_err(|_| out_of_memory())?;
        let has_new_mark = self.marks.insert(puzzle.dead().iter().fold(puzzle.start, fold));
        self.since_new_mark = if has_new_mark { 0 } else { self.since_new_mark + 1 };
        let level = Level(puzzle);
        if !has_new_mark && self.known.contains(&level) {
            return Ok(false);
        }
        if has_new_mark || self.count() < self.wanted {
            let goal_bytes = 8 * level.0.get_goals().len() as u64;
            self.claim.grow_by(LEVEL_BYTES + 2 * goal_bytes, "holding this many levels")?;
            let list = if has_new_mark { &mut self.taken } else { &mut self.waiting };
            list.push(level.0.clone());
            self.known.insert(level);
        }
        Ok(true)
    }

    /// A list that doubles by itself would abort the process where the address space is limited.
    fn make_room(&mut self) -> Result<(), TryReserveError> {
        self.marks.try_reserve(1)?;
        self.known.try_reserve(1)?;
        self.waiting.try_reserve(1)?;
        // In the end, those that wait join these.
        self.taken.try_reserve(1 + self.waiting.len())
    }

    /// How many levels there would be if no more came.
    pub fn count(&self) -> usize {
        self.wanted.min(self.taken.len() + self.waiting.len())
    }

    pub fn is_complete(&self) -> bool {
        let have_marks_stopped = self.since_new_mark >= PATIENCE * self.marks.len();
        self.taken.len() == self.wanted || (have_marks_stopped && self.count() == self.wanted)
    }

    /// The levels, named `level-1` and so on.
    pub fn finish(mut self) -> Vec<Puzzle> {
        self.taken.append(&mut self.waiting);
        self.taken.truncate(self.wanted);
        let numbered = self.taken.into_iter().enumerate();
        numbered.map(|(at, level)| level.name(format!("level-{}", at + 1))).collect()
    }
}

/// A puzzle that is compared by all that differs between candidates: its start and its dead ends.
struct Level(Puzzle);

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        self.0.start == other.0.start && self.0.dead().iter().eq(other.0.dead().iter())
    }
}

impl Eq for Level {}

impl Hash for Level {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.start);
        // A `for` loop would ask at each code whether the dead ends are a list or bits.
        self.0.dead().iter().for_each(|code| hasher.write_u64(code));
    }
}
