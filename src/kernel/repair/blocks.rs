//! Computes the closed form and finds the orphans, one block of codes at a time.
//!
//! Every block has the same closed form up to a constant, and the same parents on its own wheels.
//! Its parents on an earlier wheel are another whole block.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64, u64x8};

use crate::lock::{Digits, MAX_WHEELS, Steps};
use crate::{Lock, LockBuf};

/// A block has at least this many codes, unless the lock is smaller.
const BLOCK_CODES: u64 = 400;
/// The codes in one vector of bits.
const VECTOR: usize = 512;
/// On a lock of up to this many blocks, those at its ends are much of the work.
const FEW_BLOCKS: usize = 32;

pub(super) struct Blocks {
    lock: LockBuf,
    origin: u64,
    digits: Digits,
    /// For each wheel before a block's own, and each of its positions: how far the parent blocks on
    /// that wheel are, in codes.
    outer: Vec<Vec<ArrayVec<isize, 2>>>,
    pub block_codes: usize,
    pub count: usize,
    /// The closed form of the block's own wheels, in whole vectors.
    row: Vec<[u8; 64]>,
    /// The bits that are codes of the block.
    inside: Vec<[u64; 8]>,
    /// Parents on the block's own wheels: each distance in codes, and the codes with a parent that
    /// far.
    parents: Vec<(isize, Vec<[u64; 8]>)>,
    pub steps: Arc<Steps>,
}

thread_local! {
    /// Many small tables in a row mostly share their lock and origin.
    static LAST: RefCell<Option<Arc<Blocks>>> = const { RefCell::new(None) };
}

impl Blocks {
    pub fn of(lock: Lock<'_>, origin: u64) -> Arc<Self> {
        let is_same = |last: &Arc<Self>| {
            (last.origin, last.lock().tops, last.lock().wraps) == (origin, lock.tops, lock.wraps)
        };
        LAST.with_borrow_mut(|last| {
            last.take_if(|last| !is_same(last));
            last.get_or_insert_with(|| Arc::new(Self::new(lock, origin))).clone()
        })
    }

    fn new(lock: Lock<'_>, origin: u64) -> Self {
        let (outer, block_codes) = lock.last_wheels(BLOCK_CODES);
        let block_codes = block_codes as usize;
        let digits = lock.digits(origin);
        let strides = lock.strides();
        let empty = vec![[0; 8]; block_codes.div_ceil(VECTOR)];
        let mut row = vec![[0u8; 64]; block_codes.div_ceil(64)];
        let mut parents: Vec<(isize, Vec<[u64; 8]>)> = Vec::new();
        for wheel in outer..lock.width() {
            let stride = strides[wheel] as usize;
            for digit in 0..=lock.tops[wheel] {
                let gap = lock.gap(wheel, digits[wheel], digit) as u8;
                let firsts =
                    (usize::from(digit) * stride..block_codes).step_by(stride * lock.size(wheel));
                let runs = firsts.map(|first| first..first + stride);
                for run in runs.clone() {
                    for turns in &mut row.as_flattened_mut()[run] {
                        *turns = turns.wrapping_add(gap);
                    }
                }
                for distance in
                    nearer(lock, wheel, digits[wheel], digit).map(|steps| steps * stride as isize)
                {
                    let known = parents
                        .iter()
                        .position(|parent| parent.0 == distance)
                        .unwrap_or(parents.len());
                    if known == parents.len() {
                        parents.push((distance, empty.clone()));
                    }
                    for run in runs.clone() {
                        set_bits(&mut parents[known].1, run);
                    }
                }
            }
        }
        let parent_blocks = |wheel: usize, digit| {
            let ways = nearer(lock, wheel, digits[wheel], digit);
            ways.map(|steps| steps * strides[wheel] as isize).collect()
        };
        let outer = (0..outer)
            .map(|wheel| (0..=lock.tops[wheel]).map(|digit| parent_blocks(wheel, digit)).collect())
            .collect();
        let mut inside = empty;
        set_bits(&mut inside, 0..block_codes);
        let count = (lock.codes() / block_codes as u64) as usize;
        let steps = Steps::new(lock, false);
        Self {
            lock: lock.into(),
            origin,
            digits,
            outer,
            block_codes,
            count,
            row,
            inside,
            parents,
            steps,
        }
    }

    fn lock(&self) -> Lock<'_> {
        self.lock.as_lock()
    }

    pub fn codes(&self) -> u64 {
        self.lock().codes()
    }

    /// The orphans in some blocks, or `None` if there are more than `most`.
    pub fn orphans(&self, dead: &[u64], blocks: Range<usize>, most: usize) -> Option<Vec<u64>> {
        // Reading past either end is slow, and on a small lock many reads would. So its bits are
        // copied, with a margin of zeros.
        let mut margin = 0;
        let mut padded = Vec::new();
        if self.count <= FEW_BLOCKS {
            margin = (self.block_codes + VECTOR) / 64 + 2;
            padded = vec![0; dead.len() + 2 * margin];
            padded[margin..][..dead.len()].copy_from_slice(dead);
        }
        let dead = if margin > 0 { &padded } else { dead };
        dispatch!(Level::new(), simd => self.find_orphans(simd, dead, 64 * margin, blocks, most))
    }

    /// Code 0 has the bit `margin` of `dead`.
    #[inline(always)]
    fn find_orphans<S: Simd>(
        &self,
        simd: S,
        dead: &[u64],
        margin: usize,
        blocks: Range<usize>,
        most: usize,
    ) -> Option<Vec<u64>> {
        let lock = self.lock();
        let zero = u64x8::splat(simd, 0);
        let mut orphans = Vec::new();
        let mut digits = lock.digits((blocks.start * self.block_codes) as u64);
        let mut parent_blocks = ArrayVec::<isize, { 2 * MAX_WHEELS }>::new();
        for first in blocks.map(|block| block * self.block_codes) {
            parent_blocks.clear();
            for (positions, &digit) in self.outer.iter().zip(&digits) {
                parent_blocks.extend(positions[usize::from(digit)].iter().copied());
            }
            self.step_to_next_block(&mut digits);
            for (vector, inside) in self.inside.iter().enumerate() {
                let first = first + vector * VECTOR;
                let at = (margin + first) as isize;
                let mut lost = u64x8::load_array_ref(simd, inside) & !window(simd, dead, at);
                for (number, distance) in parent_blocks.iter().enumerate() {
                    lost &= window(simd, dead, at + distance);
                    // With many wheels, the first few parents nearly always settle it.
                    if number >= 2 && lost.simd_eq(zero).all_true() {
                        break;
                    }
                }
                if lost.simd_eq(zero).all_true() {
                    continue;
                }
                for (distance, has_parent) in &self.parents {
                    lost &= window(simd, dead, at + distance)
                        | !u64x8::load_array_ref(simd, &has_parent[vector]);
                }
                if lost.simd_eq(zero).all_true() {
                    continue;
                }
                let codes = crate::puzzle::ones(lost.as_slice()).map(|bit| first as u64 + bit);
                orphans.extend(codes.filter(|&code| code != self.origin));
                if orphans.len() > most {
                    return None;
                }
            }
        }
        Some(orphans)
    }

    /// Writes whole blocks of the closed form, with any dead bits blended in.
    pub fn fill(&self, first_block: usize, dead: Option<&[u64]>, out: &mut [u8]) {
        dispatch!(Level::new(), simd => self.write(simd, first_block, dead.unwrap_or_default(), out));
    }

    #[inline(always)]
    fn write<S: Simd>(&self, simd: S, first_block: usize, dead: &[u64], out: &mut [u8]) {
        let lock = self.lock();
        let mut digits = lock.digits((first_block * self.block_codes) as u64);
        for offset in (0..out.len()).step_by(self.block_codes) {
            let first = first_block * self.block_codes + offset;
            let gap = |wheel| lock.gap(wheel, self.digits[wheel], digits[wheel]);
            let base = u8x64::splat(simd, (0..self.outer.len()).map(gap).sum::<u32>() as u8);
            let mut words = dead.get(first / 64..).unwrap_or_default().iter().copied();
            let mut bits = DeadBits { low: words.next().unwrap_or(0), shift: first as u32 % 64 };

            // A block's last vector runs over into the next block, which then writes over it.
            let (vectors, tail) = out[offset..].as_chunks_mut();
            for (vector, row) in vectors.iter_mut().zip(&self.row) {
                blend(simd, row, base, bits.next(words.next())).store_array(vector);
            }
            if let Some(row) = self.row.get(vectors.len()) {
                let cells = blend(simd, row, base, bits.next(words.next()));
                tail.copy_from_slice(&cells.as_slice()[..tail.len()]);
            }
            self.step_to_next_block(&mut digits);
        }
    }

    /// Counts the wheels before a block's own up by one, which is quicker than dividing.
    #[inline(always)]
    fn step_to_next_block(&self, digits: &mut Digits) {
        for (digit, positions) in digits.iter_mut().zip(&self.outer).rev() {
            if usize::from(*digit) + 1 < positions.len() {
                *digit += 1;
                return;
            }
            *digit = 0;
        }
    }
}

/// Reads 64 bits at a time from a place that is `shift` bits into a word.
struct DeadBits {
    low: u64,
    shift: u32,
}

impl DeadBits {
    #[inline(always)]
    fn next(&mut self, high: Option<u64>) -> u64 {
        let high = high.unwrap_or(0);
        let low = std::mem::replace(&mut self.low, high);
        low >> self.shift | high << 1 << (63 - self.shift)
    }
}

/// The cells of 64 codes: their closed form, or all ones for a dead end.
#[inline(always)]
fn blend<S: Simd>(simd: S, row: &[u8; 64], base: u8x64<S>, dead: u64) -> u8x64<S> {
    let turns = u8x64::load_array_ref(simd, row) + base;
    mask8x64::from_bitmask(simd, dead).select(u8x64::splat(simd, 0xFF), turns)
}

/// The changes of position, such as -1, that take a wheel from `digit` one step nearer `origin`.
fn nearer(lock: Lock<'_>, wheel: usize, origin: u8, digit: u8) -> impl Iterator<Item = isize> {
    let beside =
        [1, -1].into_iter().filter_map(move |offset| lock.turn_wheel(wheel, digit, offset));
    let is_nearer = move |&to: &u8| lock.gap(wheel, origin, to) < lock.gap(wheel, origin, digit);
    beside.filter(is_nearer).map(move |to| isize::from(to) - isize::from(digit))
}

fn set_bits(vectors: &mut [[u64; 8]], bits: Range<usize>) {
    let words = vectors.as_flattened_mut();
    let mut at = bits.start;
    while at < bits.end {
        let count = (64 - at % 64).min(bits.end - at);
        words[at / 64] |= u64::MAX >> (64 - count) << (at % 64);
        at += count;
    }
}

/// The 512 bits from `at` on, with zeros beyond either end.
#[inline(always)]
fn window<S: Simd>(simd: S, words: &[u64], at: isize) -> u64x8<S> {
    let first = at >> 6;
    let shift = at as u32 % 64;
    let edge: [u64; 9];
    let nine = match words.get(first as usize..).and_then(|rest| rest.first_chunk::<9>()) {
        Some(nine) => nine,
        None => {
            edge = std::array::from_fn(|word| {
                words.get((first as usize).wrapping_add(word)).copied().unwrap_or(0)
            });
            &edge
        }
    };
    let [low @ .., _] = nine;
    let [_, high @ ..] = nine;
    u64x8::load_array_ref(simd, low) >> shift
        | (u64x8::load_array_ref(simd, high) << 1) << (63 - shift)
}
