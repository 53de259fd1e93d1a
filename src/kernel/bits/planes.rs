//! Converts the bit planes of a finished search into cells, one region at a time.

use fearless_simd::{Level, dispatch};

use super::cells;
use super::plan::SweepPlan;
use super::region::Region;

use crate::Result;
use crate::format::width_for;
use crate::kernel::Dense;
use crate::limits::{Claim, zeroed};

pub(crate) struct Planes {
    vectors: Level,
    /// The regions that have not become cells yet.
    regions: std::vec::IntoIter<Region>,
    plan: SweepPlan,
    origins: Vec<u64>,
    width: usize,
    claim: Claim,
}

impl Planes {
    /// The most turns that planes hold: those of a two-byte cell.
    pub(super) const MAX_LEVEL: u32 = 0xFFFD;

    pub(super) fn new(
        vectors: Level,
        plan: SweepPlan,
        regions: Vec<Region>,
        origins: Vec<u64>,
        level: u32,
        claim: Claim,
    ) -> Self {
        Self {
            vectors,
            regions: regions.into_iter(),
            plan,
            origins,
            width: width_for(level),
            claim,
        }
    }

    /// The bytes in a cell.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The bytes in all cells.
    fn length(&self) -> usize {
        self.plan.codes() as usize * self.width
    }

    /// The bytes in a region's cells.
    pub fn unit(&self) -> usize {
        self.plan.layers() * self.plan.region_blocks * self.plan.block_codes * self.width
    }

    pub fn into_dense(mut self) -> Result<Dense> {
        let claim = self
            .claim
            .limits()
            .claim(self.length() as u64, "keeping a whole dense table in memory")?;
        let mut bytes = zeroed(self.length())?;
        let parts = std::mem::take(&mut self.regions).zip(bytes.chunks_mut(self.unit()));
        for (region, out) in parts {
            claim.limits().poll()?;
            self.expand_region(region, out);
        }
        Ok(Dense { bytes, width: self.width, claim })
    }

    pub fn is_large(&self) -> bool {
        self.plan.is_parallel()
    }

    /// Takes the regions of the next `bytes` of cells.
    pub fn next_regions(&mut self, bytes: usize) -> Vec<Region> {
        let count = bytes.div_ceil(self.unit());
        self.regions.by_ref().take(count).collect()
    }

    pub fn expand_region(&self, region: Region, out: &mut [u8]) {
        let plan = &self.plan;
        match self.width {
            1 => dispatch!(self.vectors, simd => cells::write::<_, 1>(simd, plan, &region, out)),
            _ => dispatch!(self.vectors, simd => cells::write::<_, 2>(simd, plan, &region, out)),
        }
        // No level ever flipped an origin, so it came out as a dead end. It is 0 turns away.
        let first = region.start(plan) as u64;
        let codes = (out.len() / self.width) as u64;
        let origins = &self.origins[self.origins.partition_point(|&code| code < first)..];
        for &code in origins.iter().take_while(|&&code| code - first < codes) {
            out[(code - first) as usize * self.width..][..self.width].fill(0);
        }
    }
}
