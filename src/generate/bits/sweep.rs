//! One level of the search over one region: the hot loop.
//!
//! Vector code stays out of closures here, which would not inherit the chosen vector level.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::plan::{DECIMAL, LANES, Plan};
use super::region::{Aligned, Region};

/// `T` vectors of a block.
type Tile<const T: usize> = [[u64; LANES]; T];

/// The work and the result of a sweep.
#[derive(Default)]
pub(super) struct Tally {
    pub tiles: u64,
    pub codes: u64,
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let add = |a: Self, b: Self| Self { tiles: a.tiles + b.tiles, codes: a.codes + b.codes };
        parts.fold(Self::default(), add)
    }
}

pub(super) struct Sweep<'a> {
    pub plan: &'a Plan,
    /// The last level. Where that was empty it may still hold an older one, which does no harm:
    /// all that an older level reaches has been seen.
    pub frontier: &'a [u64],
    /// The blocks beside the frontier, and those beside the level being found.
    pub awake: &'a [AtomicBool],
    pub woken: &'a [AtomicBool],
    pub level: u32,
}

impl Sweep<'_> {
    /// Finds the region's codes of this level, and writes them to `next`.
    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, region: &mut Region, next: &mut [u64]) -> Tally {
        match self.plan.tile {
            _ if self.plan.is_decimal => self.run_tiles::<S, 2, true>(simd, region, next),
            1 => self.run_tiles::<S, 1, false>(simd, region, next),
            2 => self.run_tiles::<S, 2, false>(simd, region, next),
            _ => self.run_tiles::<S, 3, false>(simd, region, next),
        }
    }

    #[inline(always)]
    fn run_tiles<S: Simd, const T: usize, const IS_DECIMAL: bool>(
        &self,
        simd: S,
        region: &mut Region,
        next: &mut [u64],
    ) -> Tally {
        let (plan, zero) = (self.plan, u64x8::splat(simd, 0));
        let tiles = if IS_DECIMAL { 1 } else { plan.words / (T * LANES) };
        let Region { first_block, blocks, unseen, planes, sources, gray } = region;
        let (unseen, next) = (tiles_mut::<T>(unseen.words_mut()), tiles_mut::<T>(next));
        let (level_gray, mut visited, mut counts) = (self.level ^ self.level >> 1, 0, zero);

        for (local, awake) in self.awake[*first_block..][..*blocks].iter().enumerate() {
            if !awake.load(Relaxed) {
                continue;
            }
            awake.store(false, Relaxed);
            let (block, sources) =
                (*first_block + local, &sources[local * plan.sources..][..plan.sources]);
            let mut grew = false;
            for tile in 0..tiles {
                let at = local * tiles + tile;
                if gray[at] == Region::DONE {
                    continue;
                }
                visited += 1;
                let mut new = self.spread::<S, T, IS_DECIMAL>(simd, block, (tile, tiles), sources);
                let before = load(simd, &unseen[at]);
                let mut after = before;
                for v in 0..T {
                    new[v] &= before[v];
                    after[v] ^= new[v];
                    counts += new[v].count_ones();
                }
                if is_empty(new, zero) {
                    continue;
                }
                grew = true;
                store(new, &mut next[at]);
                store(after, &mut unseen[at]);

                let mut flips = gray[at] ^ level_gray;
                gray[at] = if is_empty(after, zero) { Region::DONE } else { level_gray };
                while flips != 0 {
                    let plane = flips.trailing_zeros() as usize;
                    flips &= flips - 1;
                    if plane >= planes.len() {
                        add_planes(planes, plane + 1, unseen.len() * T * LANES);
                    }
                    let plane = &mut tiles_mut::<T>(planes[plane].words_mut())[at];
                    let mut flipped = load(simd, plane);
                    for v in 0..T {
                        flipped[v] ^= before[v];
                    }
                    store(flipped, plane);
                }
            }
            if grew {
                self.wake_around(block, sources);
            }
        }
        Tally { tiles: visited, codes: counts.reduce_sum() }
    }

    /// The codes of one tile that are a move away from the frontier.
    #[inline(always)]
    fn spread<S: Simd, const T: usize, const IS_DECIMAL: bool>(
        &self,
        simd: S,
        block: usize,
        (tile, tiles): (usize, usize),
        sources: &[u32],
    ) -> [u64x8<S>; T] {
        let plan = self.plan;
        let (words, mut reached) = (tiles * T * LANES, [u64x8::splat(simd, 0); T]);
        let distances = if IS_DECIMAL { &DECIMAL } else { &plan.distances[..] };
        let masks = &tiles_of::<T>(plan.masks.words())[tile * distances.len()..][..distances.len()];
        // A tile with a margin on either side.
        let margin = words + LANES;
        let around = |block: usize| {
            &self.frontier[block * words + tile * T * LANES..][..2 * margin + T * LANES]
        };

        if IS_DECIMAL || plan.linked.is_empty() {
            gather(simd, &mut reached, around(block), margin, distances, masks);
            let unshifted = tiles_of::<T>(&self.frontier[margin..]);
            for &other in sources {
                let other = load(simd, &unshifted[other as usize * tiles + tile]);
                for v in 0..T {
                    reached[v] |= other[v];
                }
            }
        } else {
            for (&other, shifts) in sources.iter().zip(&plan.linked) {
                if other != Region::NONE {
                    let (distances, masks) = (&distances[shifts.clone()], &masks[shifts.clone()]);
                    gather(simd, &mut reached, around(other as usize), margin, distances, masks);
                }
            }
        }
        reached
    }

    #[inline(always)]
    fn wake_around(&self, block: usize, sources: &[u32]) {
        let wake = |other: usize| self.woken.get(other).inspect(|flag| flag.store(true, Relaxed));
        wake(block);
        match self.plan.one_way {
            true => self.plan.outward.each(block as u64, |other, _| _ = wake(other as usize)),
            false => sources.iter().for_each(|&other| _ = wake(other as usize)),
        }
    }
}

#[cold]
fn add_planes(planes: &mut Vec<Aligned>, count: usize, words: usize) {
    planes.resize_with(count, || Aligned::touched(words, false));
}

/// Adds what each shift brings to the tile that begins `margin` words into `from`.
#[inline(always)]
fn gather<S: Simd, const T: usize>(
    simd: S,
    reached: &mut [u64x8<S>; T],
    from: &[u64],
    margin: usize,
    distances: &[isize],
    masks: &[Tile<T>],
) {
    for (&distance, mask) in distances.iter().zip(masks) {
        let (word, bits) = (margin.wrapping_add_signed(distance >> 6), distance as u32 % 64);
        let window = &from[word..][..T * LANES + 1];
        let (mut shifted, mask) = (load(simd, &tiles_of::<T>(window)[0]), load(simd, mask));
        if bits != 0 {
            let above = load(simd, &tiles_of::<T>(&window[1..])[0]);
            for v in 0..T {
                shifted[v] = shifted[v] >> bits | above[v] << (64 - bits);
            }
        }
        for v in 0..T {
            reached[v] |= shifted[v] & mask[v];
        }
    }
}

#[inline(always)]
fn tiles_of<const T: usize>(words: &[u64]) -> &[Tile<T>] {
    words.as_chunks().0.as_chunks().0
}

#[inline(always)]
fn tiles_mut<const T: usize>(words: &mut [u64]) -> &mut [Tile<T>] {
    words.as_chunks_mut().0.as_chunks_mut().0
}

#[inline(always)]
fn load<S: Simd, const T: usize>(simd: S, tile: &Tile<T>) -> [u64x8<S>; T] {
    let mut vectors = [u64x8::splat(simd, 0); T];
    for v in 0..T {
        vectors[v] = u64x8::load_array_ref(simd, &tile[v]);
    }
    vectors
}

#[inline(always)]
fn store<S: Simd, const T: usize>(vectors: [u64x8<S>; T], tile: &mut Tile<T>) {
    for v in 0..T {
        vectors[v].store_array(&mut tile[v]);
    }
}

#[inline(always)]
fn is_empty<S: Simd, const T: usize>(tile: [u64x8<S>; T], zero: u64x8<S>) -> bool {
    let mut any = zero;
    for vector in tile {
        any |= vector;
    }
    any.simd_eq(zero).all_true()
}
