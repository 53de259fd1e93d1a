//! Lookup tables that give one neighbour of a code in a few loads, for tracing many routes or
//! playing many moves.
//!
//! The wheels are cut into *parts* of at most 256 settings. For each setting of a part and each
//! move, a table has the part's *share* of the code that the move leads to. On the classic lock:
//!
//! ```text
//! from 0219     share of 02__     share of __19     the neighbour
//! by 2+             300                19               0319
//! by 4+             200                10               0210
//! ```
//!
//! So a linked move costs no more than a default one.

use super::{Lock, Move};
use crate::limits::Claim;

/// Finding one neighbour with no tables takes about as long as making this many bytes of them.
const BYTES_PER_TURN: u64 = 256;
/// The share of a move that would push a wheel past its end. It is outside any lock that gets these
/// tables, and adding one for each wheel cannot overflow.
const BLOCKED: u64 = Neighbours::MOST_CODES;

pub(crate) struct Neighbours {
    /// The last wheels come first.
    parts: Vec<Part>,
    /// A row of zeros, and then one for each setting of each part. Each rule has a column for each
    /// direction.
    shares: Vec<u64>,
    columns: usize,
}

#[derive(Clone, Copy)]
struct Part {
    settings: u64,
    /// 2^64 divided by that, rounded up. Multiplying by it divides exactly.
    reciprocal: u64,
    first_row: usize,
}

impl Part {
    /// Stands for a part that the lock does not have. By then nothing is left of a code, so any
    /// size gives the row of zeros.
    const NONE: Self = Self::new(2, 0);

    const fn new(settings: u64, first_row: usize) -> Self {
        Self { settings, reciprocal: u64::MAX / settings + 1, first_row }
    }
}

/// The tables of a lock with at most `P` parts. Because `P` is a constant, a loop over the parts is
/// unrolled and stays in registers.
pub(crate) struct Unrolled<'a, const P: usize> {
    parts: [Part; P],
    shares: &'a [u64],
    columns: usize,
}

/// One code's row of each part.
pub(crate) struct Rows<'a, const P: usize>([&'a [u64]; P]);

impl Neighbours {
    pub const MOST_CODES: u64 = 1 << 56;

    /// The memory of a lock's tables. Making them takes a time that follows this.
    pub fn bytes_for(lock: Lock<'_>) -> usize {
        let rows: usize = lock.parts().map(|(_, settings)| settings).sum();
        (1 + rows) * 2 * lock.rule_count() * size_of::<u64>()
    }

    /// The tables, if so many turns repay them and they fit. They only add speed, so a lack of
    /// memory for them is no error.
    pub fn if_repaid(lock: Lock<'_>, turns: u64, claim: &mut Claim) -> Option<Self> {
        let bytes = Self::bytes_for(lock);
        let is_wanted = turns >= bytes as u64 / BYTES_PER_TURN
            && lock.codes() <= Self::MOST_CODES
            && claim.limits().buffer(bytes) == bytes
            && claim.grow_to(bytes as u64, "playing moves").is_ok();
        is_wanted.then(|| Self::new(lock))
    }

    fn new(lock: Lock<'_>) -> Self {
        let columns = 2 * lock.rule_count();
        let strides = lock.strides();
        let mut parts = Vec::new();
        let mut shares = Vec::with_capacity(Self::bytes_for(lock) / size_of::<u64>());
        shares.resize(columns, 0);
        for (wheels, settings) in lock.parts() {
            let first = shares.len();
            parts.push(Part::new(settings as u64, first / columns));
            shares.resize(first + columns, 0u64);
            for wheel in wheels.rev() {
                let below = shares.split_off(first);
                for digit in 0..=lock.tops[wheel] {
                    let share = |column| {
                        let to = lock.turn_wheel(
                            wheel,
                            digit,
                            lock.offset(Move::in_column(column), wheel),
                        );
                        to.map_or(BLOCKED, |to| u64::from(to) * strides[wheel])
                    };
                    let own: Vec<u64> = (0..columns).map(share).collect();
                    for row in below.chunks(columns) {
                        shares.extend(row.iter().zip(&own).map(|(a, b)| a + b));
                    }
                }
            }
        }
        Self { parts, shares, columns }
    }

    /// It is at most 16, as two parts in a row have over 256 settings.
    pub fn part_count(&self) -> usize {
        self.parts.len()
    }

    #[inline(always)]
    pub fn unrolled<const P: usize>(&self) -> Unrolled<'_, P> {
        let parts = std::array::from_fn(|number| *self.parts.get(number).unwrap_or(&Part::NONE));
        Unrolled { parts, shares: &self.shares, columns: self.columns }
    }
}

impl<'a, const P: usize> Unrolled<'a, P> {
    /// The rows of a code of the lock.
    #[inline(always)]
    pub fn rows(&self, mut code: u64) -> Rows<'a, P> {
        let mut rows = [self.shares; P];
        for (part, row) in rows.iter_mut().enumerate() {
            *row = &row[self.take_row(part, &mut code)..][..self.columns];
        }
        Rows(rows)
    }

    /// [`Rows::by`], which is quicker this way if only one neighbour is wanted.
    #[inline(always)]
    pub fn one(&self, mut code: u64, column: usize) -> u64 {
        (0..P).map(|part| self.shares[self.take_row(part, &mut code) + column]).sum()
    }

    /// Takes the last wheels, which are this part, off a code. Gives where their row begins.
    #[inline(always)]
    fn take_row(&self, number: usize, code: &mut u64) -> usize {
        let part = &self.parts[number];
        let is_last = number + 1 == P;
        let rest = if is_last {
            0
        } else {
            ((u128::from(*code) * u128::from(part.reciprocal)) >> 64) as u64
        };
        let setting = (*code - rest * part.settings) as usize;
        *code = rest;
        (part.first_row + setting) * self.columns
    }
}

impl<const P: usize> Rows<'_, P> {
    /// Where a column's move leads. If it is not allowed, that is outside the lock.
    #[inline(always)]
    pub fn by(&self, column: usize) -> u64 {
        self.0.iter().fold(0u64, |code, row| code + row[column])
    }
}
