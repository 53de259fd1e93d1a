//! The state of a running search: its regions, its frontier, and the blocks that the next level
//! must visit.

use std::sync::atomic::AtomicBool;

use fearless_simd::{Level, dispatch};

use super::aligned::Aligned;
use super::plan::SweepPlan;
use super::region::Region;
use super::sweep::{Sweep, SweepTotals, wake_around};
use crate::puzzle::DeadEnds;
use crate::{Limits, Result, threads};

pub(super) struct Wave {
    regions: Vec<Region>,
    /// The last level's codes, and room for the next level's. Both have a margin at either end,
    /// since a shift reads beyond its block.
    frontier: Aligned,
    next: Aligned,
    /// For each block, whether it is beside the frontier, and whether it is beside the next one.
    awake: Vec<AtomicBool>,
    woken: Vec<AtomicBool>,
}

impl Wave {
    /// A search whose frontier is the origins.
    pub fn new(
        plan: &SweepPlan,
        dead: &DeadEnds,
        origins: &[u64],
        limits: &Limits,
    ) -> Result<Self> {
        let open = |number| limits.poll().and_then(|()| Region::new(plan, number, dead));
        let regions = threads::map_if(plan.is_parallel(), 0..plan.regions(), open);
        let words = plan.blocks * plan.words + 2 * plan.margin();
        let flags = || (0..plan.blocks).map(|_| AtomicBool::new(false)).collect();
        let mut wave = Self {
            regions: regions.into_iter().collect::<Result<_>>()?,
            frontier: Aligned::touched(words, plan.is_parallel())?,
            next: Aligned::touched(words, plan.is_parallel())?,
            awake: flags(),
            woken: flags(),
        };
        for &code in origins {
            wave.add_origin(plan, code as usize);
        }
        Ok(wave)
    }

    fn add_origin(&mut self, plan: &SweepPlan, code: usize) {
        // Origins are in the first layer.
        let block = code / plan.block_codes / plan.layers();
        let bit = code % plan.block_codes;
        let region = &mut self.regions[block / plan.region_blocks];
        let local = block - region.first_block;
        region.mark_seen(plan, local, bit);
        self.frontier.words_mut()[plan.margin() + block * plan.words + bit / 64] |= 1 << (bit % 64);
        let sources = &region.sources[local * plan.sources..][..plan.sources];
        wake_around(plan, &self.awake, block, sources);
    }

    /// Finds the codes of `level`, which become the frontier.
    pub fn advance(
        &mut self,
        vectors: Level,
        plan: &SweepPlan,
        level: u32,
        limits: &Limits,
    ) -> Result<SweepTotals> {
        let Self { regions, frontier, next, awake, woken } = self;
        let sweep = Sweep { plan, frontier: frontier.words(), awake, woken, level };
        let run = |(region, next): (&mut Region, &mut [u64])| {
            limits.poll()?;
            dispatch!(vectors, simd => sweep.run(simd, region, next))
        };
        let out = &mut next.words_mut()[plan.margin()..][..plan.blocks * plan.words];
        let jobs = regions.iter_mut().zip(out.chunks_mut(plan.region_blocks * plan.words));
        let tally = if plan.is_parallel() {
            threads::map(jobs, run).into_iter().sum()
        } else {
            jobs.map(run).sum()
        };
        std::mem::swap(frontier, next);
        std::mem::swap(awake, woken);
        tally
    }

    /// Frees all that only the search needs.
    pub fn into_regions(mut self) -> Vec<Region> {
        for region in &mut self.regions {
            region.sources = Vec::new();
        }
        self.regions
    }
}
