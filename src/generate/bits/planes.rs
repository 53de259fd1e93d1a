//! Turns the bit planes of a finished search into cells.

use crc32fast::Hasher;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};
use rayon::prelude::*;

use super::plan::Plan;
use super::region::Region;

use crate::format::{DEAD, UNREACHABLE, width_for};
use crate::search::Flood;

pub(in crate::generate) struct Planes {
    vectors: Level,
    /// Those that are not yet expanded.
    regions: std::vec::IntoIter<Region>,
    plan: Plan,
    origins: Vec<u64>,
    width: usize,
}

impl Planes {
    /// The most turns that planes hold: those of a two-byte cell.
    pub(super) const MAX_LEVEL: u32 = 0xFFFD;

    pub(super) fn new(
        vectors: Level,
        plan: Plan,
        regions: Vec<Region>,
        origins: Vec<u64>,
        level: u32,
    ) -> Self {
        Self { vectors, regions: regions.into_iter(), plan, origins, width: width_for(level) }
    }

    /// The bytes in a cell.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The bytes in all cells.
    pub fn length(&self) -> usize {
        self.plan.codes() as usize * self.width
    }

    /// The bytes in a region's cells.
    pub fn unit(&self) -> usize {
        self.plan.layers() * self.plan.region_blocks * self.plan.block_codes * self.width
    }

    pub fn into_cells(mut self) -> Flood {
        let mut bytes = vec![0; self.length()];
        let parts = std::mem::take(&mut self.regions).zip(bytes.chunks_mut(self.unit()));
        parts.for_each(|(region, out)| self.expand_region(region, out));
        Flood { bytes, width: self.width }
    }

    /// Fills `out` with the cells of the next regions, and adds them to `crc` while they are
    /// still in the cache.
    pub fn expand_next(&mut self, out: &mut [u8], crc: &mut Hasher) {
        let count = out.len().div_ceil(self.unit());
        let regions: Vec<Region> = self.regions.by_ref().take(count).collect();
        let expand = |region, out: &mut [u8], crc: &mut Hasher| {
            self.expand_region(region, out);
            crc.update(out);
        };
        if !self.plan.is_parallel() {
            let parts = regions.into_iter().zip(out.chunks_mut(self.unit()));
            return parts.for_each(|(region, out)| expand(region, out, crc));
        }
        let parts =
            regions.into_par_iter().zip(out.par_chunks_mut(self.unit())).map(|(region, out)| {
                let mut crc = Hasher::new();
                expand(region, out, &mut crc);
                crc
            });
        parts.collect::<Vec<_>>().iter().for_each(|part| crc.combine(part));
    }

    fn expand_region(&self, mut region: Region, out: &mut [u8]) {
        if let Some(twins) = &self.plan.twins {
            twins.trade(region.first_block, region.planes.iter_mut().chain([&mut region.unseen]));
        }
        let region = &region;
        match self.width {
            1 => dispatch!(self.vectors, simd => self.expand_words::<_, 1>(simd, region, out)),
            _ => dispatch!(self.vectors, simd => self.expand_words::<_, 2>(simd, region, out)),
        }
        // The planes are as empty for an origin as for a dead end.
        let (first, codes) = (region.start(&self.plan) as u64, (out.len() / self.width) as u64);
        let origins = &self.origins[self.origins.partition_point(|&code| code < first)..];
        for &code in origins.iter().take_while(|&&code| code - first < codes) {
            out[(code - first) as usize * self.width..][..self.width].fill(0);
        }
    }

    #[inline(always)]
    fn expand_words<S: Simd, const WIDTH: usize>(&self, simd: S, region: &Region, out: &mut [u8]) {
        let (plan, unseen) = (&self.plan, region.unseen.words());
        let planes: arrayvec::ArrayVec<_, 16> =
            region.planes.iter().map(|plane| &plane.words()[..unseen.len()]).collect();
        let (low_planes, high_planes) = planes.split_at(planes.len().min(8));
        for block in 0..plan.layers() * region.blocks {
            let place = region.place(plan, block);
            for first in (0..plan.block_codes).step_by(64) {
                let word = place * plan.words + first / 64;
                let (mut binary, mut any) = (0, unseen[word]);
                let high = assemble(
                    simd,
                    if WIDTH == 1 { &[] } else { high_planes },
                    word,
                    &mut binary,
                    &mut any,
                );
                let low = assemble(simd, low_planes, word, &mut binary, &mut any);
                let low = choose(simd, !any, DEAD as u8, low);
                let low = choose(simd, unseen[word], UNREACHABLE as u8, low);

                // A block's last word runs over into the next block, which then writes over it.
                let out = &mut out[(block * plan.block_codes + first) * WIDTH..];
                if WIDTH == 1 {
                    put(low, out);
                } else {
                    let high = choose(simd, !any | unseen[word], u8::MAX, high);
                    put(low.zip_low(high), out);
                    put(low.zip_high(high), out.get_mut(64..).unwrap_or_default());
                }
            }
        }
    }
}

/// One byte of 64 cells. A binary digit is the XOR of the Gray digits from the top down to it.
#[inline(always)]
fn assemble<S: Simd>(
    simd: S,
    planes: &[&[u64]],
    word: usize,
    binary: &mut u64,
    any: &mut u64,
) -> u8x64<S> {
    let mut bytes = u8x64::splat(simd, 0);
    for plane in planes.iter().rev() {
        *binary ^= plane[word];
        *any |= plane[word];
        bytes += bytes;
        bytes = mask8x64::from_bitmask(simd, *binary).select(bytes + 1, bytes);
    }
    bytes
}

#[inline(always)]
fn choose<S: Simd>(simd: S, bits: u64, value: u8, otherwise: u8x64<S>) -> u8x64<S> {
    mask8x64::from_bitmask(simd, bits).select(u8x64::splat(simd, value), otherwise)
}

/// Stores as many of the bytes as there is room for.
#[inline(always)]
fn put<S: Simd>(bytes: u8x64<S>, out: &mut [u8]) {
    match out.get_mut(..64) {
        Some(out) => bytes.store_slice(out),
        None => out.copy_from_slice(&bytes.as_slice()[..out.len()]),
    }
}
