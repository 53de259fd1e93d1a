//! The part of a search that one thread owns at a time: a run of blocks.

use rayon::iter::Either;
use rayon::prelude::*;

use super::plan::{LANES, Plan};
use super::shifts::fill;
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

    /// Zeros that will be read before they are written. A fresh page that is read first faults
    /// twice, and the second time interrupts every other thread.
    pub fn touched(words: usize, parallel: bool) -> Self {
        let mut zeros = Self::zeros(words);
        let touch = |page: &mut [u64]| page[0] = std::hint::black_box(0);
        match parallel {
            true => zeros.words_mut().par_chunks_mut(512).for_each(touch),
            false => zeros.words_mut().chunks_mut(512).for_each(touch),
        }
        zeros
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
    pub planes: Vec<Aligned>,
    /// For each block and move, the block that it pulls from, or [`Region::NONE`].
    pub sources: Vec<u32>,
    /// For each tile, the Gray code that its unseen codes stand at, or [`Region::DONE`].
    pub gray: Vec<u32>,
}

impl Region {
    /// Marks a tile with no unseen code.
    pub const DONE: u32 = u32::MAX;
    /// Marks a move of a lock's own that is not allowed.
    pub const NONE: u32 = u32::MAX;

    pub fn new(plan: &Plan, number: usize, dead: &DeadEnds) -> Self {
        let (size, first_block) = (plan.block_codes, number * plan.region_blocks);
        let blocks = plan.region_blocks.min(plan.blocks - first_block);
        let mut unseen = Aligned::zeros(blocks * plan.words);
        for (block, words) in (first_block..).zip(unseen.words_mut().chunks_exact_mut(plan.words)) {
            fill(words, size);
            if let Either::Left(dead) = dead.raw() {
                let (dead, shift) = (&dead[block * size / 64..], block * size % 64);
                let after = dead[1..].iter().chain(&[0]);
                for (word, (&low, &high)) in words.iter_mut().zip(dead.iter().zip(after)) {
                    *word &= !(low >> shift | high << 1 << (63 - shift));
                }
            }
        }
        let gray = vec![0; blocks * plan.words / (plan.tile * LANES)];
        let mut sources = vec![Self::NONE; blocks * plan.sources];
        for (block, row) in (first_block..).zip(sources.chunks_exact_mut(plan.sources.max(1))) {
            plan.inward.each(block as u64, |other, play| row[play] = other as u32);
        }
        let mut region =
            Self { first_block, blocks, unseen, planes: Vec::with_capacity(8), sources, gray };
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
