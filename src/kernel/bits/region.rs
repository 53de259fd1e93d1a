//! A region: the consecutive blocks of a search that one thread works on at a time.

use either::Either;

use super::aligned::{Aligned, LANES};
use super::plan::SweepPlan;
use super::shifts::fill;
use crate::Result;
use crate::limits::zeroed;
use crate::puzzle::DeadEnds;

pub(crate) struct Region {
    pub first_block: usize,
    pub blocks: usize,
    /// The codes that are neither reached nor dead. Like each plane and `gray`, it holds one layer
    /// after the other.
    pub(super) unseen: Aligned,
    /// How many levels of its layer it took to reach each code, in Gray code, one bit a plane.
    /// Going up a level flips one plane for all unseen codes, where plain binary would write to
    /// several.
    pub(super) planes: Vec<Aligned>,
    /// For each block and move, the block that it pulls from, or [`Region::NONE`].
    pub sources: Vec<u32>,
    /// For each tile, the value that the planes now hold for all its unseen codes, in Gray code. It
    /// is [`Region::DONE`] if the tile has none.
    pub gray: Vec<u32>,
}

impl Region {
    /// Marks a tile with no unseen code.
    pub const DONE: u32 = u32::MAX;
    /// Marks a custom move that is not allowed.
    pub const NONE: u32 = u32::MAX;

    pub fn new(plan: &SweepPlan, number: usize, dead: &DeadEnds) -> Result<Self> {
        let first_block = number * plan.region_blocks;
        let layers = plan.layers();
        let blocks = plan.region_blocks.min(plan.blocks - first_block);
        let mut sources = zeroed(blocks * plan.sources)?;
        sources.fill(Self::NONE);
        for (block, row) in (first_block..).zip(sources.chunks_exact_mut(plan.sources.max(1))) {
            let pull = |other: u64, play: usize| row[play] = other as u32 >> (layers - 1);
            plan.inward.each((block * layers) as u64, pull);
            if let (Some(twins), Some(last)) = (&plan.twins, row.last_chunk_mut()) {
                *last = twins.sources(block);
            }
        }
        let words = layers * blocks * plan.words;
        let unseen = Aligned::zeros(words)?;
        let gray = vec![0; words / (plan.tile * LANES)];
        let mut region =
            Self { first_block, blocks, unseen, planes: Vec::with_capacity(8), sources, gray };
        region.open_live_codes(plan, dead);
        if let Some(twins) = &plan.twins {
            twins.trade(first_block, region.unseen.words_mut());
        }
        Ok(region)
    }

    /// The memory of its sets.
    pub fn bytes(&self) -> u64 {
        8 * ((1 + self.planes.len()) * self.unseen.words().len()) as u64
    }

    /// The first code.
    pub fn start(&self, plan: &SweepPlan) -> usize {
        plan.layers() * self.first_block * plan.block_codes
    }

    /// Where the region's `nth` block in the order of codes is, while twins have not traded.
    #[inline(always)]
    pub fn slot(&self, plan: &SweepPlan, nth: usize) -> usize {
        if plan.twins.is_some() { nth % 2 * self.blocks + nth / 2 } else { nth }
    }

    pub fn mark_seen(&mut self, plan: &SweepPlan, slot: usize, bit: usize) {
        self.unseen.words_mut()[slot * plan.words + bit / 64] &= !(1 << (bit % 64));
    }

    /// Sets every code as unseen, but for the dead ends.
    fn open_live_codes(&mut self, plan: &SweepPlan, dead: &DeadEnds) {
        let start = self.start(plan);
        let size = plan.block_codes;
        let count = plan.layers() * self.blocks;
        for nth in 0..count {
            let first = start + nth * size;
            let slot = self.slot(plan, nth);
            let words = &mut self.unseen.words_mut()[slot * plan.words..][..plan.words];
            fill(words, size);
            if let Either::Left(dead) = dead.raw() {
                let dead = &dead[first / 64..];
                let shift = first % 64;
                let clear = |word: &mut u64, low: u64, high: u64| {
                    *word &= !(low >> shift | high << 1 << (63 - shift));
                };
                let pairs = dead.iter().zip(&dead[1..]);
                for (word, (&low, &high)) in words.iter_mut().zip(pairs) {
                    clear(word, low, high);
                }
                if let Some(word) = words.get_mut(dead.len() - 1) {
                    clear(word, dead[dead.len() - 1], 0);
                }
            }
        }
        if let Either::Right(list) = dead.raw() {
            let before = |end: usize| list.partition_point(|&code| (code as usize) < end);
            for &code in &list[before(start)..before(start + count * size)] {
                let offset = code as usize - start;
                self.mark_seen(plan, self.slot(plan, offset / size), offset % size);
            }
        }
    }
}
