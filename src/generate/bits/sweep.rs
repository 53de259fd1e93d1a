//! One level of the search over one region: the hot loop.
//!
//! Vector code stays out of closures here, which would not inherit the chosen vector level.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::plan::{LANES, Plan, Shift};
use super::region::Region;

/// The work and the result of a sweep.
#[derive(Default)]
pub(super) struct Tally {
    pub blocks: u64,
    pub codes: u64,
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let add = |a: Self, b: Self| Self { blocks: a.blocks + b.blocks, codes: a.codes + b.codes };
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
    ) -> Tally {
        let plan = self.plan;
        let Region { first_block, blocks, unseen, planes, gray } = region;
        let (unseen, masks, tiles) =
            (unseen.words_mut(), plan.masks.words(), plan.words / (T * LANES));
        let (level_gray, zero) = (self.level ^ self.level >> 1, u64x8::splat(simd, 0));
        let (mut visited, mut counts) = (0, zero);
        let mut sources = arrayvec::ArrayVec::<(usize, usize), 512>::new();

        for (local, awake) in self.awake[*first_block..][..*blocks].iter().enumerate() {
            if !awake.load(Relaxed) {
                continue;
            }
            awake.store(false, Relaxed);
            let (block, gray) = (*first_block + local, &mut gray[local * tiles..][..tiles]);
            if gray.iter().all(|&gray| gray == Region::DONE) {
                continue;
            }
            visited += 1;
            sources.clear();
            plan.inward.each(block as u64, |other, play| sources.push((other as usize, play)));

            let mut grew = false;
            for (tile, gray) in
                gray.iter_mut().enumerate().filter(|(_, gray)| **gray != Region::DONE)
            {
                let (inside, mut reached) = (tile * T * LANES, [zero; T]);
                let (from, masks) = (&self.frontier[inside..], &masks[inside..]);
                if plan.linked.is_empty() {
                    gather(simd, &mut reached, &from[block * plan.words..], &plan.shifts, masks);
                    for &(other, _) in &sources {
                        let other = load::<S, T>(simd, &from[plan.margin() + other * plan.words..]);
                        for v in 0..T {
                            reached[v] |= other[v];
                        }
                    }
                } else {
                    for &(other, play) in &sources {
                        let shifts = &plan.shifts[plan.linked[play].clone()];
                        gather(simd, &mut reached, &from[other * plan.words..], shifts, masks);
                    }
                }

                let at = local * plan.words + inside;
                let before = load::<S, T>(simd, &unseen[at..]);
                let (mut new, mut after) = (reached, before);
                for v in 0..T {
                    new[v] &= before[v];
                    after[v] ^= new[v];
                }
                if is_empty(new, zero) {
                    continue;
                }
                grew = true;
                for vector in new {
                    counts += vector.count_ones();
                }
                store(new, &mut next[at..]);
                store(after, &mut unseen[at..]);

                let mut flips = *gray ^ level_gray;
                while flips != 0 {
                    let plane = flips.trailing_zeros() as usize;
                    flips &= flips - 1;
                    if plane >= planes.len() {
                        add_planes(planes, plane + 1, unseen.len());
                    }
                    let mut flipped = load::<S, T>(simd, &planes[plane][at..]);
                    for v in 0..T {
                        flipped[v] ^= before[v];
                    }
                    store(flipped, &mut planes[plane][at..]);
                }
                *gray = if is_empty(after, zero) { Region::DONE } else { level_gray };
            }

            if grew {
                let wake = |other: usize| self.woken[other].store(true, Relaxed);
                wake(block);
                match plan.one_way {
                    true => plan.outward.each(block as u64, |other, _| wake(other as usize)),
                    false => sources.iter().for_each(|&(other, _)| wake(other)),
                }
            }
        }
        Tally { blocks: visited, codes: counts.reduce_sum() }
    }
}

#[cold]
fn add_planes(planes: &mut Vec<Vec<u64>>, count: usize, words: usize) {
    planes.resize_with(count, || vec![0; words]);
}

/// Adds what each shift brings from a block. `from` begins one margin before the tile.
#[inline(always)]
fn gather<S: Simd, const T: usize>(
    simd: S,
    reached: &mut [u64x8<S>; T],
    from: &[u64],
    shifts: &[Shift],
    masks: &[u64],
) {
    for &Shift { words, bits, mask } in shifts {
        let window = &from[words..words + T * LANES + 1];
        let (low, mask) = (load::<S, T>(simd, window), load::<S, T>(simd, &masks[mask..]));
        if bits == 0 {
            for v in 0..T {
                reached[v] |= low[v] & mask[v];
            }
        } else {
            let high = load::<S, T>(simd, &window[1..]);
            for v in 0..T {
                reached[v] |= (low[v] >> bits | high[v] << (64 - bits)) & mask[v];
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd, const T: usize>(simd: S, words: &[u64]) -> [u64x8<S>; T] {
    let (words, mut tile) = (&words[..T * LANES], [u64x8::splat(simd, 0); T]);
    for v in 0..T {
        tile[v] = u64x8::from_slice(simd, &words[v * LANES..][..LANES]);
    }
    tile
}

#[inline(always)]
fn store<S: Simd, const T: usize>(tile: [u64x8<S>; T], words: &mut [u64]) {
    let words = &mut words[..T * LANES];
    for v in 0..T {
        tile[v].store_slice(&mut words[v * LANES..][..LANES]);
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
