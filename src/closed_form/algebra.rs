//! Stores a lock's rows and loops, packed as `docs/format.md` specifies, and solves for a code with
//! them.
//!
//! The bytes may be malicious, so all arithmetic wraps, and the work of a query has a fixed bound.

use super::column::Column;
use super::lights::Lights;
use crate::lock::WHEEL_SLOTS;
use crate::{Lock, Move};

/// The most solutions that a query may compare.
pub(super) const MAX_SOLUTIONS: u64 = 1 << 16;
/// Each column doubles the codes that can be reached, or else the solutions. So a lock with more
/// has too many of those.
pub(super) const MAX_COLUMNS: usize = 80;
/// Each loop at least doubles the solutions.
pub(super) const MAX_LOOPS: usize = MAX_SOLUTIONS.ilog2() as usize;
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
    pub(super) entry_bytes: u8,
    /// This many of the first columns can be played by any amount. In a file none can.
    pub(super) any_amounts: usize,
    /// A quicker way to solve, if the lock suits it.
    pub(super) lights: Option<Lights<'a>>,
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
            any_amounts: 0,
            lights: None,
        };
        let is_sound = matches!(entry_bytes, 1 | 2 | 4)
            && column_count <= MAX_COLUMNS
            && (0..column_count).all(|number| lock.has(algebra.column(number).play))
            && (0..loop_count).all(|number| algebra.repeats(number) >= 2);
        let lights = Lights::new(lock, &algebra, &bytes[..bytes.len() - rest.len()]);
        is_sound.then_some((Self { lights, ..algebra }, rest))
    }

    /// The bytes for [`read`](Self::read). `None` if an entry is too large for them.
    #[cfg(feature = "std")]
    pub(super) fn write(
        columns: &[Column<usize>],
        plays: &[Move],
        repeats: &[u32],
        rows: &[Vec<i64>],
    ) -> Option<Vec<u8>> {
        let entries = || rows.iter().flatten();
        let largest = entries().map(|entry| entry.unsigned_abs()).max().unwrap_or(0);
        let entry_bytes = [1, 2, 4].into_iter().find(|bytes| largest < 1 << (8 * bytes - 1))?;
        let mut bytes = vec![entry_bytes as u8, columns.len() as u8, repeats.len() as u8];
        for (column, play) in columns.iter().zip(plays) {
            bytes.extend([play.rule(), column.is_reversible.into()]);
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
            is_any_amount: number < self.any_amounts,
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
        let at = row * self.row_length() + at;
        match self.entry_bytes {
            1 => signed::<1>(self.rows.as_chunks().0[at]),
            2 => signed::<2>(self.rows.as_chunks().0[at]),
            _ => signed::<4>(self.rows.as_chunks().0[at]),
        }
    }

    #[inline]
    fn row_length(&self) -> usize {
        usize::from(self.wheels) + self.column_count()
    }

    /// Clears each wheel as far as its row can, sets the counts, and gives whether all wheels are
    /// clear. What is left of them is the same for any two states that moves can join.
    #[inline]
    pub(super) fn clear_wheels(&self, lock: Lock<'_>, state: &mut State) -> bool {
        match self.entry_bytes {
            1 => self.clear::<true>(lock, state),
            _ => self.clear::<false>(lock, state),
        }
    }

    /// It first finds how many times each row is to be subtracted, and then the counts. Taking a
    /// few places at a time through all the rows keeps their sums in registers.
    #[inline(always)]
    fn clear<const BYTES: bool>(&self, lock: Lock<'_>, state: &mut State) -> bool {
        let (wheels, counts) = state[..self.row_length()].split_at_mut(lock.width());
        let mut multiples = [0; WHEEL_SLOTS];
        let mut is_clear = true;
        for (wheel, ahead) in wheels.iter_mut().enumerate() {
            let [pivot] = self.entries::<BYTES, 1>(wheel, wheel);
            if pivot == 1 {
                // The earlier rows all have 0 above such a pivot.
                multiples[wheel] = core::mem::take(ahead);
                continue;
            }
            let [change] = self.less_rows::<BYTES, 1>(&multiples[..wheel], wheel);
            *ahead = ahead.wrapping_add(change);
            if lock.wraps(wheel) {
                // This keeps the multiple small.
                *ahead = ahead.rem_euclid(lock.size(wheel) as i64);
            }
            if pivot > 0 {
                multiples[wheel] = ahead.div_euclid(pivot);
                *ahead = ahead.rem_euclid(pivot);
            }
            is_clear &= *ahead == 0;
        }

        let multiples = &multiples[..lock.width()];
        let (fours, rest) = counts.as_chunks_mut::<4>();
        let mut place = lock.width();
        for four in fours {
            *four = self.less_rows::<BYTES, 4>(multiples, place);
            place += 4;
        }
        for count in rest {
            [*count] = self.less_rows::<BYTES, 1>(multiples, place);
            place += 1;
        }
        is_clear
    }

    /// What subtracting these multiples of the first rows does to `N` places from `place` on.
    #[inline(always)]
    fn less_rows<const BYTES: bool, const N: usize>(
        &self,
        multiples: &[i64],
        place: usize,
    ) -> [i64; N] {
        let mut sums = [0i64; N];
        for (row, &times) in multiples.iter().enumerate() {
            for (sum, entry) in sums.iter_mut().zip(self.entries::<BYTES, N>(row, place)) {
                *sum = sum.wrapping_sub(times.wrapping_mul(entry));
            }
        }
        sums
    }

    /// `N` entries of a row from `place` on. Nearly every lock's entries are single `BYTES`.
    #[inline(always)]
    fn entries<const BYTES: bool, const N: usize>(&self, row: usize, place: usize) -> [i64; N] {
        if !BYTES {
            return core::array::from_fn(|at| self.entry(row, place + at));
        }
        let bytes = &self.rows[row * self.row_length() + place..][..N];
        core::array::from_fn(|at| signed([bytes[at]]))
    }

    /// Adds one loop to wrapped counts, and wraps them again.
    #[inline]
    fn add_loop(&self, number: usize, counts: &mut [i64]) {
        let wheels = usize::from(self.wheels);
        for (column, count) in counts.iter_mut().enumerate() {
            let period = i64::from(self.column(column).period);
            *count = count.wrapping_add(self.entry(wheels + number, wheels + column));
            *count -= period * i64::from(*count >= period);
        }
    }

    /// Visits the wrapped counts of one solution, and of all that differ from it by loops.
    #[inline]
    pub(super) fn each_solution(&self, counts: &mut [i64], visit: &mut impl FnMut(&[i64])) {
        for (number, count) in counts.iter_mut().enumerate() {
            *count = self.column(number).wrap(*count);
        }
        let multiples = &mut [0; MAX_LOOPS][..self.loop_count()];
        visit(counts);
        while let Some(number) = next_loop(multiples, |number| self.repeats(number)) {
            self.add_loop(number, counts);
            visit(counts);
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

/// Counts through every multiple of each loop like an odometer, and returns the loop to add for the
/// next solution. All the repeats of a loop add up to later loops, whose multiples are all tried
/// anyway. So the counts need never be put back.
#[inline]
pub(super) fn next_loop(multiples: &mut [u32], repeats: impl Fn(usize) -> u32) -> Option<usize> {
    for (number, multiple) in multiples.iter_mut().enumerate().rev() {
        *multiple += 1;
        if *multiple < repeats(number) {
            return Some(number);
        }
        *multiple = 0;
    }
    None
}

/// The value of an entry of 1, 2 or 4 bytes.
#[inline(always)]
fn signed<const W: usize>(entry: [u8; W]) -> i64 {
    let mut bytes = [0; 8];
    bytes[..W].copy_from_slice(&entry);
    let unused = 64 - 8 * W;
    i64::from_le_bytes(bytes) << unused >> unused
}
