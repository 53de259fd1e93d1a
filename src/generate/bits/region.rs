//! The part of a search that one thread owns at a time: a run of blocks.

use rayon::iter::Either;

use super::plan::{LANES, Plan, fill};
use crate::puzzle::{Bits, DeadEnds};

/// A set of bits that begins on a cache line, so that a block's vectors each take one load.
pub(super) struct Aligned {
    bits: Bits,
    skip: usize,
}

impl Aligned {
    pub fn zeros(words: usize) -> Self {
        let mut all = vec![0u64; words + LANES];
        let skip = all.as_ptr().align_offset(8 * LANES).min(LANES);
        all.truncate(skip + words);
        Self { bits: Bits::from_vec(all), skip }
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.bits.as_raw_slice()[self.skip..]
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.bits.as_raw_mut_slice()[self.skip..]
    }
}

pub(super) struct Region {
    pub first_block: usize,
    pub blocks: usize,
    /// The codes that are neither reached nor dead.
    pub unseen: Aligned,
    /// Each code's turns in Gray code, one bit a plane. Going up a level flips one plane for all
    /// unseen codes, where plain binary would write to several.
    pub planes: Vec<Vec<u64>>,
    /// For each tile, the Gray code that its unseen codes stand at, or [`Region::DONE`].
    pub gray: Vec<u32>,
}

impl Region {
    /// Marks a tile with no unseen code.
    pub const DONE: u32 = u32::MAX;

    pub fn new(plan: &Plan, number: usize, dead: &DeadEnds) -> Self {
        let (size, first_block) = (plan.block_codes, number * plan.region_blocks);
        let blocks = plan.region_blocks.min(plan.blocks - first_block);
        let mut unseen = Aligned::zeros(blocks * plan.words);
        for (block, words) in (first_block..).zip(unseen.words_mut().chunks_exact_mut(plan.words)) {
            fill(words, 0..size);
            if let Either::Left(dead) = dead.raw() {
                let (dead, shift) = (&dead[block * size / 64..], block * size % 64);
                let after = dead[1..].iter().chain(&[0]);
                for (word, (&low, &high)) in words.iter_mut().zip(dead.iter().zip(after)) {
                    *word &= !(low >> shift | high << 1 << (63 - shift));
                }
            }
        }
        let gray = vec![0; blocks * plan.words / (plan.tile * LANES)];
        let mut region = Self { first_block, blocks, unseen, planes: Vec::with_capacity(8), gray };
        if let Either::Right(list) = dead.raw() {
            let before =
                |block: usize| list.partition_point(|&code| (code as usize) < block * size);
            for &code in &list[before(first_block)..before(first_block + blocks)] {
                region.mark_seen(plan, code as usize / size, code as usize % size);
            }
        }
        region
    }

    pub fn mark_seen(&mut self, plan: &Plan, block: usize, bit: usize) {
        self.unseen.words_mut()[(block - self.first_block) * plan.words + bit / 64] &=
            !(1 << (bit % 64));
    }
}
