//! Collects the levels that a stage has found, and rejects duplicates.

use std::hash::{Hash, Hasher};

use either::Either;
use rustc_hash::FxHashSet;

use super::Designer;
use crate::limits::{Claim, out_of_memory};
use crate::puzzle::BigPuzzle;
use crate::{Code, Puzzle, Result};

/// What holding a level takes besides its lock, goals and dead ends, with room for the lists to double.
const LEVEL_BYTES: u64 = 1000;

pub(super) struct Levels {
    pub list: Vec<Level>,
    pub claim: Claim,
    known: FxHashSet<Level>,
    has_invented_links: bool,
}

impl Levels {
    pub fn new(designer: &Designer) -> Self {
        Self {
            list: Vec::new(),
            claim: designer.limits.empty_claim(),
            known: FxHashSet::default(),
            has_invented_links: designer.random_links > 0,
        }
    }

    /// Adds a level. Returns `false` if it repeats an earlier one.
    pub fn add(&mut self, level: Level) -> Result<bool> {
        // A list that doubles by itself would abort the process where the address space is limited.
        self.known.try_reserve(1).and(self.list.try_reserve(1)).map_err(|_| out_of_memory())?;
        if !self.known.insert(level.clone()) {
            return Ok(false);
        }
        let bytes = match &level.puzzle {
            Either::Left(puzzle) => {
                let lock = puzzle.lock();
                let links = lock.labels.len() + 2 * lock.rules.len();
                2 * size_of_val(puzzle.setup().goals) + usize::from(self.has_invented_links) * links
            }
            Either::Right(puzzle) => 3 * puzzle.start.len(),
        };
        self.claim.grow_by(LEVEL_BYTES + bytes as u64, "storing this many levels")?;
        self.list.push(level);
        Ok(true)
    }
}

/// A candidate that has met the conditions. It is compared by all that differs between candidates.
#[derive(Clone)]
pub(super) struct Level {
    pub puzzle: Either<Puzzle, BigPuzzle>,
    /// Its index, or on a big lock a hash of its positions.
    pub far_end: u64,
    pub par: u32,
}

impl Level {
    /// Gives a puzzle its far end.
    pub fn new(puzzle: Puzzle, far_end: Code, par: u32, keep_start: bool) -> Result<Self> {
        let puzzle =
            if keep_start { puzzle.goal_codes([far_end]) } else { puzzle.start_code(far_end) };
        Ok(Self { puzzle: Either::Left(puzzle?), far_end: far_end.0, par })
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        let both = self.puzzle.as_ref().left().zip(other.puzzle.as_ref().left());
        self.far_end == other.far_end
            && both.is_none_or(|(a, b)| a.lock().has_shape_of(b.lock()) && a.dead() == b.dead())
    }
}

impl Eq for Level {}

impl Hash for Level {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.far_end);
        let Either::Left(puzzle) = &self.puzzle else { return };
        hasher.write(puzzle.lock().rules);
        // A `for` loop would ask at each code whether the dead ends are a list or bits.
        puzzle.dead().iter().for_each(|code| hasher.write_u64(code));
    }
}
