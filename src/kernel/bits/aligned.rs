//! Bit sets that are aligned for vector loads.

use crate::limits::zeroed;
use crate::puzzle::Bits;
use crate::{Result, threads};

/// The words in one vector.
pub(super) const LANES: usize = 8;

/// A set of bits that begins on a cache line, so that a block's vectors each take one load.
pub(super) struct Aligned {
    bits: Bits,
    skip: usize,
}

impl Aligned {
    pub fn zeros(words: usize) -> Result<Self> {
        let mut all: Vec<u64> = zeroed(words + LANES)?;
        let skip = all.as_ptr().align_offset(8 * LANES).min(LANES);
        all.truncate(skip + words);
        Ok(Self { bits: Bits::from_vec(all), skip })
    }

    /// Zeros that will be read before they are written. A fresh page that is read first faults
    /// twice, and the second time interrupts every other thread.
    pub fn touched(words: usize, parallel: bool) -> Result<Self> {
        let mut zeros = Self::zeros(words)?;
        let touch = |page: &mut [u64]| page[0] = std::hint::black_box(0);
        let parts = zeros.words_mut().chunks_mut(1 << 16);
        threads::map_if(parallel, parts, |part| part.chunks_mut(512).for_each(touch));
        Ok(zeros)
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.bits.as_raw_slice()[self.skip..]
    }

    #[inline(always)]
    pub fn vectors(&self) -> &[[u64; LANES]] {
        self.words().as_chunks().0
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.bits.as_raw_mut_slice()[self.skip..]
    }
}
