//! One neighbour of a code at a time, by a few loads, for tracing many routes.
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

use super::{Lock, Move, split_digit};

/// The share of a move that would push a wheel past its end.
const BLOCKED: u64 = u64::MAX;

pub(crate) struct Neighbours {
    /// The last wheels come first.
    parts: Vec<Part>,
    /// A row of zeros, and then one for each setting of each part. Each rule has a column for each
    /// direction.
    shares: Vec<u64>,
    columns: usize,
}

struct Part {
    /// Its last setting.
    top: u8,
    first_row: usize,
}

/// The same tables for a lock of at most `P` parts. With that as a constant, a loop over the parts
/// is unrolled and stays in registers.
pub(crate) struct Unrolled<'a, const P: usize> {
    tops: [u8; P],
    /// The rows of each part. One that the lock does not have is a single row of zeros.
    tables: [&'a [u64]; P],
    columns: usize,
}

/// One code's row of each part.
pub(crate) struct Rows<'a, const P: usize>([&'a [u64]; P]);

impl Neighbours {
    /// How many shares a lock needs. Making the tables takes a time that follows this.
    pub fn size(lock: Lock<'_>) -> usize {
        let rows: usize = lock.parts().map(|(_, settings)| settings).sum();
        (1 + rows) * 2 * lock.rule_count()
    }

    pub fn new(lock: Lock<'_>) -> Self {
        let columns = 2 * lock.rule_count();
        let strides = lock.strides();
        let mut parts = Vec::new();
        let mut shares = Vec::with_capacity(Self::size(lock));
        shares.resize(columns, 0);
        for (wheels, settings) in lock.parts() {
            let first = shares.len();
            parts.push(Part { top: (settings - 1) as u8, first_row: first / columns });
            shares.resize(first + columns, 0u64);
            for wheel in wheels.rev() {
                let below = shares.split_off(first);
                for digit in 0..=lock.tops[wheel] {
                    let share = |column| {
                        let to = lock.turn_wheel(wheel, digit, lock.offset(move_in(column), wheel));
                        to.map_or(BLOCKED, |to| u64::from(to) * strides[wheel])
                    };
                    let own: Vec<u64> = (0..columns).map(share).collect();
                    for row in below.chunks(columns) {
                        shares.extend(row.iter().zip(&own).map(|(a, b)| a.saturating_add(*b)));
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
        let columns = self.columns;
        let part = |number| self.parts.get(number).unwrap_or(&Part { top: 0, first_row: 0 });
        Unrolled {
            tops: std::array::from_fn(|number| part(number).top),
            tables: std::array::from_fn(|number| &self.shares[part(number).first_row * columns..]),
            columns,
        }
    }
}

impl<'a, const P: usize> Unrolled<'a, P> {
    /// The rows of a code of the lock.
    #[inline(always)]
    pub fn rows(&self, mut code: u64) -> Rows<'a, P> {
        let mut rows = self.tables;
        for (part, row) in rows.iter_mut().enumerate() {
            // What is left for the last part is its setting, or 0.
            let mut setting = code as u8;
            if part + 1 < P && self.tops[part] > 0 {
                (code, setting) = split_digit(code, self.tops[part]);
            }
            *row = &row[usize::from(setting) * self.columns..][..self.columns];
        }
        Rows(rows)
    }
}

impl<const P: usize> Rows<'_, P> {
    /// Where a column's move leads. If it is not allowed, that is outside the lock.
    #[inline(always)]
    pub fn by(&self, column: usize) -> u64 {
        self.0.iter().fold(0u64, |code, row| code.saturating_add(row[column]))
    }
}

fn move_in(column: usize) -> Move {
    Move { rule: (column / 2) as u8, reversed: column % 2 == 1 }
}
