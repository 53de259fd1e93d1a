//! Halves the work on a lock whose wheels are all of even size.
//!
//! Colour the codes like a chessboard. Every move then changes the colour, so a level has only
//! one, and half the bits of each block would sit idle. Instead, blocks `2n` and `2n + 1` are
//! *twins*, which trade every other code so that each holds one colour. That makes two *layers*
//! of half as many blocks, one for the even levels and one for the odd, and a frontier the size of
//! one layer.
//!
//! Only the wheel that tells twins apart moves differently. One of its turns leads to the same bit
//! of the same block, and the other to the block before or after, by which twin the bit came from.

use super::aligned::Aligned;
use super::shifts::{BlockShape, fill, keep_comb};
use crate::Result;
use crate::lock::Setup;

pub(super) struct Twins {
    /// The bits of a block whose wheels add up to an odd number.
    pub odd_bits: Aligned,
    /// How many pairs of twins lie along the wheel that tells them apart, and whether it wraps.
    pairs: usize,
    wraps: bool,
    /// The strides of the wheels before that one, in pairs.
    strides: Vec<usize>,
    is_origin_odd: bool,
}

impl Twins {
    /// `None` if these blocks cannot be twins.
    pub fn new(setup: Setup<'_>, block: BlockShape) -> Result<Option<Self>> {
        let lock = setup.lock;
        let Some(last) = block.outer.checked_sub(1) else { return Ok(None) };
        let is_odd = |code| lock.digits(code).iter().fold(0, |sum, digit| sum ^ digit) % 2 == 1;
        let is_origin_odd = setup.origins().any(is_odd);
        if !lock.has_default_moves()
            || lock.tops.iter().any(|top| top % 2 == 0)
            || setup.origins().any(|code| is_odd(code) != is_origin_odd)
        {
            return Ok(None);
        }
        let strides = lock.strides().map(|stride| stride as usize);
        let mut odd_bits = Aligned::zeros(block.words)?;
        let mut comb = vec![0; block.words];
        for &stride in &strides[block.outer..lock.width()] {
            fill(&mut comb, block.codes);
            keep_comb(&mut comb, stride..2 * stride, 2 * stride);
            for (word, comb) in odd_bits.words_mut().iter_mut().zip(&comb) {
                *word ^= comb;
            }
        }
        let pairs = lock.size(last) / 2;
        let strides = strides[..last].iter().map(|stride| stride / (2 * block.codes)).collect();
        Ok(Some(Self { odd_bits, pairs, wraps: lock.wraps(last), strides, is_origin_odd }))
    }

    /// Whether the first code of this pair is an odd number of turns from the origins.
    pub fn is_odd(&self, pair: usize) -> bool {
        let sum: usize = self.strides.iter().map(|stride| pair / stride).sum();
        (sum % 2 == 1) != self.is_origin_odd
    }

    /// Turns a set that holds the first twins and then the second twins into one that holds the
    /// even layer and then the odd layer.
    pub fn trade(&self, first_pair: usize, set: &mut [u64]) {
        let odd_bits = self.odd_bits.words();
        let (firsts, seconds) = set.split_at_mut(set.len() / 2);
        let twins = firsts.chunks_mut(odd_bits.len()).zip(seconds.chunks_mut(odd_bits.len()));
        for (pair, (first, second)) in (first_pair..).zip(twins) {
            let flip = u64::from(self.is_odd(pair)).wrapping_neg();
            for ((first, second), odd) in first.iter_mut().zip(second).zip(odd_bits) {
                let differ = (*first ^ *second) & (odd ^ flip);
                *first ^= differ;
                *second ^= differ;
            }
        }
    }

    /// The blocks that the even and the odd bits of a block of the even layer pull from. In the
    /// odd layer it is the other way round.
    pub fn sources(&self, pair: usize) -> [u32; 2] {
        let at = pair % self.pairs;
        let span = (self.pairs - 1) * usize::from(self.wraps);
        let before = if at == 0 { pair + span } else { pair - 1 } as u32;
        let after = if at == self.pairs - 1 { pair - span } else { pair + 1 } as u32;
        if self.is_odd(pair) { [after, before] } else { [before, after] }
    }
}
