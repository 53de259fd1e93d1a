//! Repairs in a map, so that time and memory follow the dead ends and never the lock.

use std::cmp::{Ordering, Reverse};
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::FxHashMap;

use crate::Puzzle;
use crate::format::{DEAD, UNREACHABLE};
use crate::lock::{Digits, Lock, Steps};
use crate::puzzle::DeadEnds;

/// The codes that are off the closed form. Listed dead ends are in the map, and bits beside it.
struct Stored<'a> {
    map: FxHashMap<u64, u32>,
    bits: Option<&'a DeadEnds>,
    /// The most entries that the map may have.
    most: usize,
}

impl<'a> Stored<'a> {
    fn new(dead: &'a DeadEnds, budget: u64) -> Self {
        let map = dead.list().iter().map(|&code| (code, DEAD)).collect();
        Self { map, bits: dead.words().map(|_| dead), most: dead.list().len() + budget as usize }
    }

    #[inline]
    fn contains(&self, code: u64) -> bool {
        self.bits.is_some_and(|dead| dead.contains(code)) || self.map.contains_key(&code)
    }

    fn live_cells(self) -> Vec<(u64, u32)> {
        self.map.into_iter().filter(|&(_, value)| value != DEAD).collect()
    }
}

pub(super) struct Repair<'a> {
    lock: Lock<'a>,
    dead: &'a DeadEnds,
    steps: Steps,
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

    /// The live cells that the dead ends push off the closed form, unless they pass `budget`. It
    /// works outward from the orphans, or else from every listed dead end.
    pub fn shadows(&self, orphans: Option<&[u64]>, budget: u64) -> Option<Vec<(u64, u32)>> {
        if self.dead.contains(self.origin) {
            return None;
        }
        let mut stored = Stored::new(self.dead, budget);
        let changed = self.cut_off(&mut stored, orphans)?;
        self.measure(&mut stored, changed);
        Some(stored.live_cells())
    }

    /// Stores, as unreachable, every code that has no parent left on the closed form.
    fn cut_off(&self, stored: &mut Stored<'_>, orphans: Option<&[u64]>) -> Option<Vec<u64>> {
        let mut changed = orphans.unwrap_or_default().to_vec();
        let mut pending = orphans.unwrap_or(self.dead.list()).to_vec();
        stored.map.extend(changed.iter().map(|&code| (code, UNREACHABLE)));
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
                if others.all(|way| stored.contains(child.wrapping_add(way.1)))
                    && self.is_cut_off(child, stored)
                {
                    stored.map.insert(child, UNREACHABLE);
                    pending.push(child);
                    changed.push(child);
                }
            }
            if stored.map.len() > stored.most {
                return None;
            }
        }

        Some(changed)
    }

    /// Dijkstra's search of the changed cells, entering from those around them.
    fn measure(&self, stored: &mut Stored<'_>, changed: Vec<u64>) {
        let mut entries = BinaryHeap::new();
        for code in changed {
            let (turns, mut least) = (self.lock.free_turns(&self.digits, code), UNREACHABLE);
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
            if stored.map[&code] == turns {
                self.steps.each_default(code, |other, _, _, _| {
                    if let Some(old) =
                        stored.map.get_mut(&other).filter(|old| (turns + 2..DEAD).contains(old))
                    {
                        *old = turns + 1;
                        entries.push(Reverse((turns + 1, other)));
                    }
                });
            }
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

    /// The cells that the origin reaches, unless they pass `budget`.
    pub fn sealed_in(&self, budget: u64) -> Option<Vec<(u64, u32)>> {
        let mut stored = Stored::new(self.dead, budget);
        let mut queue = VecDeque::new();
        if !stored.contains(self.origin) {
            stored.map.insert(self.origin, 0);
            queue.push_back((self.origin, 0));
        }
        while let Some((code, turns)) = queue.pop_front() {
            self.steps.each_default(code, |next, _, _, _| {
                if !stored.contains(next) {
                    stored.map.insert(next, turns + 1);
                    queue.push_back((next, turns + 1));
                }
            });
            if stored.map.len() > stored.most {
                return None;
            }
        }
        Some(stored.live_cells())
    }

    #[inline]
    fn gap(&self, wheel: usize, digit: u8) -> u32 {
        self.lock.gap(wheel, self.digits[wheel], digit)
    }
}
