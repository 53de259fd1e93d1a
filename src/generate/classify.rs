//! Sorts sets into classes, which are numbered in order of first appearance.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::pack::{Founder, Packer};
use crate::class::{self, Match, Profile};
use crate::lock::Arrangement;
use crate::{Limits, Puzzle, Result};

/// How much memory the puzzles that were read back may keep.
const CACHE: usize = 16 << 20;
/// What a puzzle takes besides its dead ends, roughly.
const PUZZLE_BYTES: u64 = 500;

pub(super) struct Classes {
    limits: Limits,
    by_key: FxHashMap<u64, Vec<u32>>,
    count: u32,
    /// The founders of the last classes, which include all that are not written yet.
    recent: VecDeque<Puzzle>,
    /// Classes that came up again. The others take no memory.
    cache: FxHashMap<u32, (Puzzle, Profile)>,
    cached_bytes: u64,
}

impl Classes {
    pub fn new(limits: &Limits) -> Self {
        Self {
            limits: limits.clone(),
            by_key: FxHashMap::default(),
            count: 0,
            recent: VecDeque::new(),
            cache: FxHashMap::default(),
            cached_bytes: 0,
        }
    }

    /// Adds a set to the file, and gives it back if it founds a class.
    pub fn add(
        &mut self,
        puzzle: Puzzle,
        profile: &Profile,
        packer: &mut Packer<'_>,
    ) -> Result<Option<Founder>> {
        let setup = packer.add_setup(&puzzle);
        let key = profile.key;
        if let Some((class, arrangement)) = self.find(&puzzle, profile, packer)? {
            packer.add_set(&puzzle, setup, class, arrangement)?;
            return Ok(None);
        }
        packer.add_set(&puzzle, setup, self.count, Arrangement::IDENTITY)?;
        self.by_key.entry(key).or_default().push(self.count);
        self.recent.push_back(puzzle.clone());
        self.count += 1;
        Ok(Some(Founder { puzzle, key, setup }))
    }

    /// Lets go of the founders that are written.
    pub fn forget_written(&mut self, packer: &Packer<'_>) {
        let unwritten = (self.count - packer.class_count()) as usize;
        self.recent.drain(..self.recent.len() - unwritten);
    }

    /// A set that cannot be matched in time gets a class of its own, which only costs space.
    fn find(
        &mut self,
        puzzle: &Puzzle,
        profile: &Profile,
        packer: &mut Packer<'_>,
    ) -> Result<Option<(u32, Arrangement)>> {
        for class in self.by_key.get(&profile.key).cloned().unwrap_or_default() {
            self.recall(class, packer)?;
            let (founder, theirs) = &self.cache[&class];
            if let Match::Found(arrangement) =
                class::match_puzzles((puzzle, profile), (founder, theirs), &self.limits)?
            {
                return Ok(Some((class, arrangement)));
            }
        }
        Ok(None)
    }

    /// Brings a class into the cache.
    fn recall(&mut self, class: u32, packer: &mut Packer<'_>) -> Result<()> {
        if self.cache.contains_key(&class) {
            return Ok(());
        }
        if self.cached_bytes > self.limits.buffer(CACHE) as u64 {
            self.cache.clear();
            self.cached_bytes = 0;
        }
        let puzzle = match class.checked_sub(self.count - self.recent.len() as u32) {
            Some(recent) => self.recent[recent as usize].clone(),
            None => packer.read_back(class)?,
        };
        self.cached_bytes += PUZZLE_BYTES + puzzle.dead().bytes();
        let profile = Profile::of(&puzzle);
        self.cache.insert(class, (puzzle, profile));
        Ok(())
    }
}
