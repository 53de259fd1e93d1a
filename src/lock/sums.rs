//! Evaluates a sum with one term for each wheel, for many codes. A symmetry and the closed form are
//! both such sums.

use super::Lock;

const MAX_PARTS: usize = 4;
const PART: usize = 256;

/// Cuts a code into parts of a few wheels, and looks up each part's share of the sum.
pub(crate) struct WheelSums {
    /// Least significant first. An unused part has size 1.
    sizes: [u64; MAX_PARTS],
    reciprocals: [u64; MAX_PARTS],
    shares: [[u32; PART]; MAX_PARTS],
}

impl WheelSums {
    /// A batch shorter than this does not repay building the tables.
    pub const WORTHWHILE: usize = 128;

    /// `None` if the lock needs too many parts. Otherwise it has at most 2^32 codes.
    pub fn new(lock: Lock<'_>, term: impl Fn(usize, u8) -> u32) -> Option<Self> {
        let mut sizes = [1; MAX_PARTS];
        let mut shares = [[0; PART]; MAX_PARTS];
        let mut part = 0;
        for wheel in (0..lock.width()).rev() {
            if sizes[part] * lock.size(wheel) > PART {
                part += 1;
            }
            let below = *sizes.get(part)?;
            let table = &mut shares[part];
            for digit in (0..=lock.tops[wheel]).rev() {
                let share = term(wheel, digit);
                for rest in 0..below {
                    table[usize::from(digit) * below + rest] = table[rest] + share;
                }
            }
            sizes[part] *= lock.size(wheel);
        }
        let sizes = sizes.map(|size| size as u64);
        let reciprocals = sizes.map(|size| (u64::MAX / size).wrapping_add(1));
        Some(Self { sizes, reciprocals, shares })
    }

    /// The sum for a code of the lock. Any other index gives some number.
    #[inline(always)]
    pub fn of(&self, code: u64) -> u32 {
        let split = |part: usize, code: u64| {
            let rest = ((u128::from(code) * u128::from(self.reciprocals[part])) >> 64) as u64;
            let value = code.wrapping_sub(rest.wrapping_mul(self.sizes[part]));
            (rest, self.shares[part][value as usize % PART])
        };
        let last = |part: usize, code: u64| self.shares[part][code as usize % PART];
        let (rest, low) = split(0, code);
        if self.sizes[2] == 1 {
            return low + last(1, rest);
        }
        let (rest, second) = split(1, rest);
        let (rest, third) = split(2, rest);
        low + second + third + last(3, rest)
    }
}
