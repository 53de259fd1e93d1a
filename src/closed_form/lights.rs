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

use super::Algebra;
use crate::Lock;

/// A lock with more loops has too many solutions.
const MAX_LOOPS: usize = 16;

/// An algebra's rows where they lie, with a byte for each entry. Packing them beforehand would make
/// every table larger and slower to choose, as there is no heap.
#[derive(Clone, Copy)]
pub(super) struct Lights<'a> {
    /// Each row is read as the end of a *window* of 64 or 128 bytes, whose fixed size lets vectors do
    /// the XOR. These bytes begin with the first row's window.
    windows: &'a [u8],
    wheels: u8,
    columns: u8,
    loops: u8,
}

impl<'a> Lights<'a> {
    /// `bytes` are the whole algebra, in which the rows come last. Returns `None` for a lock of
    /// another kind, and for one with so few moves that the general way is quick.
    pub fn new(lock: Lock<'_>, algebra: &Algebra<'a>, bytes: &'a [u8]) -> Option<Self> {
        let wheels = lock.width();
        let columns = algebra.column_count();
        let loops = algebra.loop_count();
        let is_lights = lock.codes() == 1 << wheels
            && lock.all_wrap()
            && algebra.entry_bytes == 1
            && (1..=64).contains(&columns)
            && loops <= MAX_LOOPS;
        let row = wheels + columns;
        let length = (wheels + loops - 1) * row + row.next_multiple_of(64);
        let windows = &bytes[bytes.len().checked_sub(length).filter(|_| is_lights)?..];
        Some(Self { windows, wheels: wheels as u8, columns: columns as u8, loops: loops as u8 })
    }

    /// Visits every set of moves that flips just the wheels of `difference`. The last move is bit 0.
    #[inline]
    pub fn each_solution(&self, difference: u64, mut visit: impl FnMut(u64)) {
        let mut loops = [0; MAX_LOOPS];
        let found = match self.wheels + self.columns {
            ..=64 => self.solve::<8>(difference, &mut loops),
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
    #[inline]
    fn solve<const WORDS: usize>(&self, difference: u64, loops: &mut [u64]) -> Option<u64> {
        let wheels = usize::from(self.wheels);
        let window = |row: usize| -> Option<&[[u8; 8]; WORDS]> {
            self.windows
                .get(row * usize::from(self.wheels + self.columns)..)?
                .as_chunks()
                .0
                .first_chunk()
        };
        let mut sum = [0; WORDS];
        let mut left = difference;
        while left != 0 {
            let row = window(wheels.checked_sub(1 + left.trailing_zeros() as usize)?)?;
            for (sum, &word) in sum.iter_mut().zip(row) {
                *sum ^= u64::from_le_bytes(word);
            }
            left &= left - 1;
        }
        let sum = low_bits(sum);
        if (sum >> self.columns) as u64 & !(u64::MAX << wheels) != difference {
            return None;
        }
        let moves = u64::MAX >> (64 - self.columns);
        for (row, bits) in (wheels..).zip(&mut loops[..self.loops.into()]) {
            *bits = low_bits(window(row)?.map(u64::from_le_bytes)) as u64 & moves;
        }
        Some(sum as u64 & moves)
    }
}

/// The lowest bit of each byte, with the last byte's as bit 0.
#[inline(always)]
fn low_bits<const WORDS: usize>(words: [u64; WORDS]) -> u128 {
    // Multiplying shifts each of the eight bits to its place in the top byte.
    let gather =
        |word: u64| (word & 0x0101_0101_0101_0101).wrapping_mul(0x8040_2010_0804_0201) >> 56;
    words.iter().fold(0, |bits, &word| bits << 8 | u128::from(gather(word)))
}
