//! The levels of a stage so far: all different, and in the order that a seed promises.
//!
//! Each level has a *mark*, a weak hash that different levels can share: start `01` with the dead
//! end `02` has the same mark as start `02` with the dead end `01`. The first level of each mark is
//! taken at once. The others wait, and are used only if new marks stop coming. Releases promise the
//! same levels from the same seed, so neither the mark nor this order may change.

use std::collections::TryReserveError;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHashSet;

use super::Designer;
use crate::hash::{fold, fold_bytes};
use crate::limits::{Claim, out_of_memory};
use crate::{Puzzle, Result};

/// New marks have stopped once this many candidates for each known mark have brought none.
const PATIENCE: usize = 100;
/// What holding a level takes besides its lock, goals and dead ends, with room for the lists to double.
const LEVEL_BYTES: u64 = 1000;

pub(super) struct Levels {
    wanted: usize,
    has_invented_links: bool,
    taken: Vec<Level>,
    waiting: Vec<Level>,
    marks: FxHashSet<u64>,
    /// All that are taken or waiting.
    known: FxHashSet<Level>,
    since_new_mark: usize,
    claim: Claim,
}

impl Levels {
    pub fn new(wanted: usize, designer: &Designer) -> Self {
        Self {
            wanted,
            has_invented_links: designer.random_links > 0,
            taken: Vec::new(),
            waiting: Vec::new(),
            marks: FxHashSet::default(),
            known: FxHashSet::default(),
            since_new_mark: 0,
            claim: designer.limits.empty_claim(),
        }
    }

    /// Adds a candidate that has met the conditions. Gives `false` if it repeats an earlier one.
    pub fn add(&mut self, level: Level) -> Result<bool> {
        self.make_room().map_err(|_| out_of_memory())?;
        let has_new_mark = self.marks.insert(self.mark(&level));
        self.since_new_mark = if has_new_mark { 0 } else { self.since_new_mark + 1 };
        if !has_new_mark && self.known.contains(&level) {
            return Ok(false);
        }
        if has_new_mark || self.count() < self.wanted {
            self.claim.grow_by(self.bytes(&level), "holding this many levels")?;
            let list = if has_new_mark { &mut self.taken } else { &mut self.waiting };
            list.push(level.clone());
            self.known.insert(level);
        }
        Ok(true)
    }

    fn mark(&self, level: &Level) -> u64 {
        let mark = level.puzzle.dead().iter().fold(level.far_end, fold);
        if self.has_invented_links { fold_bytes(mark, level.puzzle.lock().rules) } else { mark }
    }

    fn bytes(&self, Level { puzzle, .. }: &Level) -> u64 {
        let lock = puzzle.lock();
        let mut bytes = 2 * size_of_val(puzzle.setup().goals);
        if self.has_invented_links {
            bytes += lock.labels.len() + 2 * lock.rules.len();
        }
        LEVEL_BYTES + bytes as u64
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

    /// The levels, and the claim on their memory.
    pub fn finish(mut self) -> (Vec<Level>, Claim) {
        self.taken.append(&mut self.waiting);
        self.taken.truncate(self.wanted);
        (self.taken, self.claim)
    }
}

/// A candidate that has met the conditions. It is compared by all that differs between candidates.
#[derive(Clone)]
pub(super) struct Level {
    pub puzzle: Puzzle,
    pub far_end: u64,
    pub par: u32,
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        self.far_end == other.far_end
            && self.puzzle.lock().has_shape_of(other.puzzle.lock())
            && self.puzzle.dead().iter().eq(other.puzzle.dead().iter())
    }
}

impl Eq for Level {}

impl Hash for Level {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.far_end);
        hasher.write(self.puzzle.lock().rules);
        // A `for` loop would ask at each code whether the dead ends are a list or bits.
        self.puzzle.dead().iter().for_each(|code| hasher.write_u64(code));
    }
}
