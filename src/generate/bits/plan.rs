//! How a lock is cut into blocks of bits, and its moves into masked shifts.

use std::ops::Range;

use super::region::Aligned;
use crate::generate::choice::SMALL;
use crate::lock::{Lock, Move, Setup, Steps};

/// The words in one vector.
pub(super) const LANES: usize = 8;
/// A block has at least this many codes, so that most of a vector does useful work.
const BLOCK_CODES: usize = 256;
/// About this many codes make a region, which is one thread's job for a level.
const REGION_CODES: usize = 1 << 18;
/// With more shifts than this, the queue is faster.
const MAX_SHIFTS: usize = 512;

/// One way in which a block's codes are reached: bit `i` from bit `i + distance` of a block,
/// where the mask allows.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    /// The whole words of the distance, plus the margin, which makes it positive.
    pub words: usize,
    pub bits: u32,
    /// Where the mask begins in [`Plan::masks`].
    pub mask: usize,
}

pub(in crate::generate) struct Plan {
    pub(super) block_codes: usize,
    /// The words in a block: a whole number of tiles.
    pub(super) words: usize,
    /// The vectors in a tile, which is what the inner loop keeps in registers.
    pub(super) tile: usize,
    pub(super) blocks: usize,
    pub(super) region_blocks: usize,
    /// From a block to those that it pulls from.
    pub(super) inward: Steps,
    /// From a block to those that pull from it.
    pub(super) outward: Steps,
    /// Whether those two differ.
    pub(super) one_way: bool,
    pub(super) shifts: Vec<Shift>,
    pub(super) masks: Aligned,
    /// With default moves, the shifts stay within a block and other blocks are read unshifted.
    /// Otherwise, these are the shifts of each move.
    pub(super) linked: Vec<Range<usize>>,
    moves: usize,
    diameter: usize,
}

impl Plan {
    /// `None` for a lock on which the queue wins.
    pub fn new(setup: Setup<'_>) -> Option<Self> {
        let lock = setup.lock;
        let (mut outer, mut block_codes) = (lock.width(), 1);
        while block_codes < BLOCK_CODES {
            outer = outer.checked_sub(1)?;
            block_codes *= lock.size(outer);
        }
        let vectors = block_codes.div_ceil(64 * LANES);
        let tile = [3, 2].into_iter().find(|tile| vectors % tile == 0).unwrap_or(vectors.min(2));
        let words = vectors.next_multiple_of(tile) * LANES;

        let mut cutter =
            Cutter { lock, outer, block_codes, words, distances: Vec::new(), masks: Vec::new() };
        let mut linked = Vec::new();
        for play in lock.moves() {
            let play = if setup.has_goals() { play } else { play.opposite() };
            let first = if lock.has_default_moves() { 0 } else { cutter.distances.len() };
            cutter.add_move(play, first)?;
            linked.extend((!lock.has_default_moves()).then_some(first..cutter.distances.len()));
        }
        let shift = |(at, distance): (usize, &isize)| Shift {
            words: (words + LANES).wrapping_add_signed(distance.div_euclid(64)),
            bits: distance.rem_euclid(64) as u32,
            mask: at * words,
        };
        let mut masks = Aligned::zeros(cutter.masks.len());
        masks.words_mut().copy_from_slice(&cutter.masks);
        let reach =
            |wheel| if lock.wraps(wheel) { lock.size(wheel) / 2 } else { lock.size(wheel) - 1 };
        Some(Self {
            block_codes,
            words,
            tile,
            blocks: usize::try_from(lock.codes()).ok()? / block_codes,
            region_blocks: REGION_CODES / block_codes,
            inward: Steps::of_first(outer, lock, !setup.has_goals()),
            outward: Steps::of_first(outer, lock, setup.has_goals()),
            one_way: lock.has_one_way_moves(),
            shifts: cutter.distances.iter().enumerate().map(shift).collect(),
            masks,
            linked,
            moves: lock.moves().count(),
            diameter: (0..lock.width()).map(reach).sum(),
        })
    }

    /// The peak memory of a search whose result takes `held` bytes on its way out: the unseen
    /// set and the planes, and first two frontiers, then the result.
    pub fn memory(&self, held: u64) -> u64 {
        let sets = self.set_bytes().saturating_mul(u64::from(self.planned_levels().ilog2()) + 2);
        sets.saturating_add(held.max(self.set_bytes().saturating_mul(2)))
    }

    /// The levels that [`memory`](Self::memory) allows planes for.
    pub(super) fn planned_levels(&self) -> u32 {
        (self.diameter as u32 + 8).next_power_of_two() - 1
    }

    /// The size of one set of codes.
    pub(super) fn set_bytes(&self) -> u64 {
        (self.blocks as u64).saturating_mul(8 * self.words as u64)
    }

    /// The words before the first block of a frontier, and after the last.
    pub(super) fn margin(&self) -> usize {
        self.words + LANES
    }

    pub(super) fn regions(&self) -> usize {
        self.blocks.div_ceil(self.region_blocks)
    }

    pub(super) fn is_parallel(&self) -> bool {
        (self.blocks * self.block_codes) as u64 > SMALL
    }

    /// Roughly the cycles of a level that visits this many blocks. These costs only decide when
    /// the queue takes over, never an answer.
    pub(super) fn sweep_cost(&self, visited: u64) -> u64 {
        let block = self.words / LANES * (3 * self.shifts.len() + self.moves) + 50;
        visited * block as u64 + self.blocks as u64
    }

    /// Roughly the cycles that the queue takes for this many codes.
    pub(super) fn queue_cost(&self, codes: u64) -> u64 {
        codes * (5 * self.moves as u64 + 10)
    }

    /// How far sweeping may fall behind the queue: a small part of the queue's whole time.
    pub(super) fn patience(&self) -> u64 {
        self.queue_cost((self.blocks * self.block_codes) as u64) / 64
    }
}

/// Works out the shifts of the wheels inside a block.
struct Cutter<'a> {
    lock: Lock<'a>,
    /// The first wheel inside.
    outer: usize,
    block_codes: usize,
    words: usize,
    distances: Vec<isize>,
    masks: Vec<u64>,
}

impl Cutter<'_> {
    /// Adds a move's shifts, merging them with those from `first` on that go the same distance.
    fn add_move(&mut self, play: Move, first: usize) -> Option<()> {
        let (lock, inside) = (self.lock, self.outer..self.lock.width());
        if lock.has_default_moves() && inside.clone().all(|wheel| lock.offset(play, wheel) == 0) {
            return Some(());
        }
        let mut all = vec![0; self.words];
        fill(&mut all, 0..self.block_codes);
        // A wheel that wraps splits every piece in two: the codes that pass its end, and the rest.
        let (mut pieces, mut stride) = (vec![(0, all)], self.block_codes);
        for wheel in inside {
            let (size, offset) = (lock.size(wheel) as isize, lock.offset(play, wheel) as isize);
            stride /= size as usize;
            if offset == 0 {
                continue;
            }
            let offsets = match lock.wraps(wheel) {
                true => [offset.rem_euclid(size), offset.rem_euclid(size) - size],
                false => [offset, size],
            };
            let mut split = Vec::with_capacity(2 * pieces.len());
            for offset in offsets.into_iter().filter(|offset| offset.abs() < size) {
                let digits = (-offset).max(0) as usize..size.min(size - offset) as usize;
                let allowed =
                    self.comb(digits.start * stride..digits.end * stride, size as usize * stride);
                split.extend(pieces.iter().map(|(distance, mask): &(isize, Vec<u64>)| {
                    let mask = mask.iter().zip(&allowed).map(|(a, b)| a & b).collect();
                    (distance + offset * stride as isize, mask)
                }));
            }
            pieces = split;
        }
        for (distance, mask) in pieces {
            match self.distances[first..].iter().position(|&old| old == distance) {
                Some(at) => {
                    let old = &mut self.masks[(first + at) * self.words..];
                    old.iter_mut().zip(mask).for_each(|(old, new)| *old |= new);
                }
                None => {
                    self.distances.push(distance);
                    self.masks.extend(mask);
                }
            }
        }
        (self.distances.len() <= MAX_SHIFTS).then_some(())
    }

    /// The bits of `tooth`, repeated every `period`.
    fn comb(&self, tooth: Range<usize>, period: usize) -> Vec<u64> {
        let mut words = vec![0; self.words];
        for start in (0..self.block_codes).step_by(period) {
            fill(&mut words, start + tooth.start..start + tooth.end);
        }
        words
    }
}

/// Sets a range of bits that is not empty.
#[inline]
pub(super) fn fill(words: &mut [u64], bits: Range<usize>) {
    let (first, last) = (bits.start / 64, (bits.end - 1) / 64);
    let (head, tail) = (u64::MAX << (bits.start % 64), u64::MAX >> (63 - (bits.end - 1) % 64));
    if first == last {
        words[first] |= head & tail;
    } else {
        words[first] |= head;
        words[first + 1..last].fill(u64::MAX);
        words[last] |= tail;
    }
}
