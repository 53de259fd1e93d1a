//! The blocks in which a whole table is read: all the settings of the last few wheels.

use super::Lock;

/// A block has at least this many codes, unless the lock is smaller.
const BLOCK_CODES: u64 = 1000;

impl Lock<'_> {
    pub(crate) fn block_codes(self) -> usize {
        self.last_wheels(BLOCK_CODES).1 as usize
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
