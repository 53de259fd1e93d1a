//! Records the distance of each visited code, in an array, or in a hash map on a large lock.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::allowance::Allowance;
use crate::limits::zeroed;
use crate::{Puzzle, Result};

pub(super) trait Marks: Sized {
    fn new(puzzle: &Puzzle) -> Result<Self>;

    /// Forgets all marks, none of which is above `highest`.
    fn clear(&mut self, highest: u32);

    fn get(&self, code: u64) -> Option<u32>;

    #[inline(always)]
    fn is(&self, code: u64, turns: u32) -> bool {
        self.get(code) == Some(turns)
    }

    /// Marks a code with `turns`. Gives `false`, and does nothing, if it is a dead end or already
    /// has a mark of that many turns or fewer.
    fn lower(&mut self, code: u64, turns: u32) -> bool;

    /// A faster way to add a mark in a breadth-first search, where no mark is ever above `turns`.
    #[inline(always)]
    fn add(&mut self, code: u64, turns: u32) -> bool {
        self.lower(code, turns)
    }

    /// The bytes in use, with room to grow.
    fn bytes(&self) -> u64;
}

/// A mark is `base + turns`, so raising `base` clears them all. A dead end that has been met
/// keeps the highest mark for good.
pub(super) struct Array {
    marks: Vec<u32>,
    base: u32,
    dead: Vec<u64>,
}

impl Array {
    /// More turns than any route on a lock that suits arrays.
    const TURNS: u32 = 1 << 27;

    /// Whether arrays are faster than hashing, and leave half the memory for the queues. A* marks
    /// so few codes that it only gains from an array that stays in the cache.
    pub fn suits(puzzle: &Puzzle, is_aimed: bool, allowance: &Allowance) -> bool {
        let lock = puzzle.lock();
        let most = if is_aimed { 1 << 20 } else { 1 << 27 };
        lock.codes() <= most
            && puzzle.dead().allowed().is_none()
            && allowance.has_room_for(16 * lock.codes())
    }
}

impl Marks for Array {
    fn new(puzzle: &Puzzle) -> Result<Self> {
        let marks = zeroed(puzzle.lock().codes() as usize)?;
        Ok(Self { marks, base: 1, dead: puzzle.dead().to_words()? })
    }

    fn clear(&mut self, highest: u32) {
        self.base += highest + 1;
        if self.base > u32::MAX / 4 {
            self.marks.fill(0);
            self.base = 1;
        }
    }

    #[inline(always)]
    fn get(&self, code: u64) -> Option<u32> {
        let turns = self.marks[code as usize].wrapping_sub(self.base);
        (turns < Self::TURNS).then_some(turns)
    }

    #[inline(always)]
    fn is(&self, code: u64, turns: u32) -> bool {
        self.marks[code as usize] == self.base + turns
    }

    #[inline(always)]
    fn lower(&mut self, code: u64, turns: u32) -> bool {
        let mark = &mut self.marks[code as usize];
        // Comparing as signed numbers puts dead ends below all others.
        if *mark as i32 > (self.base + turns) as i32 {
            *mark = self.base + turns;
            return true;
        }
        self.add(code, turns)
    }

    #[inline(always)]
    fn add(&mut self, code: u64, turns: u32) -> bool {
        let mark = &mut self.marks[code as usize];
        if *mark >= self.base {
            return false;
        }
        let is_dead = self.dead[(code / 64) as usize] >> (code % 64) & 1 == 1;
        *mark = if is_dead { u32::MAX } else { self.base + turns };
        !is_dead
    }

    fn bytes(&self) -> u64 {
        4 * self.marks.len() as u64
    }
}

pub(super) struct Hashed {
    marks: FxHashMap<u64, u32>,
    puzzle: Puzzle,
}

impl Marks for Hashed {
    fn new(puzzle: &Puzzle) -> Result<Self> {
        Ok(Self { marks: FxHashMap::default(), puzzle: puzzle.clone() })
    }

    fn clear(&mut self, _: u32) {
        self.marks.clear();
        // One long search must not slow the clearing after every short one.
        self.marks.shrink_to(1 << 12);
    }

    #[inline(always)]
    fn get(&self, code: u64) -> Option<u32> {
        self.marks.get(&code).copied()
    }

    #[inline(always)]
    fn lower(&mut self, code: u64, turns: u32) -> bool {
        match self.marks.entry(code) {
            Entry::Occupied(mut mark) if *mark.get() > turns => {
                mark.insert(turns);
            }
            Entry::Vacant(mark) if !self.puzzle.dead().contains(code) => {
                mark.insert(turns);
            }
            _ => return false,
        }
        true
    }

    /// An entry takes 20 bytes when the map is full, and three times that while it doubles.
    fn bytes(&self) -> u64 {
        60 * self.marks.len() as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn array_marks_stay_cleared_when_the_base_starts_over() {
        let mut marks = Array::new(&Puzzle::classic()).unwrap();
        for _ in 0..100 {
            assert_eq!(marks.get(7), None);
            assert!(marks.lower(7, 1 << 26) && !marks.lower(7, 1 << 26));
            marks.clear(1 << 26);
        }
    }
}
