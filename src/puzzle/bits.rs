//! A set of codes, one bit each. Hot loops work on its raw 64-bit words.

#[cfg(target_pointer_width = "64")]
pub(crate) type Bits = bitvec::vec::BitVec<u64>;

/// bitvec has no 64-bit words on smaller targets, such as WebAssembly, so this stands in there.
#[cfg(not(target_pointer_width = "64"))]
#[derive(Clone, Debug)]
pub(crate) struct Bits(Vec<u64>);

#[cfg(not(target_pointer_width = "64"))]
impl Bits {
    pub fn from_vec(words: Vec<u64>) -> Self {
        Self(words)
    }

    pub fn as_raw_slice(&self) -> &[u64] {
        &self.0
    }

    pub fn as_raw_mut_slice(&mut self) -> &mut [u64] {
        &mut self.0
    }

    pub fn count_ones(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }
}

/// The numbers of the bits that are set, in ascending order.
pub(crate) fn ones(words: &[u64]) -> impl Iterator<Item = u64> {
    (0..).step_by(64).zip(words).flat_map(|(first, &word)| Ones { first, word })
}

/// The set bits of one word, counted from `first`.
struct Ones {
    first: u64,
    word: u64,
}

impl Iterator for Ones {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        let bit = std::num::NonZero::new(self.word)?.trailing_zeros();
        self.word &= self.word - 1;
        Some(self.first + u64::from(bit))
    }
}
