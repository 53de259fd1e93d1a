//! Transposes a region's bit planes into cells, 512 at a time.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x8};

use super::aligned::LANES;
use super::plan::SweepPlan;
use super::region::Region;
use crate::format::{DEAD, UNREACHABLE};

const _: () = assert!(DEAD == !0 && UNREACHABLE == !1);

/// A number of `WIDTH` bytes for each of 512 codes: one vector for each bit, lowest first.
type Sliced<S, const WIDTH: usize> = [[u64x8<S>; 8]; WIDTH];

/// Writes cells of `WIDTH` bytes. An origin comes out as a dead end.
#[inline(always)]
pub(super) fn write<S: Simd, const WIDTH: usize>(
    simd: S,
    plan: &SweepPlan,
    region: &Region,
    out: &mut [u8],
) {
    let unseen = region.unseen.vectors();
    let zero = u64x8::splat(simd, 0);
    let planes: arrayvec::ArrayVec<_, 16> =
        region.planes.iter().map(|plane| &plane.vectors()[..unseen.len()]).collect();
    let layers = plan.layers();
    let vectors = plan.words / LANES;
    for block in 0..layers * region.blocks {
        let slots = [region.slot(plan, block), region.slot(plan, block ^ (layers - 1))];
        let twins = plan.twins.as_ref().map(|twins| {
            let flip = u64::from(twins.is_odd(region.first_block + block / 2)).wrapping_neg();
            (twins.odd_bits.vectors(), flip)
        });
        for vector in 0..plan.block_codes.div_ceil(64 * LANES) {
            let mut from =
                VectorSource { at: slots.map(|slot| slot * vectors + vector), traded: zero };
            if let Some((odd_bits, flip)) = twins {
                from.traded = u64x8::load_array_ref(simd, &odd_bits[vector]) ^ flip;
            }
            let mut bits = from.levels::<WIDTH>(simd, &planes, layers - 1);
            // The planes are empty for a dead end, which no level ever flipped.
            let dead = !any(&bits);
            if layers == 2 {
                let is_odd_layer = from.traded ^ (block as u64 % 2).wrapping_neg();
                subtract_one(&mut bits, is_odd_layer);
            }
            mark(&mut bits, dead, from.read(simd, unseen));

            // A block's last vector runs over into the next block, which then writes over it.
            let out = &mut out[(block * plan.block_codes + vector * 64 * LANES) * WIDTH..];
            match out.get_mut(..512 * WIDTH) {
                Some(out) => store(bits, out),
                None => {
                    let mut last = [[0; 512]; WIDTH];
                    store(bits, last.as_flattened_mut());
                    out.copy_from_slice(&last.as_flattened()[..out.len()]);
                }
            }
        }
    }
}

/// Where one vector of a block is in each set, and which of its bits are with its twin instead.
struct VectorSource<S: Simd> {
    at: [usize; 2],
    traded: u64x8<S>,
}

impl<S: Simd> VectorSource<S> {
    #[inline(always)]
    fn read(&self, simd: S, set: &[[u64; LANES]]) -> u64x8<S> {
        let own = u64x8::load_array_ref(simd, &set[self.at[0]]);
        own ^ ((own ^ u64x8::load_array_ref(simd, &set[self.at[1]])) & self.traded)
    }

    /// The levels in binary, shifted up by `shift` bits. With twins a layer counts only its own
    /// levels, so that doubles them.
    #[inline(always)]
    fn levels<const WIDTH: usize>(
        &self,
        simd: S,
        planes: &[&[[u64; LANES]]],
        shift: usize,
    ) -> Sliced<S, WIDTH> {
        let zero = u64x8::splat(simd, 0);
        let mut bits = [[zero; 8]; WIDTH];
        // A binary digit is the XOR of the Gray digits from the top down to it.
        let mut digit = zero;
        for (at, bit) in bits.as_flattened_mut().iter_mut().enumerate().rev() {
            if let Some(plane) = planes.get(at.wrapping_sub(shift)) {
                digit ^= self.read(simd, plane);
                *bit = digit;
            }
        }
        bits
    }
}

/// The codes whose number is not 0.
#[inline(always)]
fn any<S: Simd, const WIDTH: usize>(bits: &Sliced<S, WIDTH>) -> u64x8<S> {
    let mut any = bits[0][0];
    for &bit in bits.as_flattened() {
        any |= bit;
    }
    any
}

/// Takes 1 from the numbers of some codes. In the odd layer, twice the count is one too many.
#[inline(always)]
fn subtract_one<S: Simd, const WIDTH: usize>(bits: &mut Sliced<S, WIDTH>, codes: u64x8<S>) {
    let mut borrow = codes;
    for bit in bits.as_flattened_mut() {
        let before = *bit;
        *bit = before ^ borrow;
        borrow &= !before;
    }
}

/// Gives dead ends all ones, and unreachable codes one less.
#[inline(always)]
fn mark<S: Simd, const WIDTH: usize>(
    bits: &mut Sliced<S, WIDTH>,
    dead: u64x8<S>,
    unreachable: u64x8<S>,
) {
    for bit in bits.as_flattened_mut() {
        *bit |= dead | unreachable;
    }
    bits[0][0] &= !unreachable;
}

#[inline(always)]
fn store<S: Simd, const WIDTH: usize>(bits: Sliced<S, WIDTH>, out: &mut [u8]) {
    let low = transpose(bits[0]);
    let out = out.as_chunks_mut::<64>().0;
    let Some(&high) = bits.get(1) else {
        for at in 0..8 {
            low[at].store_array(&mut out[at]);
        }
        return;
    };
    let high = transpose(high);
    for at in 0..8 {
        let (first, second) = low[at].interleave(high[at]);
        first.store_array(&mut out[2 * at]);
        second.store_array(&mut out[2 * at + 1]);
    }
}

/// Makes 512 bytes of eight planes, lowest first.
#[inline(always)]
fn transpose<S: Simd>(mut planes: [u64x8<S>; 8]) -> [u8x64<S>; 8] {
    // Swapping ever smaller squares of bits leaves cell `8 * b + p` in byte `b` of vector `p`.
    for (gap, mask) in [(4, 0x0F), (2, 0x33), (1, 0x55)] {
        for at in 0..8 {
            if at & gap == 0 {
                let differ =
                    (planes[at] >> gap as u32 ^ planes[at + gap]) & u64::from_ne_bytes([mask; 8]);
                planes[at] ^= differ << gap as u32;
                planes[at + gap] ^= differ;
            }
        }
    }
    let mut bytes: [u8x64<S>; 8] = [planes[0].bitcast(); 8];
    for at in 0..8 {
        for word in planes[at].as_mut_slice() {
            *word = word.to_le();
        }
        bytes[at] = planes[at].bitcast();
    }
    // Three perfect shuffles deal them out in order.
    for _ in 0..3 {
        let dealt = bytes;
        for at in 0..4 {
            (bytes[2 * at], bytes[2 * at + 1]) = dealt[at].interleave(dealt[at + 4]);
        }
    }
    bytes
}
