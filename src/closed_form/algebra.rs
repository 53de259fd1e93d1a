//! A lock's rows and loops, packed as `docs/format.md` specifies, and solving with them.
//!
//! The bytes may be forged. So all arithmetic wraps, and a query's work has a fixed bound.

use super::column::Column;
use crate::lock::WHEEL_SLOTS;
use crate::{Lock, Move};

/// The most solutions that a query may compare.
pub(super) const MAX_SOLUTIONS: u64 = 1 << 16;
/// Each column doubles the codes that can be reached, or else the solutions. So a lock with more
/// has too many of those.
pub(super) const MAX_COLUMNS: usize = 80;
const COLUMN_BYTES: usize = 6;

/// A number for each wheel of the lock, and straight after those a count for each column.
pub(super) type State = [i64; WHEEL_SLOTS + MAX_COLUMNS];

#[derive(Clone, Copy)]
pub(crate) struct Algebra<'a> {
    columns: &'a [[u8; COLUMN_BYTES]],
    /// For each loop, how many of its multiples give different solutions.
    repeats: &'a [[u8; 4]],
    /// A row for each wheel and then each loop, with the entries of a [`State`].
    rows: &'a [u8],
    wheels: u8,
    entry_bytes: u8,
}

impl<'a> Algebra<'a> {
    /// Gives the algebra at the beginning of `bytes`, and the bytes after it.
    pub fn read(lock: Lock<'_>, bytes: &'a [u8]) -> Option<(Self, &'a [u8])> {
        let (&[entry_bytes, column_count, loop_count], mut rest) = bytes.split_first_chunk()?;
        let column_count = usize::from(column_count);
        let loop_count = usize::from(loop_count);
        let entries = (lock.width() + loop_count) * (lock.width() + column_count);
        let algebra = Self {
            columns: rest.split_off(..COLUMN_BYTES * column_count)?.as_chunks().0,
            repeats: rest.split_off(..4 * loop_count)?.as_chunks().0,
            rows: rest.split_off(..entries * usize::from(entry_bytes))?,
            wheels: lock.width() as u8,
            entry_bytes,
        };
        let is_sound = matches!(entry_bytes, 1 | 2 | 4)
            && column_count <= MAX_COLUMNS
            && (0..column_count).all(|number| lock.has(algebra.column(number).play))
            && (0..loop_count).all(|number| algebra.repeats(number) >= 2);
        is_sound.then_some((algebra, rest))
    }

    /// The bytes for [`read`](Self::read). `None` if an entry is too large for them.
    #[cfg(feature = "std")]
    pub(super) fn write(columns: &[Column], repeats: &[u32], rows: &[&[i64]]) -> Option<Vec<u8>> {
        let entries = || rows.iter().flat_map(|row| row.iter());
        let largest = entries().map(|entry| entry.unsigned_abs()).max().unwrap_or(0);
        let entry_bytes = [1, 2, 4].into_iter().find(|bytes| largest < 1 << (8 * bytes - 1))?;
        let mut bytes = vec![entry_bytes as u8, columns.len() as u8, repeats.len() as u8];
        for column in columns {
            bytes.extend([column.play.rule(), column.is_reversible.into()]);
            bytes.extend(column.period.to_le_bytes());
        }
        bytes.extend(repeats.iter().flat_map(|repeats| repeats.to_le_bytes()));
        for entry in entries() {
            bytes.extend(&entry.to_le_bytes()[..entry_bytes]);
        }
        Some(bytes)
    }

    #[inline]
    pub fn column_count(&self) -> usize {
        self.columns.len()
    }

    #[inline]
    pub fn column(&self, number: usize) -> Column {
        let [rule, is_reversible, period @ ..] = self.columns[number];
        Column {
            play: Move::forward(rule),
            is_reversible: is_reversible != 0,
            period: u32::from_le_bytes(period),
        }
    }

    #[inline]
    pub fn loop_count(&self) -> usize {
        self.repeats.len()
    }

    #[inline]
    pub fn repeats(&self, number: usize) -> u32 {
        u32::from_le_bytes(self.repeats[number])
    }

    /// How many solutions there are between two codes, if there is any.
    pub fn solutions(&self) -> u64 {
        (0..self.loop_count())
            .fold(1, |all, number| all.saturating_mul(self.repeats(number).into()))
    }

    /// One entry of a row. The loops come after the wheels' rows, and the counts after the wheels.
    #[inline]
    pub fn entry(&self, row: usize, at: usize) -> i64 {
        let mut entry = [0];
        self.add_row(row, at, 1, &mut entry);
        entry[0]
    }

    /// Adds `times` the entries of a row, from its entry `first` on, to `sums`.
    #[inline(always)]
    fn add_row(&self, row: usize, first: usize, times: i64, sums: &mut [i64]) {
        #[inline(always)]
        fn add<const W: usize>(
            bytes: &[u8],
            read: fn([u8; W]) -> i64,
            times: i64,
            sums: &mut [i64],
        ) {
            for (sum, &entry) in sums.iter_mut().zip(bytes.as_chunks().0) {
                *sum = sum.wrapping_add(times.wrapping_mul(read(entry)));
            }
        }

        let before = row * (usize::from(self.wheels) + self.column_count()) + first;
        let bytes = &self.rows[before * usize::from(self.entry_bytes)..];
        match self.entry_bytes {
            1 => add(bytes, |entry| i8::from_le_bytes(entry).into(), times, sums),
            2 => add(bytes, |entry| i16::from_le_bytes(entry).into(), times, sums),
            _ => add(bytes, |entry| i32::from_le_bytes(entry).into(), times, sums),
        }
    }

    /// Clears each wheel as far as its row can, and gives whether all are clear. What is left of
    /// the wheels is the same for any two states that moves can take into each other.
    #[inline]
    pub(super) fn clear_wheels(&self, lock: Lock<'_>, state: &mut State) -> bool {
        let state = &mut state[..lock.width() + self.column_count()];
        let mut is_clear = true;
        for wheel in 0..lock.width() {
            let pivot = self.entry(wheel, wheel);
            let mut ahead = state[wheel];
            if pivot != 1 && lock.wraps(wheel) {
                // This keeps the multiple small.
                ahead = ahead.rem_euclid(lock.size(wheel) as i64);
            }
            let (times, left) = match pivot {
                1 => (ahead, 0),
                2.. => (ahead.div_euclid(pivot), ahead.rem_euclid(pivot)),
                _ => (0, ahead),
            };
            state[wheel] = left;
            is_clear &= left == 0;
            if times != 0 {
                self.add_row(wheel, wheel + 1, times.wrapping_neg(), &mut state[wheel + 1..]);
            }
        }
        is_clear
    }

    /// Visits the wrapped counts of one solution, and of all that differ from it by loops.
    #[inline]
    pub(super) fn each_solution(&self, counts: &mut [i64], visit: &mut impl FnMut(&[i64])) {
        for (number, count) in counts.iter_mut().enumerate() {
            *count = self.column(number).wrap(*count);
        }
        self.each_with_loops(0, counts, visit);
    }

    /// Tries every multiple of each loop from `first` on. All the repeats of a loop add up to later
    /// loops, whose multiples are all tried anyway. So the counts need never be put back.
    fn each_with_loops(&self, first: usize, counts: &mut [i64], visit: &mut impl FnMut(&[i64])) {
        if first == self.loop_count() {
            return visit(counts);
        }
        let wheels = usize::from(self.wheels);
        self.each_with_loops(first + 1, counts, visit);
        for _ in 1..self.repeats(first) {
            self.add_row(wheels + first, wheels, 1, counts);
            for (number, count) in counts.iter_mut().enumerate() {
                let period = i64::from(self.column(number).period);
                *count -= period * i64::from(*count >= period);
            }
            self.each_with_loops(first + 1, counts, visit);
        }
    }

    /// Whether no query can overflow. It follows [`clear_wheels`](Self::clear_wheels) with the
    /// largest that each number could be.
    #[cfg(feature = "std")]
    pub fn is_safe_from_overflow(&self, lock: Lock<'_>) -> bool {
        /// The counts of all the columns can be added up if each is under this.
        const LARGEST: u64 = 1 << 56;
        let mut most: Vec<u64> = lock.tops.iter().map(|&top| top.into()).collect();
        most.resize(lock.width() + self.column_count(), 0);
        for wheel in 0..lock.width() {
            let times = match self.entry(wheel, wheel) {
                1 => most[wheel],
                2.. if lock.wraps(wheel) => lock.size(wheel) as u64,
                pivot @ 2.. => most[wheel].div_ceil(pivot as u64),
                _ => 0,
            };
            for (at, most) in most.iter_mut().enumerate().skip(wheel + 1) {
                *most =
                    most.saturating_add(times.saturating_mul(self.entry(wheel, at).unsigned_abs()));
            }
        }
        // An exact answer must also fit in a cell. It plays a move for less than its period, or
        // else for less than a wheel's length.
        let longest = |number| u64::from(self.column(number).period.max(256));
        let longest: u64 = (0..self.column_count()).map(longest).sum();
        most.iter().all(|&most| most < LARGEST) && longest < crate::format::UNREACHABLE.into()
    }
}
