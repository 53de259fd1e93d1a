//! Locks, codes and moves: the rules of the puzzle. Nothing here needs a heap.

#[cfg(feature = "std")]
mod any;
#[cfg(feature = "std")]
mod block;
#[cfg(feature = "std")]
mod buf;
mod cursor;
#[cfg(feature = "std")]
mod grid;
#[cfg(feature = "std")]
mod integers;
mod moves;
#[cfg(feature = "std")]
mod neighbours;
#[cfg(feature = "std")]
mod parser;
#[cfg(feature = "std")]
mod printer;
#[cfg(feature = "std")]
mod route;
#[cfg(feature = "std")]
mod rules;
mod setup;
mod shape;
#[cfg(feature = "std")]
mod steps;
mod sums;
mod symmetry;
mod text;

use core::fmt;

pub(crate) use cursor::{Cursor, Descent};
pub(crate) use moves::MAX_RULES;
pub use moves::{Move, Step};
pub(crate) use setup::Setup;
pub(crate) use shape::Shape;
pub(crate) use sums::WheelSums;
pub(crate) use symmetry::{Arrangement, Symmetry, carry};
pub(crate) use text::{is_label, labels_in};
#[cfg(feature = "std")]
pub(crate) use {
    any::{AnyLock, MAX_BIG},
    grid::Grid,
    neighbours::{Neighbours, Unrolled},
    parser::CodeParser,
    printer::CodePrinter,
    route::Trail,
    rules::{Offset, Rules},
    steps::Steps,
};
#[cfg(feature = "std")]
pub use {buf::LockBuf, integers::Integers, route::Route};

use crate::Result;

/// A wheel has at least two positions, and a lock has fewer than 2^64 codes.
pub(crate) const MAX_WHEELS: usize = 63;
/// The length of an array with an item for each wheel. A power of two needs no test of an index.
pub(crate) const WHEEL_SLOTS: usize = 64;

/// Where each wheel stands, counted from 0.
pub(crate) type Digits = [u8; WHEEL_SLOTS];

/// One setting of all the wheels, stored as its index in the lock. The first wheel is the most
/// significant digit, so on the classic lock `0202` is `Code(202)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Code(pub u64);

impl From<u64> for Code {
    fn from(index: u64) -> Self {
        Self(index)
    }
}

impl From<Code> for u64 {
    fn from(code: Code) -> Self {
        code.0
    }
}

/// The fewest turns for a code, or the reason that it has no route.
///
/// It prints as its number of turns, or as `dead-end`, `unreachable` or `outside-lock`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// The fewest turns.
    Turns(u32),
    /// The code is a dead end.
    DeadEnd,
    /// No route exists.
    Unreachable,
    /// The index is not a code of this lock. A code from [`Lock::parse`] never gets this answer.
    OutsideLock,
}

impl Answer {
    /// Returns the fewest turns, or `None` if there is no route.
    #[inline]
    pub fn turns(self) -> Option<u32> {
        match self {
            Self::Turns(turns) => Some(turns),
            Self::DeadEnd | Self::Unreachable | Self::OutsideLock => None,
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Turns(turns) => turns.fmt(f),
            Self::DeadEnd => f.pad("dead-end"),
            Self::Unreachable => f.pad("unreachable"),
            Self::OutsideLock => f.pad("outside-lock"),
        }
    }
}

/// One wheel of a [`Lock`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wheel<'a> {
    labels: &'a str,
    positions: usize,
    wraps: bool,
}

impl<'a> Wheel<'a> {
    /// Returns the wheel's labels in order, one character for each position.
    pub fn labels(self) -> &'a str {
        self.labels
    }

    /// Returns the number of positions.
    pub fn positions(self) -> usize {
        self.positions
    }

    /// Returns true if the last position is next to the first.
    pub fn wraps(self) -> bool {
        self.wraps
    }

    /// The bytes of its longest label.
    pub(crate) fn widest_label(self) -> usize {
        self.labels.chars().map(char::len_utf8).max().unwrap_or(0)
    }
}

/// A lock's wheels and moves, borrowed from a table or a `LockBuf`. It prints as its shape, such as
/// `4 wheels of 10`.
///
/// ```
/// let file = lockbase::builtin("classic")?;
/// let lock = file.table()?.lock();
/// assert_eq!(lock.parse("0202")?, lockbase::Code(202));
/// assert_eq!(lock.format(lockbase::Code(7)).to_string(), "0007");
/// # Ok::<(), lockbase::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Eq)]
pub struct Lock<'a> {
    /// The last position of each wheel.
    pub(crate) tops: &'a [u8],
    /// Bit `w` is set if wheel `w` wraps.
    pub(crate) wraps: u64,
    /// The labels of all wheels, end to end.
    pub(crate) labels: &'a str,
    /// The custom moves, packed as `moves` describes. Empty for the default moves.
    pub(crate) rules: &'a [u8],
    /// The names of those moves, each ended by a line feed.
    pub(crate) names: &'a str,
    codes: u64,
    /// Whether every wheel is labelled 0 to 9, so that a code's text is its index.
    pub(crate) is_decimal: bool,
}

impl<'a> Lock<'a> {
    /// Checks all that the other methods rely on.
    pub(crate) fn new(
        tops: &'a [u8],
        wraps: u64,
        labels: &'a str,
        rules: &'a [u8],
        names: &'a str,
    ) -> Result<Self> {
        let wheels = tops.len();
        ensure!(
            (1..=MAX_WHEELS).contains(&wheels),
            Invalid,
            "a lock has 1 to {MAX_WHEELS} wheels, not {wheels}"
        );
        let sizes = || tops.iter().map(|&top| usize::from(top) + 1);
        ensure!(
            !tops.contains(&0)
                && wraps >> wheels == 0
                && labels.chars().all(is_label)
                && labels.chars().count() == sizes().sum::<usize>(),
            Invalid,
            "the labels do not fit the wheels"
        );
        let codes = sizes()
            .try_fold(1u64, |codes, size| codes.checked_mul(size as u64))
            .ok_or_else(|| error!(Invalid, "a lock must have fewer than 2^64 codes"))?;
        let is_decimal = tops.iter().all(|&top| top == 9)
            && labels.as_bytes().chunks(10).all(|labels| labels == b"0123456789");
        let lock = Self { tops, wraps, labels, rules, names, codes, is_decimal };
        lock.check_rules()?;
        Ok(lock)
    }

    /// Returns the number of codes. Every valid index is less than this number.
    #[inline]
    pub fn codes(self) -> u64 {
        self.codes
    }

    /// Returns the wheels, first to last.
    pub fn wheels(self) -> impl ExactSizeIterator<Item = Wheel<'a>> + Clone {
        wheels_of(self.tops, self.labels, move |wheel| self.wraps(wheel))
    }

    /// Returns each wheel's position in a code, counted from 0, or `None` for an index outside the
    /// lock.
    pub fn positions(self, code: Code) -> Option<impl ExactSizeIterator<Item = usize> + use<>> {
        (code.0 < self.codes)
            .then(|| self.digits(code.0).into_iter().take(self.width()).map(usize::from))
    }

    /// Returns the code that has these wheel positions, counted from 0.
    ///
    /// # Errors
    ///
    /// `Invalid` if the number of positions is wrong, or a position is out of range.
    pub fn code_at(self, positions: &[usize]) -> Result<Code> {
        let mut digits = [0; WHEEL_SLOTS];
        read_positions(positions, self.tops, self.shape(), &mut digits)?;
        Ok(Code(self.index(&digits)))
    }

    /// Refuses an index outside the lock.
    #[inline]
    pub(crate) fn check(self, Code(code): Code) -> Result<u64> {
        let codes = self.codes;
        ensure!(code < codes, Invalid, "index {code} is outside a lock of {codes} codes");
        Ok(code)
    }

    /// What one step of each wheel adds to a code.
    #[inline(always)]
    pub(crate) fn strides(self) -> [u64; WHEEL_SLOTS] {
        let mut strides = [1; WHEEL_SLOTS];
        for wheel in (1..self.width()).rev() {
            strides[wheel - 1] = strides[wheel] * self.size(wheel) as u64;
        }
        strides
    }

    /// Takes wheels from the end until together they have at least `least` settings, or none is
    /// left. Gives the number of the first wheel taken, and the settings. For 256 on the classic
    /// lock, that is wheel 1 and 1,000 settings.
    pub(crate) fn last_wheels(self, least: u64) -> (usize, u64) {
        let strides = self.strides();
        let before = (0..self.width()).rfind(|&wheel| strides[wheel] >= least);
        before.map_or((0, self.codes), |wheel| (wheel + 1, strides[wheel]))
    }

    /// Whether another lock has the same wheels and moves, whatever their labels and names.
    #[inline]
    pub(crate) fn has_shape_of(self, other: Lock<'_>) -> bool {
        // Comparing two empty slices takes glibc 100 ns on some processors, as they point nowhere.
        let have_default_moves = self.has_default_moves() && other.has_default_moves();
        (self.tops, self.wraps) == (other.tops, other.wraps)
            && (have_default_moves || self.rules == other.rules)
    }

    /// The number of wheels.
    #[inline]
    pub(crate) fn width(self) -> usize {
        self.tops.len()
    }

    #[inline]
    pub(crate) fn size(self, wheel: usize) -> usize {
        usize::from(self.tops[wheel]) + 1
    }

    #[inline]
    pub(crate) fn wraps(self, wheel: usize) -> bool {
        self.wraps >> wheel & 1 == 1
    }

    #[inline]
    pub(crate) fn all_wrap(self) -> bool {
        self.wraps + 1 == 1 << self.width()
    }

    #[inline]
    pub(crate) fn digits(self, mut code: u64) -> Digits {
        let mut digits = [0; WHEEL_SLOTS];
        for (digit, &top) in digits.iter_mut().zip(self.tops).rev() {
            (code, *digit) = split_digit(code, top);
        }
        digits
    }

    #[inline]
    pub(crate) fn index(self, digits: &[u8]) -> u64 {
        let wheels = self.tops.iter().zip(digits);
        // A damaged arrangement can put any digit on a wheel.
        wheels.fold(0u64, |code, (&top, &digit)| {
            code.wrapping_mul(u64::from(top) + 1).wrapping_add(digit.into())
        })
    }

    /// The fewest steps between two positions of one wheel.
    #[inline]
    pub(crate) fn gap(self, wheel: usize, a: u8, b: u8) -> u32 {
        let direct = u32::from(a.abs_diff(b));
        if self.wraps(wheel) { direct.min(self.size(wheel) as u32 - direct) } else { direct }
    }

    /// The sum of the wheels' distances between two codes.
    #[inline]
    pub(crate) fn free_turns(self, from: &Digits, mut to: u64) -> u32 {
        let mut sum = 0;
        for (wheel, (&top, &ours)) in self.tops.iter().zip(from).enumerate().rev() {
            let theirs;
            (to, theirs) = split_digit(to, top);
            sum += self.gap(wheel, ours, theirs);
        }
        sum
    }
}

impl PartialEq for Lock<'_> {
    fn eq(&self, other: &Self) -> bool {
        let have_same_names = || self.has_default_moves() || self.names == other.names;
        self.has_shape_of(*other) && self.labels == other.labels && have_same_names()
    }
}

/// Cuts the `labels` of all wheels into those of each.
fn wheels_of<'a>(
    tops: &'a [u8],
    mut labels: &'a str,
    wraps: impl Fn(usize) -> bool + Clone,
) -> impl ExactSizeIterator<Item = Wheel<'a>> + Clone {
    let ascii = labels.is_ascii();
    tops.iter().enumerate().map(move |(wheel, &top)| {
        let positions = usize::from(top) + 1;
        let end = if ascii {
            positions
        } else {
            labels.chars().take(positions).map(char::len_utf8).sum()
        };
        let own;
        (own, labels) = labels.split_at_checked(end).unwrap_or_default();
        Wheel { labels: own, positions, wraps: wraps(wheel) }
    })
}

/// Copies `positions` to `digits`, if each is a position of its wheel.
fn read_positions(
    positions: &[usize],
    tops: &[u8],
    shape: Option<Shape>,
    digits: &mut [u8],
) -> Result<()> {
    let given = positions.len();
    let wheels = tops.len();
    ensure!(
        given == wheels,
        Invalid,
        "there are {given} positions, and the lock has {wheels} wheels"
    );
    for (wheel, (&position, &top)) in positions.iter().zip(tops).enumerate() {
        ensure!(
            position <= top.into(),
            Invalid,
            "{} has positions 0 to {top}, and not {position}",
            shape::place(wheel, shape)
        );
        digits[wheel] = position as u8;
    }
    Ok(())
}

/// Splits off the last digit of a code whose last wheel ends at position `top`.
#[inline(always)]
pub(crate) fn split_digit(code: u64, top: u8) -> (u64, u8) {
    /// 2^64 / size, rounded up. Multiplying by it divides exactly below 2^56.
    static RECIPROCALS: [u64; 256] = {
        let mut table = [0; 256];
        let mut top = 1;
        while top < 256 {
            table[top] = u64::MAX / (top as u64 + 1) + 1;
            top += 1;
        }
        table
    };
    let size = u64::from(top) + 1;
    let rest = match code >> 56 {
        0 => ((u128::from(code) * u128::from(RECIPROCALS[usize::from(top)])) >> 64) as u64,
        _ => code / size,
    };
    (rest, (code - rest * size) as u8)
}

#[cfg(test)]
mod tests {
    use super::split_digit;

    #[test]
    fn splitting_a_digit_is_exact_on_both_sides_of_the_shortcut() {
        for top in 1..=255 {
            let size = u64::from(top) + 1;
            for code in (0..600).flat_map(|i| [i, (1 << 56) - 300 + i, u64::MAX - i]) {
                assert_eq!(split_digit(code, top), (code / size, (code % size) as u8));
            }
        }
    }
}
