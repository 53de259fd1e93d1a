//! Divides a lock into *blocks*, each with all the settings of the last few wheels. Whole tables
//! are processed a block at a time.

use std::ops::Range;

use super::Lock;

/// A block has at least this many codes, unless the lock is smaller.
const BLOCK_CODES: u64 = 1000;

impl Lock<'_> {
    pub(crate) fn block_codes(self) -> usize {
        self.last_wheels(BLOCK_CODES).1 as usize
    }

    /// Cuts the wheels into parts of at most 256 settings, from the last wheel. Gives the wheels
    /// and the settings of each.
    pub(super) fn parts(self) -> impl Iterator<Item = (Range<usize>, usize)> {
        let mut first = self.width();
        std::iter::from_fn(move || {
            let end = first;
            let mut settings = 1;
            while first > 0 && settings * self.size(first - 1) <= 256 {
                first -= 1;
                settings *= self.size(first);
            }
            (first < end).then_some((first..end, settings))
        })
    }

    /// For each code of the first block, the sum of its wheels' terms less that of code 0.
    pub(crate) fn block_sums(self, term: impl Fn(usize, u8) -> u64) -> Vec<u64> {
        let (first_wheel, _) = self.last_wheels(BLOCK_CODES);
        let mut sums = vec![0u64];
        for wheel in (first_wheel..self.width()).rev() {
            let length = sums.len();
            for digit in 1..=self.tops[wheel] {
                let rise = term(wheel, digit).wrapping_sub(term(wheel, 0));
                sums.extend_from_within(..length);
                for sum in &mut sums[usize::from(digit) * length..] {
                    *sum = sum.wrapping_add(rise);
                }
            }
        }
        sums
    }
}
