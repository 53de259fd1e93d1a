//! Represents the moves within a block as masked shifts.

use std::ops::Range;

use super::aligned::Aligned;
use crate::limits::Claim;
use crate::lock::{Lock, Move, Setup};
use crate::{Limits, Result};

/// Masks of more words than this take too much memory, and the queue runs instead.
const MAX_MASK_WORDS: usize = 4 << 20;
const WORK: &str = "planning this many moves";

/// A shift reaches bit `i` from bit `i + distance`, wherever its mask has bit `i`.
pub(super) struct Shifts {
    pub distances: Vec<isize>,
    /// Ordered by tile, then by shift.
    pub masks: Aligned,
    /// With default moves, the shifts stay within a block and other blocks are read unshifted.
    /// Otherwise, these are the shifts of each move.
    pub linked: Vec<Range<usize>>,
}

/// How a lock is cut into blocks.
#[derive(Clone, Copy)]
pub(super) struct BlockShape {
    /// How many wheels come before a block's own.
    pub outer: usize,
    pub codes: usize,
    /// The words in a block, which is a whole number of tiles, and in a tile.
    pub words: usize,
    pub tile_words: usize,
}

impl Shifts {
    /// The shifts of a block's own wheels, or `None` if there are too many.
    pub fn new(setup: Setup<'_>, block: BlockShape, limits: &Limits) -> Result<Option<Self>> {
        let lock = setup.lock;
        let mut cutter = Cutter {
            lock,
            block,
            distances: Vec::new(),
            masks: Vec::new(),
            mask: vec![0; block.words],
            claim: limits.empty_claim(),
        };
        let mut linked = Vec::new();
        let skipped = if lock.has_default_moves() { 2 * block.outer } else { 0 };
        for play in lock.moves().skip(skipped) {
            if lock.has_default_moves() {
                // Each is the opposite of another, so the table's direction makes no difference.
                cutter.add_move(play.opposite(), 0)?;
            } else {
                let first = cutter.distances.len();
                cutter.add_move(if setup.has_goals() { play } else { play.opposite() }, first)?;
                linked.push(first..cutter.distances.len());
            }
            if cutter.masks.len() > MAX_MASK_WORDS {
                return Ok(None);
            }
        }

        cutter.claim.grow_by(size_of_val(&cutter.masks[..]) as u64, WORK)?;
        let mut masks = Aligned::zeros(cutter.masks.len())?;
        let pieces = (0..block.words).step_by(block.tile_words).flat_map(|at| {
            cutter.masks.chunks_exact(block.words).map(move |mask| &mask[at..][..block.tile_words])
        });
        for (to, from) in masks.words_mut().chunks_exact_mut(block.tile_words).zip(pieces) {
            to.copy_from_slice(from);
        }
        Ok(Some(Self { distances: cutter.distances, masks, linked }))
    }
}

/// Cuts moves into shifts.
struct Cutter<'a> {
    lock: Lock<'a>,
    block: BlockShape,
    distances: Vec<isize>,
    /// One mask after another, each as long as a block.
    masks: Vec<u64>,
    /// The mask that is being made.
    mask: Vec<u64>,
    claim: Claim,
}

impl Cutter<'_> {
    /// Adds a move's shifts, merging them with those from `first` on that go the same distance.
    fn add_move(&mut self, play: Move, first: usize) -> Result<()> {
        let lock = self.lock;
        let may_wrap = |&wheel: &usize| lock.offset(play, wheel) != 0 && lock.wraps(wheel);
        // Each wheel that wraps doubles the cases: a code passes its end, or does not.
        let wrapping = (self.block.outer..lock.width()).filter(may_wrap).count();
        for passes in 0..1u32 << wrapping {
            let Some(distance) = self.make_mask(play, passes) else { continue };
            match self.distances[first..].iter().position(|&old| old == distance) {
                Some(at) => {
                    let old = &mut self.masks[(first + at) * self.mask.len()..];
                    for (old, new) in old.iter_mut().zip(&self.mask) {
                        *old |= new;
                    }
                }
                None => {
                    self.claim.reserve(&mut self.masks, self.mask.len(), WORK)?;
                    self.distances.push(distance);
                    self.masks.extend(&self.mask);
                }
            }
        }
        Ok(())
    }

    /// Marks the codes in which the move takes just the wrapping wheels in `passes`, a bit for
    /// each, past their ends. Gives how far it shifts them, or `None` if there can be no such code.
    fn make_mask(&mut self, play: Move, mut passes: u32) -> Option<isize> {
        let lock = self.lock;
        let strides = lock.strides();
        self.mask.fill(0);
        fill(&mut self.mask, self.block.codes);
        let mut distance = 0;
        for (wheel, &stride) in strides[..lock.width()].iter().enumerate().skip(self.block.outer) {
            let mut offset = lock.offset(play, wheel) as isize;
            if offset == 0 {
                continue;
            }
            let size = lock.size(wheel) as isize;
            if lock.wraps(wheel) {
                offset = offset.rem_euclid(size) - size * (passes % 2) as isize;
                passes /= 2;
            }
            if offset.abs() >= size {
                return None;
            }
            let stride = stride as usize;
            let digits = (-offset).max(0) as usize..size.min(size - offset) as usize;
            let tooth = digits.start * stride..digits.end * stride;
            keep_comb(&mut self.mask, tooth, stride * size as usize);
            distance += offset * stride as isize;
        }
        Some(distance)
    }
}

/// Keeps only the bits of `tooth`, repeated every `period`.
pub(super) fn keep_comb(words: &mut [u64], tooth: Range<usize>, period: usize) {
    let below = |bit: usize| if bit < 64 { (1 << bit) - 1 } else { u64::MAX };
    let mut whole = below(tooth.end) & !below(tooth.start);
    let mut length = period;
    while length < 64 {
        whole |= whole << length;
        length *= 2;
    }
    let mut phase = 0;
    let advance = 64 % period;
    for word in words {
        // The rest of the period that the word begins in, and then whole periods.
        let begun =
            below(tooth.end.saturating_sub(phase)) & !below(tooth.start.saturating_sub(phase));

        *word &= begun | whole.unbounded_shl((period - phase) as u32);
        phase += advance;
        phase -= if phase >= period { period } else { 0 };
    }
}

/// Sets the first `bits` bits of words that are clear.
#[inline]
pub(super) fn fill(words: &mut [u64], bits: usize) {
    words[..bits / 64].fill(u64::MAX);
    if let Some(last) = words.get_mut(bits / 64) {
        *last = (1 << (bits % 64)) - 1;
    }
}
