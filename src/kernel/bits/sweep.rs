//! The hot loop, which advances the search by one level in one region.
//!
//! Vector code stays out of closures here, which would not inherit the chosen vector level.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::aligned::{Aligned, LANES};
use super::plan::SweepPlan;
use super::region::Region;
use crate::Result;

/// `T` vectors of a block.
type Tile<const T: usize> = [[u64; LANES]; T];

/// The work and the result of a sweep.
#[derive(Default)]
pub(super) struct SweepTotals {
    pub tiles: u64,
    pub codes: u64,
}

impl std::iter::Sum for SweepTotals {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let add = |a: Self, b: Self| Self { tiles: a.tiles + b.tiles, codes: a.codes + b.codes };
        parts.fold(Self::default(), add)
    }
}

pub(super) struct Sweep<'a> {
    pub plan: &'a SweepPlan,
    /// The codes of the last level. A tile that gained none may still hold those of an older level.
    /// That does no harm, since all their neighbours have been seen.
    pub frontier: &'a [u64],
    /// The blocks beside the frontier, and those beside the level being found.
    pub awake: &'a [AtomicBool],
    pub woken: &'a [AtomicBool],
    pub level: u32,
}

impl Sweep<'_> {
    /// Finds the region's codes of this level, and writes them to `next`.
    #[inline(always)]
    pub fn run<S: Simd>(
        &self,
        simd: S,
        region: &mut Region,
        next: &mut [u64],
    ) -> Result<SweepTotals> {
        match self.plan.tile {
            1 => self.run_tiles::<S, 1>(simd, region, next),
            2 => self.run_tiles::<S, 2>(simd, region, next),
            _ => self.run_tiles::<S, 3>(simd, region, next),
        }
    }

    #[inline(always)]
    fn run_tiles<S: Simd, const T: usize>(
        &self,
        simd: S,
        region: &mut Region,
        next: &mut [u64],
    ) -> Result<SweepTotals> {
        let plan = self.plan;
        let zero = u64x8::splat(simd, 0);
        let layer = self.level as usize & (plan.layers() - 1);
        let spread = Spread::<T>::new(plan, self.frontier, layer);
        let tiles = spread.tiles;
        let moves = plan.sources;
        let Region { first_block, blocks, unseen, planes, sources, gray } = region;
        // Local copies and slices stay in registers, where fields behind a reference would not.
        let first_block = *first_block;
        let blocks = *blocks;
        let all_sources = &sources[..];
        let gray = &mut gray[..];
        let unseen = tiles_mut::<T>(unseen.words_mut());
        let next = tiles_mut::<T>(next);
        let visit = self.level.div_ceil(plan.layers() as u32);
        let level_gray = visit ^ visit >> 1;
        let mut visited = 0;
        let mut counts = zero;

        for (local, awake) in self.awake[first_block..][..blocks].iter().enumerate() {
            if !awake.load(Relaxed) {
                continue;
            }
            awake.store(false, Relaxed);
            let block = first_block + local;
            let sources = &all_sources[local * moves..][..moves];
            let mut grew = false;
            for tile in 0..tiles {
                let at = (layer * blocks + local) * tiles + tile;
                if gray[at] == Region::DONE {
                    continue;
                }
                visited += 1;
                let mut new = spread.to(simd, block, tile, sources);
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
                store(new, &mut next[local * tiles + tile]);
                store(after, &mut unseen[at]);

                let flips = gray[at] ^ level_gray;
                gray[at] = if is_empty(after, zero) { Region::DONE } else { level_gray };
                flip_planes(simd, planes, flips, at, before, unseen.len() * T * LANES)?;
            }
            if grew {
                wake_around(plan, self.woken, block, sources);
            }
        }
        Ok(SweepTotals { tiles: visited, codes: counts.reduce_sum() })
    }
}

/// Wakes the blocks that pull from `block`, which itself pulls from `sources`.
#[inline(always)]
pub(super) fn wake_around(plan: &SweepPlan, woken: &[AtomicBool], block: usize, sources: &[u32]) {
    let wake = |other: usize| {
        if let Some(flag) = woken.get(other) {
            flag.store(true, Relaxed);
        }
    };
    wake(block);
    match &plan.one_way {
        Some(outward) => outward.each(block as u64, |other, _| wake(other as usize)),
        None => {
            for &other in sources {
                wake(other as usize);
            }
        }
    }
}

/// What is read for every tile, gathered so that it stays in registers.
struct Spread<'a, const T: usize> {
    frontier: &'a [u64],
    /// The frontier without its margin.
    unshifted: &'a [Tile<T>],
    distances: &'a [isize],
    masks: &'a [Tile<T>],
    linked: &'a [Range<usize>],
    /// With twins, their odd bits and the layer being searched.
    twins: Option<(&'a [Tile<T>], usize)>,
    /// The tiles in a block.
    tiles: usize,
}

impl<'a, const T: usize> Spread<'a, T> {
    #[inline(always)]
    fn new(plan: &'a SweepPlan, frontier: &'a [u64], layer: usize) -> Self {
        Self {
            frontier,
            unshifted: tiles_of(&frontier[plan.margin()..]),
            distances: &plan.shifts.distances,
            masks: tiles_of(plan.shifts.masks.words()),
            linked: &plan.shifts.linked,
            twins: plan.twins.as_ref().map(|twins| (tiles_of(twins.odd_bits.words()), layer)),
            tiles: plan.words / (T * LANES),
        }
    }

    /// The codes of one tile that are a move away from the frontier.
    #[inline(always)]
    fn to<S: Simd>(&self, simd: S, block: usize, tile: usize, sources: &[u32]) -> [u64x8<S>; T] {
        let Self { distances, tiles, .. } = *self;
        let masks = &self.masks[tile * distances.len()..][..distances.len()];
        let margin = (tiles * T + 1) * LANES;
        let around = |block: usize| {
            (&self.frontier[(block * tiles + tile) * T * LANES..][..2 * margin + T * LANES], margin)
        };
        let mut reached = [u64x8::splat(simd, 0); T];

        if !self.linked.is_empty() {
            for (&other, shifts) in
                sources.iter().zip(self.linked).filter(|(other, _)| **other != Region::NONE)
            {
                let from = around(other as usize);
                for at in shifts.clone() {
                    shift(simd, &mut reached, from, distances[at], &masks[at]);
                }
            }
            return reached;
        }
        let from = around(block);
        for (&distance, mask) in distances.iter().zip(masks) {
            shift(simd, &mut reached, from, distance, mask);
        }
        let tile_of = |block: u32| &self.unshifted[block as usize * tiles + tile];
        let mut whole = sources;
        if let (Some((odd_bits, layer)), Some((rest, last))) =
            (self.twins, sources.split_last_chunk::<2>())
        {
            let own = load(simd, tile_of(block as u32));
            let mask = load(simd, &odd_bits[tile]);
            let even = load(simd, tile_of(last[layer]));
            let odd = load(simd, tile_of(last[layer ^ 1]));
            for v in 0..T {
                reached[v] |= own[v] | (even[v] & !mask[v]) | (odd[v] & mask[v]);
            }
            whole = rest;
        }
        for &other in whole {
            let other = load(simd, tile_of(other));
            for v in 0..T {
                reached[v] |= other[v];
            }
        }
        reached
    }
}

/// Flips `codes` in tile `at` of each plane that has its bit set in `flips`. A plane is `words`
/// long.
#[inline(always)]
fn flip_planes<S: Simd, const T: usize>(
    simd: S,
    planes: &mut Vec<Aligned>,
    mut flips: u32,
    at: usize,
    codes: [u64x8<S>; T],
    words: usize,
) -> Result<()> {
    while flips != 0 {
        let plane = flips.trailing_zeros() as usize;
        flips &= flips - 1;
        if plane >= planes.len() {
            add_planes(planes, plane + 1, words)?;
        }
        let tile = &mut tiles_mut::<T>(planes[plane].words_mut())[at];
        let mut flipped = load(simd, tile);
        for v in 0..T {
            flipped[v] ^= codes[v];
        }
        store(flipped, tile);
    }
    Ok(())
}

#[cold]
fn add_planes(planes: &mut Vec<Aligned>, count: usize, words: usize) -> Result<()> {
    while planes.len() < count {
        planes.push(Aligned::touched(words, false)?);
    }
    Ok(())
}

/// Adds what one shift brings to the tile that begins `margin` words into `from`.
#[inline(always)]
fn shift<S: Simd, const T: usize>(
    simd: S,
    reached: &mut [u64x8<S>; T],
    (from, margin): (&[u64], usize),
    distance: isize,
    mask: &Tile<T>,
) {
    let word = margin.wrapping_add_signed(distance >> 6);
    let bits = distance as u32 % 64;
    let window = &from[word..word + T * LANES + 1];
    let mut shifted = load(simd, &tiles_of::<T>(window)[0]);
    let mask = load(simd, mask);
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
