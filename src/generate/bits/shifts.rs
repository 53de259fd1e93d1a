//! The moves within a block, as masked shifts.

use std::ops::Range;

use crate::lock::{Lock, Move};

/// With more shifts than this, the queue is faster.
const MAX_SHIFTS: usize = 512;

/// A shift reaches bit `i` from bit `i + distance`, wherever its mask has bit `i`.
pub(super) struct Shifts<'a> {
    lock: Lock<'a>,
    /// The first wheel within a block.
    outer: usize,
    block_codes: usize,
    pub distances: Vec<isize>,
    /// One mask after another, each as long as a block.
    pub masks: Vec<u64>,
    mask: Vec<u64>,
}

impl<'a> Shifts<'a> {
    pub fn new(lock: Lock<'a>, outer: usize, block_codes: usize, words: usize) -> Self {
        let usual = 4 * (lock.width() - outer);
        let (distances, masks) = (Vec::with_capacity(usual), Vec::with_capacity(usual * words));
        Self { lock, outer, block_codes, distances, masks, mask: vec![0; words] }
    }

    /// Adds a move's shifts, merging them with those from `first` on that go the same distance.
    /// `None` if there are now too many.
    pub fn add_move(&mut self, play: Move, first: usize) -> Option<()> {
        let (lock, inside) = (self.lock, self.outer..self.lock.width());
        let turned = inside.clone().filter(|&wheel| lock.offset(play, wheel) != 0);
        // Each wheel that wraps doubles the cases: a code passes its end, or does not.
        'cases: for mut passes in 0..1u32 << turned.filter(|&wheel| lock.wraps(wheel)).count() {
            self.mask.fill(0);
            fill(&mut self.mask, self.block_codes);
            let (mut distance, mut stride) = (0, self.block_codes);
            for wheel in inside.clone() {
                let (size, mut offset) =
                    (lock.size(wheel) as isize, lock.offset(play, wheel) as isize);
                let period = stride;
                stride /= size as usize;
                if offset == 0 {
                    continue;
                }
                if lock.wraps(wheel) {
                    offset = offset.rem_euclid(size) - size * (passes % 2) as isize;
                    passes /= 2;
                }
                if offset.abs() >= size {
                    continue 'cases;
                }
                let digits = (-offset).max(0) as usize..size.min(size - offset) as usize;
                keep_comb(&mut self.mask, digits.start * stride..digits.end * stride, period);
                distance += offset * stride as isize;
            }
            match self.distances[first..].iter().position(|&old| old == distance) {
                Some(at) => {
                    let old = &mut self.masks[(first + at) * self.mask.len()..];
                    old.iter_mut().zip(&self.mask).for_each(|(old, new)| *old |= new);
                }
                None => {
                    self.distances.push(distance);
                    self.masks.extend(&self.mask);
                }
            }
        }
        (self.distances.len() <= MAX_SHIFTS).then_some(())
    }
}

/// Keeps only the bits of `tooth`, repeated every `period`.
fn keep_comb(words: &mut [u64], tooth: Range<usize>, period: usize) {
    let below = |bit: usize| if bit < 64 { (1 << bit) - 1 } else { u64::MAX };
    let (mut whole, mut length) = (below(tooth.end) & !below(tooth.start), period);
    while length < 64 {
        whole |= whole << length;
        length *= 2;
    }
    let (mut phase, advance) = (0, 64 % period);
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
