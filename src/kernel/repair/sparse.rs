//! Repairs a table in a hash map, so that time and memory depend on the dead ends and not on the
//! size of the lock.

use std::cmp::{Ordering, Reverse};
use std::collections::{BinaryHeap, VecDeque};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::format::{DEAD, UNREACHABLE};
use crate::limits::Claim;
use crate::lock::{Digits, Lock, Steps};
use crate::puzzle::DeadEnds;
use crate::{Puzzle, Result};

/// What one stored cell takes in the map, the lists, and the hash that a compact table is written
/// as.
pub(crate) const CELL_MEMORY: u64 = 96;

/// Codes with their values.
pub(crate) type CellList = Vec<(u64, u32)>;

/// The codes that do not have their closed form. Dead ends are in the map too, unless the puzzle
/// holds them as bits.
struct Stored<'a> {
    map: FxHashMap<u64, u32>,
    bits: Option<&'a DeadEnds>,
    /// The most entries that the map may have.
    most: usize,
    claim: &'a mut Claim,
    /// How many entries the claim covers.
    claimed: usize,
}

impl<'a> Stored<'a> {
    fn new(dead: &'a DeadEnds, budget: u64, claim: &'a mut Claim) -> Result<Self> {
        let most = dead.list().len() + budget as usize;
        let bits = dead.words().map(|_| dead);
        let mut stored = Self { map: FxHashMap::default(), bits, most, claim, claimed: 0 };
        stored.make_room(dead.list().len())?;
        stored.map.extend(dead.list().iter().map(|&code| (code, DEAD)));
        Ok(stored)
    }

    /// Claims memory for `more` entries, a step ahead of the need so that it is seldom asked for.
    #[inline]
    fn make_room(&mut self, more: usize) -> Result<()> {
        let needed = self.map.len() + more;
        if needed > self.claimed {
            self.claimed = needed + needed / 8 + 256;
            self.claim.limits().poll()?;
            let work = "finding the answers that the dead ends change";
            self.claim.require(self.claimed as u64 * CELL_MEMORY, work)?;
        }
        Ok(())
    }

    fn is_over_budget(&self) -> bool {
        self.map.len() > self.most
    }

    #[inline]
    fn contains(&self, code: u64) -> bool {
        self.bits.is_some_and(|dead| dead.contains(code)) || self.map.contains_key(&code)
    }

    fn live_cells(self) -> CellList {
        self.map.into_iter().filter(|&(_, value)| value != DEAD).collect()
    }
}

pub(super) struct Repair<'a> {
    lock: Lock<'a>,
    dead: &'a DeadEnds,
    steps: Arc<Steps>,
    origin: u64,
    digits: Digits,
}

impl<'a> Repair<'a> {
    pub fn new(puzzle: &'a Puzzle, origin: u64) -> Self {
        let lock = puzzle.lock();
        Self {
            lock,
            dead: puzzle.dead(),
            steps: Steps::new(lock, false),
            origin,
            digits: lock.digits(origin),
        }
    }

    /// The live cells that the dead ends push off the closed form, or `None` if they pass `budget`.
    /// It works outward from the orphans if they are known, and otherwise from every dead end.
    pub fn shadows(
        &self,
        orphans: Option<&[u64]>,
        budget: u64,
        claim: &mut Claim,
    ) -> Result<Option<CellList>> {
        if self.dead.contains(self.origin) {
            return Ok(None);
        }
        let mut stored = Stored::new(self.dead, budget, claim)?;
        let Some(changed) = self.cut_off(&mut stored, orphans)? else { return Ok(None) };
        self.measure(&mut stored, changed);
        Ok(Some(stored.live_cells()))
    }

    /// Stores, as unreachable, every code that has no parent left on the closed form. Gives those
    /// codes, or `None` if they pass the budget.
    fn cut_off(
        &self,
        stored: &mut Stored<'_>,
        orphans: Option<&[u64]>,
    ) -> Result<Option<Vec<u64>>> {
        stored.make_room(orphans.map_or(0, <[u64]>::len))?;
        let mut changed = orphans.unwrap_or_default().to_vec();
        let mut pending = orphans.unwrap_or(self.dead.list()).to_vec();
        stored.map.extend(changed.iter().map(|&code| (code, UNREACHABLE)));
        let mut nearer = Vec::new();
        let mut farther = Vec::new();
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
            stored.make_room(farther.len())?;
            for &(wheel, child) in &farther {
                // A quick test first. The steps that take this code nearer on the other wheels do
                // the same for the child, and usually the first of them leads to a sound parent.
                let mut others = nearer.iter().filter(|way| way.0 != wheel);
                if others.all(|way| stored.contains(child.wrapping_add(way.1)))
                    && self.is_cut_off(child, stored)
                {
                    stored.map.insert(child, UNREACHABLE);
                    pending.push(child);
                    changed.push(child);
                }
            }
            if stored.is_over_budget() {
                return Ok(None);
            }
        }
        Ok(Some(changed))
    }

    /// Dijkstra's search of the changed cells, entering from those around them.
    fn measure(&self, stored: &mut Stored<'_>, changed: Vec<u64>) {
        let mut entries = BinaryHeap::new();
        for code in changed {
            let turns = self.lock.free_turns(&self.digits, code);
            let mut least = UNREACHABLE;
            self.steps.each_default(code, |other, wheel, from, to| {
                let through = turns + 1 + self.gap(wheel, to) - self.gap(wheel, from);
                if through < least && !stored.contains(other) {
                    least = through;
                }
            });
            if least != UNREACHABLE {
                stored.map.insert(code, least);
                entries.push(Reverse((least, code)));
            }
        }
        while let Some(Reverse((turns, code))) = entries.pop() {
            if stored.map[&code] != turns {
                continue;
            }
            self.steps.each_default(code, |other, _, _, _| {
                if let Some(old) = stored.map.get_mut(&other)
                    && *old != DEAD
                    && *old > turns + 1
                {
                    *old = turns + 1;
                    entries.push(Reverse((turns + 1, other)));
                }
            });
        }
    }

    /// Whether a code is not stored, though all its neighbours nearer the origin are.
    fn is_cut_off(&self, code: u64, stored: &Stored<'_>) -> bool {
        let mut cut_off = !stored.contains(code);
        self.steps.each_default(code, |parent, wheel, from, to| {
            cut_off = cut_off
                && (self.gap(wheel, to) >= self.gap(wheel, from) || stored.contains(parent));
        });
        cut_off
    }

    #[inline]
    fn gap(&self, wheel: usize, digit: u8) -> u32 {
        self.lock.gap(wheel, self.digits[wheel], digit)
    }
}

/// The cells that the origins reach, by any moves, or `None` if they pass `budget`.
pub(crate) fn sealed_in(
    puzzle: &Puzzle,
    budget: u64,
    claim: &mut Claim,
) -> Result<Option<CellList>> {
    let steps = Steps::new(puzzle.lock(), puzzle.setup().has_goals());
    let moves = puzzle.lock().moves().count();
    let mut stored = Stored::new(puzzle.dead(), budget, claim)?;
    let mut queue: VecDeque<(u64, u32)> = puzzle.live_origins().map(|code| (code, 0)).collect();
    stored.make_room(queue.len())?;
    stored.map.extend(queue.iter().copied());
    while let Some((code, turns)) = queue.pop_front() {
        stored.make_room(moves)?;
        steps.each(code, |next, _| {
            if !stored.contains(next) {
                stored.map.insert(next, turns + 1);
                queue.push_back((next, turns + 1));
            }
        });
        if stored.is_over_budget() {
            return Ok(None);
        }
    }
    Ok(Some(stored.live_cells()))
}
