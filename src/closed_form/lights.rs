//! The algebra of a lock like Lights Out, whose wheels all have two positions and wrap.
//!
//! A code is then a set of bits, and so is a solution, since playing a move twice undoes it. Adding
//! rows is XOR. Here two moves flip three lights:
//!
//! ```text
//!             flips    by playing
//! row 1       1 0 1       1 1
//! row 2       0 1 1       0 1
//! row 3       0 0 0       0 0
//! code 110    1 1 0       1 0      rows 1 and 2, which flip just the lights that are on
//! ```
//!
//! So a code's solution is the XOR of the rows of its set bits, unless that flips other lights.

use super::algebra::{Algebra, MAX_LOOPS};
use crate::Lock;

/// An algebra's rows where they lie, with a byte for each entry. Packing them beforehand would make
/// every table larger and slower to choose, as there is no heap.
#[derive(Clone, Copy)]
pub(super) struct Lights<'a> {
    /// The end of each row is read as a *window* of 32, 64 or 128 bytes, whose fixed size keeps the
    /// sum in registers. These bytes begin with the first row's window.
    windows: &'a [u8],
    wheels: u8,
    columns: u8,
    loops: u8,
    /// How many of the last wheels may come out wrong. Each earlier one has a row that flips no other
    /// of the earlier ones, so the window need not cover it.
    checked: u8,
}

impl<'a> Lights<'a> {
    /// `bytes` are the whole algebra, in which the rows come last. Returns `None` for a lock of
    /// another kind, and for one with so few moves that the general way is quick.
    pub fn new(lock: Lock<'_>, algebra: &Algebra<'a>, bytes: &'a [u8]) -> Option<Self> {
        let wheels = lock.width();
        let columns = algebra.column_count();
        let loops = algebra.loop_count();
        let is_lights = lock.codes() == 1 << wheels && lock.all_wrap() && algebra.entry_bytes == 1;
        if crate::IS_SMALL_BUILD || !is_lights || !(1..=64).contains(&columns) || loops > MAX_LOOPS
        {
            return None;
        }
        let checked = (0..wheels).skip_while(|&wheel| algebra.entry(wheel, wheel) == 1).count();
        let window = (checked + columns).next_power_of_two().max(32);
        let length = (wheels + loops - 1) * (wheels + columns) + window;
        let windows = &bytes[bytes.len().checked_sub(length)?..];
        let [wheels, columns, loops, checked] = [wheels, columns, loops, checked].map(|n| n as u8);
        Some(Self { windows, wheels, columns, loops, checked })
    }

    /// Visits every set of moves that flips just the wheels of `difference`. The last move is bit 0.
    #[inline]
    pub fn each_solution(&self, difference: u64, mut visit: impl FnMut(u64)) {
        let mut loops = [0; MAX_LOOPS];
        let found = match self.checked + self.columns {
            ..=32 => self.solve::<4>(difference, &mut loops),
            33..=64 => self.solve::<8>(difference, &mut loops),
            _ => self.solve::<16>(difference, &mut loops),
        };
        let Some(mut moves) = found else { return };
        visit(moves);
        // In the order of a Gray code, each solution differs from the last by one loop.
        for number in 1..1u32 << self.loops {
            moves ^= loops[number.trailing_zeros() as usize % MAX_LOOPS];
            visit(moves);
        }
    }

    /// Returns one solution, and fills in the loops. A window has `WORDS` words of eight bytes.
    #[inline(always)]
    fn solve<const WORDS: usize>(&self, difference: u64, loops: &mut [u64]) -> Option<u64> {
        let wheels = usize::from(self.wheels);
        let row_length = wheels + usize::from(self.columns);
        let window = |row: usize| {
            let words =
                self.windows.get(row * row_length..)?.as_chunks().0.first_chunk::<WORDS>()?;
            Some(words.map(u64::from_le_bytes))
        };
        let mut sum = [0; WORDS];
        let mut left = difference;
        while left != 0 {
            let row = window(wheels.checked_sub(1 + left.trailing_zeros() as usize)?)?;
            sum = core::array::from_fn(|at| sum[at] ^ row[at]);
            left &= left - 1;
        }
        let sum = low_bits(&sum);
        if ((sum >> self.columns) as u64 ^ difference) & !(u64::MAX << self.checked) != 0 {
            return None;
        }
        let moves = u64::MAX >> (64 - self.columns);
        for (row, bits) in (wheels..).zip(&mut loops[..self.loops.into()]) {
            *bits = low_bits(&window(row)?) as u64 & moves;
        }
        Some(sum as u64 & moves)
    }
}

/// The lowest bit of each byte, with the last byte's as bit 0.
#[inline(always)]
fn low_bits(words: &[u64]) -> u128 {
    // Multiplying shifts each of the eight bits to its place in the top byte.
    let gather =
        |word: u64| (word & 0x0101_0101_0101_0101).wrapping_mul(0x8040_2010_0804_0201) >> 56;
    words.iter().fold(0, |bits, &word| bits << 8 | u128::from(gather(word)))
}
