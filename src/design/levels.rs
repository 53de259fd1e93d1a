//! The levels that a stage has found so far, which all differ.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashSet;

use super::Designer;
use crate::limits::{Claim, out_of_memory};
use crate::{Puzzle, Result};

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
        let lock = level.puzzle.lock();
        let mut bytes = 2 * size_of_val(level.puzzle.setup().goals);
        if self.has_invented_links {
            bytes += lock.labels.len() + 2 * lock.rules.len();
        }
        self.claim.grow_by(LEVEL_BYTES + bytes as u64, "holding this many levels")?;
        self.list.push(level);
        Ok(true)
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
            && self.puzzle.dead() == other.puzzle.dead()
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
