//! The compact kernel: finds the cells that differ from a background by working outward from
//! the dead ends, so its time follows them and never the lock.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::format::{Background, DEAD, UNREACHABLE};
use crate::limits::Claim;
use crate::lock::{Digits, Lock, Steps};
use crate::{Puzzle, Result};

/// The most cells besides dead ends that a compact table stores. A count and not a size, so
/// that the same input gets the same layout everywhere.
pub(crate) const MAX_CHANGED: u64 = 1 << 20;
/// The most dead ends that a compact table stores.
pub(crate) const MAX_DEAD: u64 = 1 << 23;
/// What one stored cell takes in the map, the lists and the hash that is written.
const CELL_MEMORY: u64 = 96;

type Stored = FxHashMap<u64, u32>;

/// A background, and the codes that differ from it with their values.
pub(crate) struct Differences {
    pub background: Background,
    pub cells: Vec<(u64, u32)>,
}

/// The background and the cells to store. `None` if more than `budget` live cells differ from
/// either background.
pub(crate) fn differences(
    puzzle: &Puzzle,
    budget: u64,
    claim: &mut Claim,
) -> Result<Option<Differences>> {
    let (lock, dead) = (puzzle.lock(), puzzle.dead().count());
    let Some(origin) = puzzle.setup().centre() else { return Ok(None) };
    let repair =
        Repair { lock, steps: Steps::new(lock, false), origin, digits: lock.digits(origin) };
    // Nothing tells beforehand whether the origin is sealed in, so both get a growing allowance.
    let mut allowance = dead.max(64).min(budget);
    loop {
        let need = (dead + allowance.min(lock.codes())) * CELL_MEMORY;
        claim.limits().poll()?;
        claim.require(need, "the compact layout")?;
        let deadends = || puzzle.dead().iter().map(|code| (code, DEAD)).collect::<Stored>();
        let most = (dead + allowance) as usize;
        let found = (repair.around_deadends(deadends(), most).map(|s| (Background::ClosedForm, s)))
            .or_else(|| repair.sealed_in(deadends(), most).map(|s| (Background::Unreachable, s)));
        if found.is_some() || allowance == budget {
            return Ok(found.map(|(background, stored)| Differences {
                background,
                cells: stored.into_iter().collect(),
            }));
        }
        allowance = budget.min(allowance * 16);
    }
}

struct Repair<'a> {
    lock: Lock<'a>,
    steps: Steps,
    origin: u64,
    digits: Digits,
}

impl Repair<'_> {
    /// Adds the cells that the dead ends push off the closed form, up to `most` in all.
    fn around_deadends(&self, mut stored: Stored, most: usize) -> Option<Stored> {
        if stored.contains_key(&self.origin) {
            return None;
        }
        // A code keeps its closed form as long as one neighbour nearer the origin does.
        let (mut pending, mut changed) = (stored.keys().copied().collect::<Vec<_>>(), Vec::new());
        let (mut nearer, mut farther) = (Vec::new(), Vec::new());
        while let Some(code) = pending.pop() {
            nearer.clear();
            farther.clear();
            self.steps.each_default(code, |other, wheel, from, to| {
                match self.gap(wheel, to).cmp(&self.gap(wheel, from)) {
                    Ordering::Less => nearer.push((wheel, other.wrapping_sub(code))),
                    Ordering::Greater => farther.push((wheel, other)),
                    Ordering::Equal => {}
                }
            });
            for &(wheel, child) in &farther {
                // On the other wheels a child has this code's ways back, and the first usually works.
                let mut others = nearer.iter().filter(|way| way.0 != wheel);
                if others.all(|way| stored.contains_key(&child.wrapping_add(way.1)))
                    && self.is_cut_off(child, &stored)
                {
                    stored.insert(child, UNREACHABLE);
                    pending.push(child);
                    changed.push(child);
                }
            }
            if stored.len() > most {
                return None;
            }
        }

        // Dijkstra's search of the changed cells, entering from those around them.
        let mut entries = BinaryHeap::new();
        for code in changed {
            let (turns, mut least) = (self.lock.free_turns(&self.digits, code), UNREACHABLE);
            self.steps.each_default(code, |other, wheel, from, to| {
                let through = turns + 1 + self.gap(wheel, to) - self.gap(wheel, from);
                if through < least && !stored.contains_key(&other) {
                    least = through;
                }
            });
            if least != UNREACHABLE {
                stored.insert(code, least);
                entries.push(Reverse((least, code)));
            }
        }
        while let Some(Reverse((turns, code))) = entries.pop() {
            if stored[&code] == turns {
                self.steps.each_default(code, |other, _, _, _| {
                    if let Some(old) =
                        stored.get_mut(&other).filter(|old| (turns + 2..DEAD).contains(old))
                    {
                        *old = turns + 1;
                        entries.push(Reverse((turns + 1, other)));
                    }
                });
            }
        }
        Some(stored)
    }

    /// Whether a code is not stored, though all its neighbours nearer the origin are.
    fn is_cut_off(&self, code: u64, stored: &Stored) -> bool {
        let mut cut_off = !stored.contains_key(&code);
        self.steps.each_default(code, |parent, wheel, from, to| {
            cut_off = cut_off
                && (self.gap(wheel, to) >= self.gap(wheel, from) || stored.contains_key(&parent));
        });
        cut_off
    }

    /// Adds all that the origin reaches, up to `most` cells in all.
    fn sealed_in(&self, mut stored: Stored, most: usize) -> Option<Stored> {
        let mut queue = std::collections::VecDeque::new();
        if let Entry::Vacant(entry) = stored.entry(self.origin) {
            queue.push_back((self.origin, *entry.insert(0)));
        }
        while let Some((code, turns)) = queue.pop_front() {
            self.steps.each_default(code, |next, _, _, _| {
                if let Entry::Vacant(entry) = stored.entry(next) {
                    queue.push_back((next, *entry.insert(turns + 1)));
                }
            });
            if stored.len() > most {
                return None;
            }
        }
        Some(stored)
    }

    #[inline]
    fn gap(&self, wheel: usize, digit: u8) -> u32 {
        self.lock.gap(wheel, self.digits[wheel], digit)
    }
}
